"""A spectator's forms: following the table, and playing along."""

from accounts.middleware import MemberRequest
from games.audience import follows, predictions
from games.tables import access
from league.submissions.middleware import idempotent
from league.views.table.decorators import table_form
from league.views.table.stage import read_plugin_form


@idempotent
@table_form("#onward")
def follow(request: MemberRequest, table_id: str) -> None:
    if request.POST.get("follow") == "no":
        follows.unfollow_table(request.user, table_id)
    else:
        follows.follow_table(request.user, table_id)


@idempotent
@table_form("#play")
def play_along(request: MemberRequest, table_id: str) -> None:
    sight = access.get_visible_table(request.user, table_id)
    along = predictions.require_play_along(request.user, sight)
    with read_plugin_form(sight):
        answers = dict(along.read_answers(sight, request.POST))
    predictions.predict(request.user, table_id, answers)
