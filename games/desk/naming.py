"""Naming a member as the dealer of one table."""

from django.db.models import QuerySet
from django.utils.translation import gettext

from accounts.models import User
from games.desk.authority import dealing, require_dealer
from games.desk.deeds import Deed
from games.engine.events import announce
from games.engine.phrases import _
from games.tables.models import Oversight, Status
from games.tables.refusals import Conflict, Illegal
from games.tables.speech import named


def dealers_of(table_id: str) -> QuerySet[User]:
    ties = Oversight.objects.filter(table=table_id, is_named=True)
    return User.objects.filter(pk__in=ties.values("dealer")).order_by("gambler_number")


def name(dealer: User, table_id: str, member: User, reason: str = "") -> None:
    require_dealer(dealer)
    with dealing(dealer, table_id) as held:
        if held.table.status == Status.VOID:
            raise Conflict(gettext("This game is void, so it needs no dealer."))
        if held.has_had(member):
            raise Conflict(gettext("%s has had a seat here, so cannot deal.") % member.username)
        if member.is_suspended or member.is_placeholder or not member.is_active:
            raise Illegal(gettext("%s is not an active member.") % member.username)
        if member.is_staff or dealers_of(table_id).contains(member):
            raise Conflict(gettext("%s can deal at this table already.") % member.username)
        Oversight.objects.update_or_create(
            table=held.table, dealer=member, defaults={"is_named": True}
        )
        deed = Deed(
            dealer, _("Named {member} to deal at this table.", member=named(member)), reason
        )
        held.publish(announce("dealer", deed.signed))
        deed.record(held.table, member)


def dismiss(dealer: User, table_id: str, member: User, reason: str = "") -> None:
    """If they have looked at the hands, they still can never sit here."""
    require_dealer(dealer)
    with dealing(dealer, table_id) as held:
        tie = Oversight.objects.filter(table=held.table, dealer=member, is_named=True)
        if not tie.update(is_named=False):
            raise Conflict(gettext("%s is not named for this table.") % member.username)
        deed = Deed(dealer, _("Relieved {member} of this table.", member=named(member)), reason)
        held.publish(announce("dealer", deed.signed))
        deed.record(held.table, member)
