"""The links through which imported players claim their accounts."""

import secrets
from collections.abc import Callable
from datetime import timedelta

from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Roll, User
from games.engine.phrases import ngettext, phrase
from games.exceptions import Conflict, NotFound
from games.locking import queue_transaction
from games.moderation import audit
from games.moderation.models import Work
from games.moderation.work import Draft, replanning
from games.tables.rendering.sentences import refer_to
from league.fair_play.members import record_arrival
from league.standings import ledger
from league.transfer.models import ClaimLink

LINK_LASTS = timedelta(days=30)


def list_unclaimed() -> QuerySet[User]:
    return User.objects.filter(is_placeholder=True, is_active=True).order_by("gambler_number")


def list_valid_links() -> QuerySet[ClaimLink]:
    good = ClaimLink.objects.filter(expires_at__gt=timezone.now(), member__in=list_unclaimed())
    return good.select_related("member").order_by("member__gambler_number")


def list_without_link() -> QuerySet[User]:
    return list_unclaimed().exclude(claim_link__in=list_valid_links())


def get_link(code: str) -> ClaimLink:
    link = list_valid_links().filter(code=code).first()
    if link is None:
        raise NotFound(_("This link is used, revoked or too old. Ask a dealer for another."))
    return link


@replanning
def make_links(dealer: User) -> int:
    """For each placeholder that has none. Links already sent stay good."""
    draft = Draft(ledger.LANE, dealer)
    lacking = [*list_without_link().values_list("pk", flat=True)]
    if lacking:
        draft.add(store_links, lacking)
        with draft.begin(phrase("Making links for imported players")):
            sentence = ngettext(
                "Made a link for {count} imported player.",
                "Made links for {count} imported players.",
                len(lacking),
            )
            audit.record_action(dealer, sentence)
    return len(lacking)


def store_links(work: Work, members: list[int]) -> None:
    Roll.lock()
    dealer, until = work.dealer, timezone.now() + LINK_LASTS
    assert dealer is not None
    ClaimLink.objects.filter(member__in=members).delete()  # Those that have expired.
    ClaimLink.objects.bulk_create(
        ClaimLink(member=member, code=secrets.token_urlsafe(24), dealer=dealer, expires_at=until)
        for member in list_unclaimed().filter(pk__in=members)
    )


@transaction.atomic
def revoke_link(dealer: User, member: User) -> None:
    if not ClaimLink.objects.filter(member=member).delete()[0]:
        raise Conflict(_("That link has been used or revoked already."), "link_used")
    audit.record_action(
        dealer, phrase("Revoked the link for {member}.", member=refer_to(member)), member=member
    )


def claim_placeholder(
    code: str,
    address: str,
    password: str | None,
    time_zone: str = "",
    then: Callable[[User], object] = lambda _member: None,
) -> User:
    """`then` runs in the same transaction. With no password, it must give them another way in."""
    hashed = make_password(password)  # Slow on purpose, so not under the lock.
    with queue_transaction():
        Roll.lock()
        link = get_link(code)
        member = link.member
        link.delete()
        member.is_placeholder, member.email, member.date_joined = False, address, timezone.now()
        member.time_zone, member.password = time_zone or member.time_zone, hashed
        member.save(
            update_fields=["is_placeholder", "email", "date_joined", "time_zone", "password"]
        )
        used = phrase("The link for {member} was used.", member=refer_to(member))
        audit.record_action(link.dealer, used, member=member)
        record_arrival(member, link.dealer_id)
        then(member)
    return member
