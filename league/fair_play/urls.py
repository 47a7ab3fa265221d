from django.urls import path

from league.fair_play.views import desk, reporting

urlpatterns = [
    path("reports/", reporting.own_reports, name="reports"),
    path("players/<int:number>/report/", reporting.report_member, name="report-member"),
    path("tables/<slug:table_id>/report/", reporting.report_at_table, name="report-at-table"),
    path("desk/fair-play/", desk.fair_play, name="desk-fair-play"),
    path("desk/reports/", desk.all_reports, name="desk-reports"),
    path("desk/reports/<slug:report_id>/", desk.report, name="desk-report"),
    path("desk/members/<int:number>/notes/", desk.notes, name="desk-notes"),
    path("desk/members/<int:number>/apart/", desk.apart, name="desk-apart"),
]
