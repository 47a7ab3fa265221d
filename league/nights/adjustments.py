"""A dealer's changes to the draw. Each saves the whole draw as it stands, and pins those moved."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from contextlib import contextmanager

from django.utils.translation import gettext as _

from accounts.models import User
from games.engine.phrases import phrase
from games.exceptions import Conflict, Illegal
from games.moderation import audit
from games.moderation.permissions import require_dealer
from games.moderation.work import Outdated, replanning
from games.tables.rendering.sentences import refer_to
from league.fair_play import separations
from league.nights import notifications
from league.nights.line_up import LineUp, build_line_up, read_draw_terms
from league.nights.locks import lock_coming_night
from league.nights.models import LeftOut, Night, SignUp


@replanning
def swap_players(dealer: User, night_id: int, one: User, other: User) -> None:
    """One of the two may be waiting for a seat. Whoever gives theirs up goes last in the queue."""
    require_dealer(dealer)
    with _lock_draw(night_id) as (night, drawn):
        entries = _assign_tables(drawn)
        first, second = _find_pair(entries, one, other)
        first.drawn_to, second.drawn_to = second.drawn_to, first.drawn_to
        for each in (first, second):
            each.placing = SignUp.Placing.LAST if each.drawn_to is None else SignUp.Placing.PINNED
        _store_draw(entries.values())
        sentence = phrase(
            "Swapped {one} and {other} in the draw for {night}.",
            one=refer_to(one),
            other=refer_to(other),
            night=notifications.name_night(night),
        )
        audit.record_action(dealer, sentence)


@replanning
def move_player(dealer: User, night_id: int, one: User, beside: User) -> None:
    """Moves one player to the table of another, if both tables are then of a legal size."""
    require_dealer(dealer)
    with _lock_draw(night_id) as (night, drawn):
        entries = _assign_tables(drawn)
        mover, host = _find_pair(entries, one, beside)
        if mover.drawn_to is None or host.drawn_to is None:
            raise Illegal(_("One of the two has no seat. Swap them instead."), "not_seated")
        for size in (len(drawn.tables[mover.drawn_to]) - 1, len(drawn.tables[host.drawn_to]) + 1):
            if size and size not in drawn.legal_sizes:
                raise Illegal(
                    _("This game has no table of %d. Swap two players instead.") % size,
                    "seat_count",
                )
        mover.drawn_to = host.drawn_to
        mover.placing = host.placing = SignUp.Placing.PINNED
        _store_draw(entries.values())
        sentence = phrase(
            "Moved {one} to the table of {other} in the draw for {night}.",
            one=refer_to(one),
            other=refer_to(beside),
            night=notifications.name_night(night),
        )
        audit.record_action(dealer, sentence)


def redraw_night(dealer: User, night_id: int) -> None:
    require_dealer(dealer)
    with lock_coming_night(night_id) as night:
        forget_adjustments(night)
        night.redraws += 1
        night.save()
        audit.record_action(
            dealer,
            phrase("Drew the tables afresh for {night}.", night=notifications.name_night(night)),
        )


def forget_adjustments(night: Night) -> None:
    night.sign_ups.update(drawn_to=None, placing=SignUp.Placing.IN_TURN)


@contextmanager
def _lock_draw(night_id: int) -> Iterator[tuple[Night, LineUp]]:
    """The draw is made between two holds of the lock. Sign-ups since then fit in at the next."""
    with lock_coming_night(night_id) as night:
        if night.anonymous:
            raise Conflict(_("Nobody sees or adjusts an anonymous night’s draw."), "anonymous")
        terms = read_draw_terms(night)
    drawn = build_line_up(night)
    with lock_coming_night(night_id) as night:
        if read_draw_terms(night) != terms:
            raise Outdated
        yield night, drawn


def _store_draw(entries: Collection[SignUp]) -> None:
    by_member = {each.member_id: each for each in entries}
    for pair in separations.find_pairs(by_member):
        one, other = (by_member[pk] for pk in sorted(pair))
        if one.drawn_to is not None and one.drawn_to == other.drawn_to:
            names = {"one": one.member.username, "other": other.member.username}
            raise Conflict(_("%(one)s and %(other)s are kept apart.") % names, "kept_apart")
    alike = defaultdict(list)
    for each in entries:
        alike[each.drawn_to, each.placing].append(each.pk)
    for (table, placing), ids in alike.items():
        SignUp.objects.filter(pk__in=ids).update(drawn_to=table, placing=placing)


def _assign_tables(drawn: LineUp) -> dict[int, SignUp]:
    """Sets `drawn_to`, unsaved, on everyone in the draw, and returns them by member."""
    waiting = [each for each in drawn.left_out if each.left_out in (LeftOut.NO_ROOM, LeftOut.APART)]
    entries = {}
    for number, table in [*enumerate(drawn.tables), (None, waiting)]:
        for each in table:
            each.drawn_to = number
            entries[each.member_id] = each
    return entries


def _find_pair(entries: dict[int, SignUp], one: User, other: User) -> tuple[SignUp, SignUp]:
    for member in (one, other):
        if member.pk not in entries:
            raise Conflict(
                _("%s is not in the draw. Choose someone else.") % member.username, "not_drawn"
            )
    if entries[one.pk].drawn_to == entries[other.pk].drawn_to:
        raise Illegal(_("Choose two players from different tables."), "same_table")
    return entries[one.pk], entries[other.pk]
