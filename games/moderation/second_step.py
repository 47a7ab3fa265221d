"""The house rule that dealers use a second step, and the way back for one who has lost theirs."""

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.digests import make_digest
from accounts.models import User
from accounts.second_step import list_authenticators
from games.engine.phrases import phrase
from games.exceptions import Conflict, Forbidden
from games.moderation import audit
from games.moderation.models import HouseRules
from games.moderation.permissions import require_dealer
from games.tables.rendering.sentences import refer_to


def is_required() -> bool:
    return HouseRules.current().dealers_need_second_step


def is_owed_by_token(member: User, token: str) -> bool:
    if not is_required():
        return False
    vouched = member.tokens.filter(digest=make_digest(token), has_second_step=True)
    return not (vouched.exists() and list_authenticators(member).exists())


@transaction.atomic
def remove_authenticators(dealer: User | None, member: User) -> None:
    if dealer:
        require_dealer(dealer)
        if member.is_superuser or (member.is_staff and not dealer.is_superuser):
            raise Forbidden(
                _("Only the site’s operator can do that for this member."), "operator_only"
            )
    if not list_authenticators(member).delete()[0]:
        raise Conflict(_("That member has no passkey or code."), "already_done")
    # Whoever has the lost device may have made one.
    member.tokens.update(has_second_step=False)
    sentence = phrase("Removed the passkeys and codes of {member}.", member=refer_to(member))
    audit.record_action(dealer, sentence, member=member)
