"""Making and unmaking dealers: of the whole league, or of one table."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from games.engine.events import announce
from games.engine.phrases import Phrase, phrase
from games.exceptions import Conflict, Forbidden, Illegal
from games.locking import Lock, lock_rows
from games.moderation import audit
from games.moderation.audit import AuditEntry
from games.moderation.permissions import lock_as_dealer, require_dealer
from games.tables.actions import anonymity
from games.tables.models import Oversight, Status
from games.tables.rendering.sentences import refer_to


def appoint_dealer(dealer: User, member: User) -> None:
    if member.is_placeholder or member.is_suspended:
        raise Conflict(
            _("That account is suspended, or has not been claimed yet."), "inactive_member"
        )
    sentence = phrase("Made {member} one of the league’s dealers.", member=refer_to(member))
    _set_dealer(dealer, member, True, sentence)


def relieve_dealer(dealer: User, member: User) -> None:
    _set_dealer(
        dealer,
        member,
        False,
        phrase("Relieved {member} of dealing for the league.", member=refer_to(member)),
    )


def require_another_dealer(member: User) -> None:
    """Call it in the transaction that demotes them, or the last two could leave at once."""
    dealers = lock_rows(Lock.MEMBER, User.objects.dealers())
    if [*dealers] == [member]:
        raise Conflict(
            _("The league would have no dealer. Make another member one first."), "last_dealer"
        )


@transaction.atomic
def _set_dealer(dealer: User, member: User, deals: bool, sentence: Phrase) -> None:
    if not dealer.is_superuser or member.is_superuser:
        raise Forbidden(
            _("Only the first dealer can make or relieve the other dealers."), "not_first_dealer"
        )
    if not User.objects.filter(pk=member.pk, is_staff=not deals).update(is_staff=deals):
        raise Conflict(_("That has been done already."), "already_done")
    # Every member can read this entry, since a dealer can look at anyone's hand.
    audit.record_action(dealer, sentence)


@transaction.atomic
def name_host(dealer: User, member: User, is_named: bool) -> None:
    """Lets a member host ranked tables, or no longer. Those that they host already go on."""
    require_dealer(dealer)
    if not User.objects.filter(pk=member.pk, is_named_host=not is_named).update(
        is_named_host=is_named
    ):
        raise Conflict(_("That has been done already."), "already_done")
    named = phrase("Named {member} as a host of ranked tables.", member=refer_to(member))
    relieved = phrase("Relieved {member} of hosting ranked tables.", member=refer_to(member))
    # Every member can read this entry, since such a host can pay chips.
    audit.record_action(dealer, named if is_named else relieved)


def list_table_dealers(table_id: str) -> QuerySet[User]:
    ties = Oversight.objects.filter(table=table_id, is_named=True)
    return User.objects.filter(pk__in=ties.values("dealer")).order_by("gambler_number")


def name_table_dealer(dealer: User, table_id: str, member: User, reason: str = "") -> None:
    require_dealer(dealer)
    with lock_as_dealer(dealer, table_id) as locked:
        if locked.table.status == Status.VOID:
            raise Conflict(_("This game is void, so it needs no dealer."), "void")
        anonymity.require_may_name(locked, dealer)
        if locked.has_had(member):
            raise Conflict(
                _("%s has had a seat here, so cannot deal.") % member.username, "has_sat"
            )
        if member.is_suspended or member.is_placeholder or not member.is_active:
            raise Illegal(_("%s is not an active member.") % member.username, "inactive_member")
        if member.is_staff or list_table_dealers(table_id).contains(member):
            raise Conflict(
                _("%s can deal at this table already.") % member.username, "already_dealer"
            )
        Oversight.objects.update_or_create(
            table=locked.table, dealer=member, defaults={"is_named": True}
        )
        entry = AuditEntry(
            dealer, phrase("Named {member} to deal at this table.", member=refer_to(member)), reason
        )
        locked.publish(announce("dealer", entry.signed))
        entry.record(locked.table, member)


def dismiss_table_dealer(dealer: User, table_id: str, member: User, reason: str = "") -> None:
    """If they have looked at the hands, they still can never sit here."""
    require_dealer(dealer)
    with lock_as_dealer(dealer, table_id) as locked:
        tie = Oversight.objects.filter(table=locked.table, dealer=member, is_named=True)
        if not tie.update(is_named=False):
            raise Conflict(_("%s is not named for this table.") % member.username, "not_named")
        entry = AuditEntry(
            dealer, phrase("Relieved {dealer} of this table.", dealer=refer_to(member)), reason
        )
        locked.publish(announce("dealer", entry.signed))
        entry.record(locked.table, member)
