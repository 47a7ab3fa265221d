"""What a finished table says of its result, and the answers to "Same again"."""

from contextlib import suppress

from django.utils.safestring import SafeString, mark_safe

from accounts.models import User
from games.tables import faults
from games.tables.actions import rematch
from games.tables.models import Status
from games.tables.rendering.results import word_winners
from games.tables.rendering.sentences import HtmlRenderer
from games.tables.sight import VisibleTable
from league.views.table.stage import find_web_half
from league.views.table.table_page import TablePage

# Enough to reach back past the whispers of the last step.
LAST_EVENTS = 30


def build_context(page: TablePage) -> dict[str, object]:
    user, sight, table = page.request.user, page.sight, page.sight.table
    if table.status == Status.OPEN and table.follows_id:
        # The finished table was as private as this one, but not every guest here has seen it.
        may_know = not table.private or sight.is_seated or sight.is_host
        return {"guests": rematch.list_guests(table) if may_know and not table.anonymous else []}
    if table.result is None:
        return {}
    context: dict[str, object] = {"winners": word_winners(sight), "ending": _explain_ending(sight)}
    if isinstance(user, User) and (sight.is_seated or sight.is_host):
        following = rematch.find_rematch(table)
        guests = rematch.list_guests(following) if following else []
        answer = next((guest for guest in guests if guest.user == user), None)
        hosts_it = following is not None and sight.is_host and following.host_id == user.pk
        context |= {
            "is_at_rematch": hosts_it or (answer is not None and answer.has_sat),
            "may_play_again": following is not None or sight.is_host or not table.is_hosted,
            "rematch": following,
            "guests": [] if table.anonymous else guests,
            "answer": answer,
            "loses_rank": table.ranked and not following and not rematch.may_rank(user, table),
        }
    return context


def _explain_ending(sight: VisibleTable) -> SafeString | None:
    """In the game's words or, if it has none, by the last thing that it told everyone."""
    with suppress(faults.Broken), faults.contain_faults(sight.table.pk, pause=False):
        if (half := find_web_half(sight)) and (ending := half.ending(sight)):
            return mark_safe(HtmlRenderer(sight.sitters).say(ending))
    latest = sight.pick_events(range(1, len(sight.event_kinds) + 1)[-LAST_EVENTS:])
    last_step = [each for each in latest if each.at == sight.table.ended_at and not each.private]
    return last_step[-1].html if last_step else None
