"""A suspended member plays out their games, but takes no new seat and cannot talk."""

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from games.engine.phrases import Phrase, phrase
from games.exceptions import Conflict, Forbidden
from games.moderation import audit
from games.moderation.permissions import takes_part
from games.tables import access
from games.tables.models import IN_PLAY
from games.tables.rendering.sentences import refer_to


def suspend_member(dealer: User, member: User, reason: str) -> None:
    # A suspended member cannot post, so a dealer may not suspend an opponent or their own host.
    # At an anonymous table they do not know their opponents, and a refusal would tell them.
    known = access.list_seated_at(dealer).filter(status__in=IN_PLAY, anonymous=False)
    if takes_part(member, known):
        raise Forbidden(
            _("The two of you share a game, so another dealer must do this."), "shares_table"
        )
    sentence = phrase("Suspended {member}: {reason}", member=refer_to(member), reason=reason)
    _set_suspended(dealer, member, True, sentence)


def reinstate_member(dealer: User, member: User) -> None:
    _set_suspended(
        dealer, member, False, phrase("Lifted the suspension of {member}.", member=refer_to(member))
    )


@transaction.atomic
def _set_suspended(dealer: User, member: User, suspended: bool, sentence: Phrase) -> None:
    if member == dealer or (member.is_staff and not dealer.is_superuser):
        raise Forbidden(
            _("Only the first dealer can suspend or reinstate another dealer."), "not_first_dealer"
        )
    if not User.objects.filter(pk=member.pk, is_suspended=not suspended).update(
        is_suspended=suspended
    ):
        raise Conflict(_("That has been done already."), "already_done")
    audit.record_action(dealer, sentence, member=member)
