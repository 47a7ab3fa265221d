"""Dealers' links: invitations to sign up, and recovery links where the site sends no mail."""

import secrets
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.digests import make_digest
from accounts.models import User
from games.engine.phrases import ngettext, phrase
from games.exceptions import Conflict, Forbidden
from games.moderation import audit
from games.moderation.models import Pass
from games.moderation.permissions import require_dealer, takes_part
from games.tables import access
from games.tables.models import IN_PLAY, UNFINISHED, Oversight
from games.tables.rendering.sentences import refer_to

INVITATION_LASTS = timedelta(days=14)
RECOVERY_LASTS = timedelta(days=2)


@transaction.atomic
def create_invitation(dealer: User, people: int) -> str:
    sentence = ngettext(
        "Made an invitation for {count} person.", "Made an invitation for {count} people.", people
    )
    audit.record_action(dealer, sentence)
    return _issue_link(dealer, None, people, INVITATION_LASTS)


@transaction.atomic
def withdraw_invitations(dealer: User) -> None:
    if list_invitations().update(uses_left=0):
        audit.record_action(dealer, phrase("Withdrew every invitation."))


def list_invitations() -> QuerySet[Pass]:
    return _list_valid_links().filter(member=None)


def is_invitation(code: str) -> bool:
    return find_inviter(code) is not None


def find_inviter(code: str) -> int | None:
    """The id of the dealer who made it, if it is still good."""
    found = list_invitations().filter(digest=make_digest(code))
    return found.values_list("dealer", flat=True).first()


def spend_invitation(code: str) -> bool:
    return bool(
        list_invitations().filter(digest=make_digest(code)).update(uses_left=F("uses_left") - 1)
    )


@transaction.atomic
def offer_recovery(dealer: User, member: User) -> str:
    _require_fair(dealer, member)
    withdraw_recovery(member)
    sentence = phrase("Made a recovery link for {member}.", member=refer_to(member))
    audit.record_action(dealer, sentence, member=member)
    return _issue_link(dealer, member, 1, RECOVERY_LASTS)


def withdraw_recovery(member: User) -> None:
    _list_valid_links().filter(member=member).update(uses_left=0)


def get_recovery(code: str) -> Pass | None:
    return _list_valid_links().filter(digest=make_digest(code), member__is_active=True).first()


@transaction.atomic
def recover_account(link: Pass, password: str) -> None:
    member = link.member
    assert member is not None
    # Check again: the dealer may have joined the member's game after making the link.
    try:
        _require_fair(link.dealer, member)
    except Forbidden:  # Its reason could tell the member that the dealer sits under an alias.
        raise Forbidden(
            _("This link no longer works. Ask a dealer for another."), "link_withdrawn"
        ) from None
    if not _list_valid_links().filter(pk=link.pk).update(uses_left=0):
        raise Conflict(_("This link has been used. Ask a dealer for another."), "link_used")
    member.set_password(password)
    member.save(update_fields=["password"])
    # The dealer could have used the link themselves, so count it as a look at these hands.
    for table in access.list_own(member).filter(status__in=IN_PLAY):
        Oversight.objects.update_or_create(
            table=table, dealer=link.dealer, defaults={"has_looked": True}
        )
    sentence = phrase("The recovery link for {member} was used.", member=refer_to(member))
    audit.record_action(link.dealer, sentence, member=member)


def _require_fair(dealer: User, member: User) -> None:
    """Whoever holds the link can sign in as the member, and so read their hands."""
    if settings.SENDS_MAIL:
        raise Conflict(
            _("This site sends mail, so members reset their own passwords."), "sends_mail"
        )
    if not member.is_active or member.is_placeholder:
        raise Conflict(_("That account is closed, or has not been claimed yet."), "inactive_member")
    require_dealer(dealer)
    if (member.is_staff and not dealer.is_superuser) or member.is_superuser:
        raise Forbidden(
            _("Only the site’s operator can set that member’s password."), "operator_only"
        )
    own = access.list_seated_at(dealer).filter(status__in=UNFINISHED)
    if own.filter(anonymous=True).exists():
        raise Forbidden(
            _("The dealer sits at an anonymous table, so another dealer must give the link."),
            "anonymous",
        )
    if takes_part(member, own):
        raise Forbidden(
            _("The two share a table, so another dealer must give the link."), "shares_table"
        )


def _issue_link(dealer: User, member: User | None, uses: int, lasts: timedelta) -> str:
    code = secrets.token_urlsafe(24)
    Pass.objects.create(
        digest=make_digest(code),
        dealer=dealer,
        member=member,
        uses_left=uses,
        expires_at=timezone.now() + lasts,
    )
    return code


def _list_valid_links() -> QuerySet[Pass]:
    return Pass.objects.filter(uses_left__gt=0, expires_at__gt=timezone.now())
