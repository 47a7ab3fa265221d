"""The links through which imported players claim their accounts."""

import secrets
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext

from accounts.models import User
from games.desk import journal
from games.engine.phrases import _, ngettext
from games.tables.refusals import Conflict, Unknown
from games.tables.speech import named
from league.transfer.importing.enrolment import holding_the_roll
from league.transfer.models import ClaimLink

LINK_LASTS = timedelta(days=30)


def unclaimed() -> QuerySet[User]:
    return User.objects.filter(is_placeholder=True, is_active=True).order_by("gambler_number")


def good_links() -> QuerySet[ClaimLink]:
    good = ClaimLink.objects.filter(expires_at__gt=timezone.now(), member__in=unclaimed())
    return good.select_related("member").order_by("member__gambler_number")


def without_a_link() -> QuerySet[User]:
    return unclaimed().exclude(claim_link__in=good_links())


def link_with(code: str) -> ClaimLink:
    link = good_links().filter(code=code).first()
    if link is None:
        raise Unknown(gettext("This link is used, revoked or too old. Ask a dealer for another."))
    return link


@holding_the_roll()
def make_links(dealer: User) -> int:
    """For each placeholder that has none. Links already sent stay good."""
    until = timezone.now() + LINK_LASTS
    ClaimLink.objects.filter(expires_at__lte=timezone.now()).delete()
    made = ClaimLink.objects.bulk_create(
        ClaimLink(member=member, code=secrets.token_urlsafe(24), dealer=dealer, expires_at=until)
        for member in without_a_link()
    )
    if made:
        sentence = ngettext(
            "Made a link for {count} imported player.",
            "Made links for {count} imported players.",
            len(made),
        )
        journal.record(dealer, sentence)
    return len(made)


@transaction.atomic
def revoke(dealer: User, member: User) -> None:
    if not ClaimLink.objects.filter(member=member).delete()[0]:
        raise Conflict(gettext("That link has been used or revoked already."))
    journal.record(dealer, _("Revoked the link for {member}.", member=named(member)), member=member)


@holding_the_roll()
def claim(code: str, address: str, password: str, time_zone: str = "") -> User:
    link = link_with(code)
    member = link.member
    link.delete()
    member.is_placeholder, member.email, member.date_joined = False, address, timezone.now()
    member.time_zone = time_zone or member.time_zone
    member.set_password(password)
    member.save(update_fields=["is_placeholder", "email", "date_joined", "time_zone", "password"])
    used = _("The link for {member} was used.", member=named(member))
    journal.record(link.dealer, used, member=member)
    return member
