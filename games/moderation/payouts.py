"""Chips that a host enters in place of the prizes go into the dealers' log."""

from collections.abc import Sequence

from games.engine.phrases import listed, phrase
from games.moderation import audit
from games.tables.models import Input, Occupancy, Table
from games.tables.rendering.sentences import refer_to


def record_entered_chips(table: Table, seated: Sequence[Occupancy]) -> None:
    """Call it in the transaction of the move that ended the game."""
    if table.result is None or not table.result.is_entered:
        return
    by_seat = {each.seat: each.user for each in seated}
    paid = [
        phrase("{chips} to {player}", chips=chips, player=refer_to(by_seat[seat]))
        for seat, chips in enumerate(table.result.chips)
        if chips
    ]
    sentence = phrase(
        "As the host, entered the chips: {chips}.", chips=listed(paid) if paid else phrase("none")
    )
    audit.record_action(Input.objects.filter(table=table).latest("pk").user, sentence, table=table)
