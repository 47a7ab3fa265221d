"""A suspended member plays out their games, but takes no new seat and cannot talk."""

from django.db import transaction
from django.utils.translation import gettext

from accounts.models import User
from games.desk import journal
from games.engine.phrases import Phrase, _
from games.tables import access
from games.tables.models import IN_PLAY
from games.tables.refusals import Conflict, Forbidden
from games.tables.speech import named


def suspend(dealer: User, member: User, reason: str) -> None:
    # It would silence an opponent.
    if access.seated_at(dealer).filter(status__in=IN_PLAY, occupancies__user=member).exists():
        raise Forbidden(gettext("The two of you share a game, so another dealer must do this."))
    sentence = _("Suspended {member}: {reason}", member=named(member), reason=reason)
    _set(dealer, member, True, sentence)


def reinstate(dealer: User, member: User) -> None:
    _set(dealer, member, False, _("Lifted the suspension of {member}.", member=named(member)))


@transaction.atomic
def _set(dealer: User, member: User, suspended: bool, sentence: Phrase) -> None:
    if member == dealer or (member.is_staff and not dealer.is_superuser):
        raise Forbidden(gettext("Only the first dealer can suspend or reinstate another dealer."))
    if not User.objects.filter(pk=member.pk, is_suspended=not suspended).update(
        is_suspended=suspended
    ):
        raise Conflict(gettext("That has been done already."))
    journal.record(dealer, sentence, member=member)
