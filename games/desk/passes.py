"""Dealers' links: invitations to sign up, and recovery links where the site sends no mail."""

import secrets
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone
from django.utils.translation import gettext

from accounts.digests import digest_of
from accounts.models import User
from games.desk import journal
from games.desk.authority import require_dealer
from games.desk.models import Pass
from games.engine.phrases import _, ngettext
from games.tables import access
from games.tables.models import IN_PLAY, UNFINISHED, Oversight
from games.tables.refusals import Conflict, Forbidden
from games.tables.speech import named

INVITATION_LASTS = timedelta(days=14)
RECOVERY_LASTS = timedelta(days=2)


@transaction.atomic
def invite(dealer: User, people: int) -> str:
    sentence = ngettext(
        "Made an invitation for {count} person.", "Made an invitation for {count} people.", people
    )
    journal.record(dealer, sentence)
    return _issue(dealer, None, people, INVITATION_LASTS)


@transaction.atomic
def withdraw_invitations(dealer: User) -> None:
    if invitations().update(uses_left=0):
        journal.record(dealer, _("Withdrew every invitation."))


def invitations() -> QuerySet[Pass]:
    return _good().filter(member=None)


def invites(code: str) -> bool:
    return invitations().filter(digest=digest_of(code)).exists()


def spend_invitation(code: str) -> bool:
    return bool(invitations().filter(digest=digest_of(code)).update(uses_left=F("uses_left") - 1))


@transaction.atomic
def offer_recovery(dealer: User, member: User) -> str:
    _require_fair(dealer, member)
    withdraw_recovery(member)
    sentence = _("Made a recovery link for {member}.", member=named(member))
    journal.record(dealer, sentence, member=member)
    return _issue(dealer, member, 1, RECOVERY_LASTS)


def withdraw_recovery(member: User) -> None:
    _good().filter(member=member).update(uses_left=0)


def recovery(code: str) -> Pass | None:
    return _good().filter(digest=digest_of(code), member__is_active=True).first()


@transaction.atomic
def recover(link: Pass, password: str) -> None:
    member = link.member
    assert member is not None
    # Again, since the two may have sat down together after the link was made.
    _require_fair(link.dealer, member)
    if not _good().filter(pk=link.pk).update(uses_left=0):
        raise Conflict(gettext("This link has been used. Ask a dealer for another."))
    member.set_password(password)
    member.save(update_fields=["password"])
    # For all that the site knows, it was the dealer who used the link and saw these hands.
    for table in access.seated_at(member).filter(status__in=IN_PLAY):
        Oversight.objects.update_or_create(
            table=table, dealer=link.dealer, defaults={"has_looked": True}
        )
    sentence = _("The recovery link for {member} was used.", member=named(member))
    journal.record(link.dealer, sentence, member=member)


def _require_fair(dealer: User, member: User) -> None:
    """Whoever holds the link can sign in as the member, and so read their hands."""
    if settings.SENDS_MAIL:
        raise Conflict(gettext("This site sends mail, so members reset their own passwords."))
    if not member.is_active or member.is_placeholder:
        raise Conflict(gettext("That account is closed, or has not been claimed yet."))
    require_dealer(dealer)
    if (member.is_staff and not dealer.is_superuser) or member.is_superuser:
        raise Forbidden(gettext("Only the site’s operator can set that member’s password."))
    if access.seated_at(dealer).filter(status__in=UNFINISHED, occupancies__user=member).exists():
        raise Forbidden(gettext("The two share a table, so another dealer must give the link."))


def _issue(dealer: User, member: User | None, uses: int, lasts: timedelta) -> str:
    code = secrets.token_urlsafe(24)
    Pass.objects.create(
        digest=digest_of(code),
        dealer=dealer,
        member=member,
        uses_left=uses,
        expires_at=timezone.now() + lasts,
    )
    return code


def _good() -> QuerySet[Pass]:
    return Pass.objects.filter(uses_left__gt=0, expires_at__gt=timezone.now())
