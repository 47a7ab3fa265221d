from django.urls import path

from league.desk import (
    house_rules,
    index,
    members,
    posts,
    recovery,
    registration,
    tables,
    tables_one,
    webhook,
)

urlpatterns = [
    path("desk/", index.desk, name="desk"),
    path("desk/log/", index.log, name="desk-log"),
    path("desk/house-rules/", house_rules.house_rules, name="desk-house-rules"),
    path("desk/webhook/", webhook.webhook, name="desk-webhook"),
    path("desk/members/", members.members, name="desk-members"),
    path("desk/members/<int:number>/", members.member, name="desk-member"),
    path("desk/tables/", tables.tables, name="desk-tables"),
    path("desk/tables/<slug:table_id>/", tables_one.table, name="desk-table"),
    path("desk/tables/<slug:table_id>/posts/", posts.posts, name="desk-posts"),
    path("desk/invitations/", registration.invitations, name="desk-invitations"),
    path("accounts/invited/<slug:code>/", registration.invited, name="invited"),
    path("accounts/recover/<slug:code>/", recovery.recover, name="recover"),
]
