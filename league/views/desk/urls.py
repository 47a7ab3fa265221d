from django.urls import path

from league.views.desk import index, invitations, members, posts, tables, webhook

urlpatterns = [
    path("desk/", index.desk, name="desk"),
    path("desk/work/", index.work, name="desk-work"),
    path("desk/log/", index.dealers_log, name="desk-log"),
    path("desk/house-rules/", index.house_rules, name="desk-house-rules"),
    path("desk/webhook/", webhook.webhook, name="desk-webhook"),
    path("desk/members/", members.members, name="desk-members"),
    path("desk/members/<int:number>/", members.member, name="desk-member"),
    path("desk/tables/", tables.tables, name="desk-tables"),
    path("desk/tables/<slug:table_id>/", tables.table, name="desk-table"),
    path("desk/tables/<slug:table_id>/posts/", posts.posts, name="desk-posts"),
    path("desk/tables/<slug:table_id>/speak/", posts.speak, name="desk-speak"),
    path("desk/invitations/", invitations.invitations, name="desk-invitations"),
    path("accounts/invited/<slug:code>/", invitations.invited, name="invited"),
    path("accounts/recover/<slug:code>/", invitations.recover, name="recover"),
]
