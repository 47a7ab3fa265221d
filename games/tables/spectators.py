"""Who is in a table's audience: any member who has never sat at it or hosted it."""

from typing import TypeVar

from django.db.models import Exists, Model, OuterRef, QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from games.exceptions import ActionError, Conflict, Forbidden
from games.tables.models import IN_PLAY, Host, Occupancy, Oversight, Table
from games.tables.sight import VisibleTable

M = TypeVar("M", bound=Model)


def list_insiders(table: Table) -> set[int]:
    """The ids of those who sit at it or host it, or once did."""
    sat, hosted = (model.objects.filter(table=table) for model in (Occupancy, Host))
    return {*sat.values_list("user", flat=True).union(hosted.values_list("user", flat=True))}


def is_spectator(member: User, table: Table) -> bool:
    return not table.private and member.pk not in list_insiders(table)


def exclude_insiders(rows: QuerySet[M]) -> QuerySet[M]:
    """Of rows with a `table` and a `user`: a spectator may since have become a player or a host."""
    same = {"table": OuterRef("table"), "user": OuterRef("user")}
    return rows.filter(*(~Exists(model.objects.filter(**same)) for model in (Occupancy, Host)))


def exclude_informed(rows: QuerySet[M]) -> QuerySet[M]:
    """As `exclude_insiders`, and also those of a dealer who has looked at the hands."""
    looks = Oversight.objects.filter(table=OuterRef("table"), dealer=OuterRef("user"))
    return exclude_insiders(rows).filter(~Exists(looks.filter(has_looked=True)))


def find_refusal(member: User, sight: VisibleTable) -> ActionError | None:
    """Why they may not now talk with the spectators, or play along."""
    if sight.spectator is None:
        return Forbidden(
            _("That is for spectators of a public game, and not for its players or hosts."),
            "not_spectator",
        )
    if sight.table.status not in IN_PLAY:
        return Conflict(_("This game is over."), "game_over")
    if member.is_suspended:
        return Forbidden(_("You can only watch while you are suspended."), "suspended")
    if Oversight.objects.filter(table=sight.table, dealer=member, has_looked=True).exists():
        return Forbidden(
            _("You have seen this game’s secrets, so you can only watch."), "has_looked"
        )
    return None
