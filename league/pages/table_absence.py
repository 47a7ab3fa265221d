"""What a table's page says of absence, and whether it leads on to the desk."""

from django.http import HttpRequest
from django.utils import timezone

from games.desk import authority
from games.tables import absence, deadlines, proposals
from games.tables.paces import Pace
from games.tables.sight import Sight


def on_arrival(request: HttpRequest, sight: Sight) -> dict[str, object]:
    """The page's context. To open the page is also to be back at the table."""
    absence.note_return(sight)
    table, mine = sight.table, sight.mine
    proposal = proposals.standing(table, sight.sitters, timezone.now())
    was_absent = mine is not None and mine.is_absent and sight.is_still_in
    return {
        "was_absent": was_absent and Pace(table.pace).closes_early,
        "extension": deadlines.span(table.day),
        "proposal": proposal,
        "proposed": deadlines.span(proposal.length) if proposal else "",
        "pauses": [
            (days, deadlines.span(days * table.day))
            for days in range(1, proposals.days_to_be_had(table) + 1)
        ],
        "may_deal": mine is None and authority.may_deal(request.user, table.pk),
    }
