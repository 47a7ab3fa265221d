"""Signing up, confirming and withdrawing, and a member's prospect of a seat at a night."""

from dataclasses import dataclass

from django.db import connection, transaction
from django.utils import timezone
from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from accounts.models import User
from games.engine.phrases import Phrase, phrase
from games.exceptions import Conflict, Forbidden
from games.moderation import audit
from games.moderation.permissions import require_dealer
from games.sql import fetch_models
from games.tables.models import Occupancy
from games.tables.rendering.sentences import refer_to
from league.nights import absences, line_up, notifications
from league.nights.locks import lock_coming_night
from league.nights.models import Absence, Night, SignUp


def sign_up(member: User, night_id: int, *, dealer: User | None = None) -> None:
    """During the roll call, it confirms too."""
    with lock_coming_night(night_id) as night:
        _enter(member, night, dealer)


def confirm_sign_up(member: User, night_id: int, *, dealer: User | None = None) -> None:
    with lock_coming_night(night_id) as night:
        if not night.is_calling:
            raise Conflict(
                _("The roll call has not opened yet. Confirm when it does."), "too_early"
            )
        _enter(member, night, dealer)


def withdraw_sign_up(member: User, night_id: int, *, dealer: User | None = None) -> None:
    if dealer:
        require_dealer(dealer)
    with lock_coming_night(night_id) as night:
        _require_own_answer(night, dealer)
        was_signed_up, _kinds = night.sign_ups.filter(member=member).delete()
        if was_signed_up and dealer:
            notifications.refuse_flood(night, [member])
            name, who = notifications.name_night(night), refer_to(member)
            audit.record_action(
                dealer, phrase("Withdrew {who} from {night}.", who=who, night=name), member=member
            )
            notifications.notify_members(
                night,
                [member],
                _make_key("out"),
                phrase("A dealer withdrew you from {night}.", night=name),
            )


def _enter(member: User, night: Night, dealer: User | None) -> None:
    if dealer:
        require_dealer(dealer)
    _require_own_answer(night, dealer)
    if not member.is_active or member.is_placeholder:
        raise Forbidden(
            _("That account is closed, or nobody has claimed it yet."), "inactive_member"
        )
    if member.is_suspended:
        raise Forbidden(_("A suspended member cannot sign up."), "suspended")
    entry, is_new = SignUp.objects.get_or_create(night=night, member=member)
    confirms = night.is_calling and entry.confirmed_at is None
    if confirms:
        entry.confirmed_at = timezone.now()
        entry.save()
    if dealer and (is_new or confirms):
        notifications.refuse_flood(night, [member])
        name, who = notifications.name_night(night), refer_to(member)
        if confirms:
            audit_entry = phrase("Confirmed {who} for {night}.", who=who, night=name)
            notice = phrase(
                "A dealer confirmed you for {night}. Withdraw if you cannot play.", night=name
            )
        else:
            audit_entry = phrase("Signed {who} up for {night}.", who=who, night=name)
            notice = phrase("A dealer signed you up for {night}.", night=name)
        audit.record_action(dealer, audit_entry, member=member)
        notifications.notify_members(
            night, [member], _make_key("confirmed" if confirms else "in"), notice
        )


def _require_own_answer(night: Night, dealer: User | None) -> None:
    """Whether a dealer's answer changed anything would tell them who had signed up."""
    if dealer and night.anonymous:
        raise Conflict(_("For an anonymous night, members answer for themselves."), "anonymous")


def _make_key(topic: str) -> str:
    """Adds the time, since a topic is otherwise told only once and these can happen again."""
    return f"{topic}-{timezone.now().timestamp():.0f}"


def forget_member(member: User) -> None:
    with transaction.atomic():
        SignUp.objects.filter(member=member).delete()
        Absence.objects.filter(member=member).delete()


@dataclass(frozen=True)
class Prospect:
    night: Night
    sign_up: SignUp | None
    absence: Absence | None
    member: User

    @cached_property
    def goes_first(self) -> bool:
        return line_up.goes_first(self.night, self.member)

    @property
    def must_confirm(self) -> bool:
        is_silent = self.sign_up is not None and self.sign_up.confirmed_at is None
        return self.night.is_calling and is_silent and not self.absence

    @cached_property
    def table_id(self) -> str | None:
        """Where they sit now, perhaps as a substitute."""
        seats = Occupancy.objects.filter(
            user=self.member, left_at=None, table__in=self.night.tables.all()
        )
        return seats.order_by("pk").values_list("table", flat=True).last()

    @property
    def why_left_out(self) -> Phrase | None:
        return (
            notifications.explain_left_out(self.sign_up)
            if self.sign_up and self.sign_up.left_out
            else None
        )


def get_prospect(member: User, night: Night) -> Prospect:
    return Prospect(
        night,
        night.sign_ups.filter(member=member).first(),
        absences.find_absent_during(night, [member]).get(member.pk),
        member,
    )


def find_next_prospect(member: User) -> Prospect | None:
    """The next night, unless a later one's roll call waits for their answer."""
    nights = fetch_models(  # In SQL, since every home page asks.
        Night,
        "SELECT n.* FROM nights_night n LEFT JOIN nights_signup s ON s.night_id = n.id "
        "AND s.member_id = %s AND s.confirmed_at IS NULL AND n.calls_at <= %s "
        "WHERE n.status = %s ORDER BY s.id IS NULL, n.starts_at, n.id LIMIT 1",
        member.pk,
        connection.ops.adapt_datetimefield_value(timezone.now()),
        Night.Status.COMING.value,
    )
    return get_prospect(member, nights[0]) if nights else None
