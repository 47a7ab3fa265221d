"""Telling members of seats that are kept for them or taken from them.

It goes as league news, since a table's own notices are for those who sit at it.
"""

from collections.abc import Sequence
from datetime import timedelta

from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from games.engine.phrases import phrase
from games.notices import outbox
from games.notices.models import Notice
from games.tables.models import Occupancy, Table
from games.tables.rendering.names import refer_to_table
from games.tables.rendering.sentences import refer_to

# From one host to one member, since anyone can open and cancel any number of tables.
MAX_RESERVATIONS_A_DAY = 5


def tell_of_reservation(table: Table, members: Sequence[User], invitation: str) -> None:
    sentence = phrase(
        "{host} is keeping a seat for you at {table}.",
        host=refer_to(table.host),
        table=refer_to_table(table),
    )
    path = reverse(
        "table", args=[table.pk], query={"invitation": invitation} if table.private else None
    )
    outbox.notify(_spare(table, members, "kept"), _make_key(table, "kept"), sentence, path)


def tell_of_release(table: Table, members: Sequence[User]) -> None:
    sentence = phrase("A seat is no longer kept for you at {table}.", table=refer_to_table(table))
    key = _make_key(table, "released")
    outbox.notify(_spare(table, members, "released"), key, sentence, _find_path(table))


def tell_of_removal(table: Table, member: User) -> None:
    sentence = phrase("The host has removed you from {table}.", table=refer_to_table(table))
    key = _make_key(table, "removed")
    outbox.notify(_spare(table, [member], "removed"), key, sentence, _find_path(table))


def tell_host_of_refusal(table: Table, user: User) -> None:
    sentence = phrase(
        "{player} has given up the seat kept for them at {table}. Anyone can take it now.",
        player=refer_to(user),
        table=refer_to_table(table),
    )
    key = f"given-up:{table.pk}:{table.revision}"
    outbox.notify([table.host], key, sentence, table.get_absolute_url())


def ask_for_substitute(table: Table, occupancy: Occupancy) -> None:
    """Of the dealers who may name one: those who have not sat there."""
    sentence = phrase(
        "A player has resigned at {table}, which is reserved. A dealer can name a substitute.",
        table=refer_to_table(table),
    )
    dealers = User.objects.dealers().exclude(occupancies__table=table)
    outbox.notify(
        dealers, f"vacant:{occupancy.pk}", sentence, reverse("desk-table", args=[table.pk])
    )


def _make_key(table: Table, subject: str) -> str:
    return f"{subject}:{table.host_id}:{table.pk}:{table.revision}"


def _find_path(table: Table) -> str:
    return reverse("lobby") if table.private else table.get_absolute_url()


def _spare(table: Table, members: Sequence[User], subject: str) -> list[User]:
    """Without those who have heard enough of this from this host for one day."""
    if not members or table.by_dealer:
        return [*members]
    lately = Notice.objects.filter(
        table=None,
        key__startswith=f"{subject}:{table.host_id}:",
        created_at__gt=timezone.now() - timedelta(days=1),
    )
    return [each for each in members if lately.filter(user=each).count() < MAX_RESERVATIONS_A_DAY]
