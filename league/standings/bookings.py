"""What a dealer writes into the ledger by hand: games played elsewhere, and corrections.

An action that is given the same `idempotency_key` again does nothing more.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from uuid import uuid4

from django.db import transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from games.engine.phrases import Phrase, phrase
from games.engine.results import places_by
from games.exceptions import Conflict, Illegal, NotFound
from games.locking import lock_ledger
from games.moderation import audit
from games.moderation.models import HouseRules
from games.notices import outbox
from games.tables.prizes import get_prize
from games.tables.rendering.sentences import refer_to
from league.standings import ledger, scope, titles
from league.standings.models import Booking, LedgerRow

MAX_CHIPS = 10_000


@dataclass(frozen=True)
class Finisher:
    player: User
    place: int
    chips: int | None = None
    """None pays the league's usual prize for the place."""


@transaction.atomic
def enter_result(
    dealer: User, game: str, day: date, finishers: Sequence[Finisher], idempotency_key: str = ""
) -> Booking:
    if len(finishers) < 2:
        raise Illegal(_("A game needs at least two players."), "too_few_players")
    if len({each.player for each in finishers}) < len(finishers):
        raise Illegal(_("A player can have only one place in a game."), "player_twice")
    places = _check_places([each.place for each in finishers])
    prize = get_prize(HouseRules.current().prizes, places.count(1))
    game = titles.resolve_games([game])[game]
    rows = [
        LedgerRow(
            player=each.player,
            kind=LedgerRow.Kind.ELSEWHERE,
            game=game,
            place=place,
            won=place == 1,
            chips=prize * (place == 1) if each.chips is None else each.chips,
        )
        for each, place in zip(finishers, places, strict=True)
    ]
    return _book(dealer, day, rows, idempotency_key)


@transaction.atomic
def correct_chips(
    dealer: User,
    player: User,
    chips: int,
    reason: str,
    day: date | None = None,
    idempotency_key: str = "",
) -> Booking:
    """The day, which is today unless given, decides the season."""
    if not chips:
        raise Illegal(_("Give chips to add, or with a minus sign chips to take away."), "no_chips")
    row = LedgerRow(
        player=player, kind=LedgerRow.Kind.CORRECTION, chips=chips, reason=_clean_reason(reason)
    )
    return _book(dealer, day or scope.get_today(), [row], idempotency_key)


@transaction.atomic
def reverse_booking(dealer: User, booking_id: int, reason: str) -> None:
    lock_ledger()
    booking = Booking.objects.filter(pk=booking_id).first()
    if booking is None:
        raise NotFound(_("There is no such entry."))
    # Rows that a merge replaced have reversals too, which do not count here.
    taken_back = booking.rows.filter(kind=LedgerRow.Kind.REVERSAL, reverses__replacement=None)
    if taken_back.exists():
        raise Conflict(_("That has been reversed already."), "already_done")
    ledger.reverse_rows(booking.rows.all(), _clean_reason(reason), timezone.now())
    for row in taken_back.select_related("player"):
        _tell(dealer, row)


def _check_places(given: list[int]) -> Sequence[int]:
    """Numbers places as the site's own games do, so 1, 1, 2 becomes 1, 1, 3."""
    if {*given} == {2}:
        return given
    if min(given) != 1:
        raise Illegal(_("Give someone place 1 or, if nobody won, give everyone place 2."), "places")
    return places_by([(-place,) for place in given])


def _clean_reason(reason: str) -> str:
    if not reason.strip():
        raise Illegal(_("Give a reason."), "reason")
    return reason


def _book(dealer: User, day: date, rows: list[LedgerRow], idempotency_key: str) -> Booking:
    if not scope.EARLIEST <= day <= scope.get_today():
        raise Illegal(_("Check the day: it must be today, or a day that has passed."), "future_day")
    if any(abs(row.chips) > MAX_CHIPS for row in rows):
        raise Illegal(_("One entry can move at most %d chips.") % MAX_CHIPS, "too_many_chips")
    booking, is_new = Booking.objects.get_or_create(
        once=idempotency_key or uuid4().hex, defaults={"dealer": dealer}
    )
    if is_new:
        now, played_at = timezone.now(), scope.get_moment_on(day)
        for row in rows:
            row.booking, row.at, row.played_at = booking, now, played_at
        ledger.write_rows(rows)
        for row in rows:
            _tell(dealer, row)
    return booking


def _tell(dealer: User, row: LedgerRow) -> None:
    player, what = row.player, _describe_booking(row)
    if player == dealer:
        # An audit entry that names no member can be read by the whole league.
        audit.record_action(dealer, phrase("Wrote in their own ledger: {what}", what=what))
        return
    entry = phrase("Wrote in the ledger of {member}: {what}", member=refer_to(player), what=what)
    audit.record_action(dealer, entry, member=player)
    if player.is_active and not player.is_placeholder:
        news = phrase("A dealer wrote in your ledger: {what}", what=what)
        path = reverse("ledger", args=[player.gambler_number])
        outbox.notify([player], f"ledger {row.pk}", news, path)


def _describe_booking(row: LedgerRow) -> Phrase:
    chips = f"{row.chips:+}"
    if row.kind == LedgerRow.Kind.CORRECTION:
        return phrase("a correction of {chips}. Reason: {reason}", chips=chips, reason=row.reason)
    if row.place is None:
        return phrase("a reversal of {chips}. Reason: {reason}", chips=chips, reason=row.reason)
    return phrase(
        "{chips} for place {place} in {game}, played elsewhere.",
        chips=chips,
        place=row.place,
        game=titles.get_game_title(row.game),
    )
