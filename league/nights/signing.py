"""Signing up, confirming and withdrawing. A `dealer` does it on the member's behalf."""

from django.utils import timezone
from django.utils.translation import gettext

from accounts.models import User
from games.desk import journal
from games.desk.authority import require_dealer
from games.engine.phrases import _
from games.tables.refusals import Conflict, Forbidden
from games.tables.speech import named
from league.nights import news
from league.nights.locking import coming
from league.nights.models import Night, SignUp


def sign_up(member: User, night_id: int, *, dealer: User | None = None) -> None:
    """During the roll call, it confirms too."""
    with coming(night_id) as night:
        _enter(member, night, dealer)


def confirm(member: User, night_id: int, *, dealer: User | None = None) -> None:
    with coming(night_id) as night:
        if not night.is_calling:
            raise Conflict(gettext("The roll call has not opened yet. Confirm when it does."))
        _enter(member, night, dealer)


def withdraw(member: User, night_id: int, *, dealer: User | None = None) -> None:
    if dealer:
        require_dealer(dealer)
    with coming(night_id) as night:
        was_signed_up, _kinds = night.sign_ups.filter(member=member).delete()
        if was_signed_up and dealer:
            news.refuse_flood(night, [member])
            name, who = news.name_of(night), named(member)
            journal.record(
                dealer, _("Withdrew {who} from {night}.", who=who, night=name), member=member
            )
            news.tell(
                night, [member], _now("out"), _("A dealer withdrew you from {night}.", night=name)
            )


def _enter(member: User, night: Night, dealer: User | None) -> None:
    if dealer:
        require_dealer(dealer)
    if not member.is_active or member.is_placeholder:
        raise Forbidden(gettext("That account is closed, or nobody has claimed it yet."))
    if member.is_suspended:
        raise Forbidden(gettext("A suspended member cannot sign up."))
    entry, is_new = SignUp.objects.get_or_create(night=night, member=member)
    confirms = night.is_calling and entry.confirmed_at is None
    if confirms:
        entry.confirmed_at = timezone.now()
        entry.save()
    if dealer and (is_new or confirms):
        news.refuse_flood(night, [member])
        name, who = news.name_of(night), named(member)
        if confirms:
            deed = _("Confirmed {who} for {night}.", who=who, night=name)
            word = _("A dealer confirmed you for {night}. Withdraw if you cannot play.", night=name)
        else:
            deed = _("Signed {who} up for {night}.", who=who, night=name)
            word = _("A dealer signed you up for {night}.", night=name)
        journal.record(dealer, deed, member=member)
        news.tell(night, [member], _now("confirmed" if confirms else "in"), word)


def _now(topic: str) -> str:
    """A topic that can come up again."""
    return f"{topic}-{timezone.now().timestamp():.0f}"
