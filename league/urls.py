from django.contrib import admin
from django.urls import include, path

from league.api.root import api
from league.previews import views as previews
from league.views import errors, formats, guests, guide, home, lobby, status
from league.views.table import (
    absence,
    audience,
    hosts,
    moments,
    moves,
    page,
    replay,
    review,
    seats,
    talk,
    tools,
)

at_a_table = [
    path("", page.table, name="table"),
    path("stream/", page.stream, name="stream"),
    path("replay/", replay.replay, name="replay"),
    path("record/", review.download_record, name="record"),
    path("coach/", review.coach, name="coach"),
    path("join/", seats.join, name="join"),
    path("leave/", seats.leave, name="leave"),
    path("reserve/", seats.reserve, name="reserve"),
    path("remove/", seats.remove, name="remove"),
    path("start/", seats.start, name="start"),
    path("fill/", seats.fill, name="fill"),
    path("abandon/", seats.abandon, name="abandon"),
    path("cancel/", seats.cancel, name="cancel"),
    path("again/", seats.play_again, name="same-again"),
    path("not-again/", seats.decline_rematch, name="not-again"),
    path("moment/", moments.replay_moment, name="moment"),
    path("watched/", moves.watched, name="watched"),
    path("add-host/", hosts.add_host, name="add-host"),
    path("remove-host/", hosts.remove_host, name="remove-host"),
    path("move/", moves.move, name="move"),
    path("tools/<slug:name>/", tools.tool, name="tool"),
    path("preview/", moves.preview, name="preview"),
    path("ready/", moves.ready, name="ready"),
    path("notes/", moves.keep_notes, name="notes"),
    path("follow/", audience.follow, name="follow"),
    path("play-along/", audience.play_along, name="play-along"),
    path("talk/", talk.say, name="talk"),
    path("talk/read/", talk.mark_read, name="mark-read"),
    path("diary/", talk.confess, name="diary"),
    path("diary/publish/", talk.publish_diary, name="publish-diary"),
    path("extension/", absence.extend, name="use-extension"),
    path("pause/", absence.pause, name="agree-to-pause"),
    path("play-on/", absence.play_on, name="agree-to-resume"),
    path("decline/", absence.decline, name="decline"),
    path("resign/", absence.resign, name="resign"),
    path("stay/", absence.stay, name="stay"),
    path("take-seat/", absence.take_seat, name="take-seat"),
    path("resume/", status.resume, name="resume"),
]

urlpatterns = [
    # The busiest first, since each request tries them in order.
    path("tables/<slug:table_id>/poll/", page.poll, name="poll"),
    path("api/v1/", api.urls),
    path("", home.home, name="home"),
    path("tables/", lobby.lobby, name="lobby"),
    path("tables/new/<slug:game>/", lobby.new_table, name="new-table"),
    path("tables/<slug:table_id>/", include(at_a_table)),
    path("practice/<slug:game>/", seats.practise, name="practice"),
    path("try/<slug:game>/", guests.try_game, name="try"),
    path("formats/<slug:game>/", formats.list_formats, name="formats"),
    path("formats/<slug:game>/new/", formats.edit_format, name="new-format"),
    path("formats/<slug:game>/<slug:key>/", formats.edit_format, name="format"),
    path("formats/<slug:game>/<slug:key>/download/", formats.export_format, name="export-format"),
    path("rules/", home.games, name="games"),
    path("rules/<slug:game>/", home.rules, name="rules"),
    path("guide/", guide.guide, name="guide"),
    path("guide/<slug:name>/", guide.guide, name="guide"),
    path("", include("league.standings.urls")),
    path("", include("league.nights.urls")),
    path("", include("league.competitions.urls")),
    path("", include("league.fair_play.urls")),
    path("", include("league.transfer.urls")),
    path("", include("league.home.urls")),
    path("", include("league.views.desk.urls")),
    path("", include("games.notices.urls")),
    path("status/", status.status, name="status"),
    path("health/", status.health, name="health"),
    path("health/clock/", status.clock_health, name="clock-health"),
    path("share/", previews.share, name="share"),
    path("preview.png", previews.picture, name="preview-picture"),
    path("robots.txt", home.robots, name="robots"),
    path("accounts/", include("league.sign_in.urls")),
    path("accounts/", include("accounts.urls")),
    path("admin/", admin.site.urls),
]

handler400 = errors.bad_request
handler403 = errors.forbidden
handler404 = errors.not_found
handler500 = errors.server_error
