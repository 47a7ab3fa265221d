"""The first dealer makes members dealers of the whole league, and unmakes them."""

from django.db import transaction
from django.utils.translation import gettext

from accounts.models import User
from games.desk import journal
from games.engine.phrases import Phrase, _
from games.tables.refusals import Conflict, Forbidden
from games.tables.speech import named


def appoint(dealer: User, member: User) -> None:
    if member.is_placeholder or member.is_suspended:
        raise Conflict(gettext("That account is suspended, or has not been claimed yet."))
    sentence = _("Made {member} one of the league’s dealers.", member=named(member))
    _set(dealer, member, True, sentence)


def relieve(dealer: User, member: User) -> None:
    _set(
        dealer,
        member,
        False,
        _("Relieved {member} of dealing for the league.", member=named(member)),
    )


def require_another_dealer(member: User) -> None:
    """Call it in the transaction that ends their dealing, so that two cannot leave at once."""
    dealers = User.objects.dealers().select_for_update(no_key=True).order_by("pk")
    if [*dealers] == [member]:
        raise Conflict(gettext("The league would have no dealer. Make another member one first."))


@transaction.atomic
def _set(dealer: User, member: User, deals: bool, sentence: Phrase) -> None:
    if not dealer.is_superuser or member.is_superuser:
        raise Forbidden(gettext("Only the first dealer can make or relieve the other dealers."))
    if not User.objects.filter(pk=member.pk, is_staff=not deals).update(is_staff=deals):
        raise Conflict(gettext("That has been done already."))
    # For the whole league to read, since a dealer can look at their hands.
    journal.record(dealer, sentence)
