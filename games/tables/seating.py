"""A table before the deal: opening, joining, leaving, cancelling, and the deal itself."""

import secrets
from collections.abc import Sequence
from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from pydantic import ValidationError

from accounts.models import User
from games.engine import phrases
from games.engine.events import announce
from games.engine.game import Game, by_seat
from games.engine.malformed import explain
from games.engine.record import fingerprint_of
from games.engine.ruleset import AnyRuleset
from games.engine.values import Json
from games.tables import bot_seats, faults, plugins, speech, steps
from games.tables.hooks import hooks
from games.tables.levels import Level
from games.tables.locking import Held, locked
from games.tables.models import UNFINISHED, Occupancy, Oversight, Snapshot, Status, Table
from games.tables.paces import Pace
from games.tables.refusals import Conflict, Forbidden, Illegal

MOST_TABLES = 20
FURTHEST_START = timedelta(days=365)


def open_table(
    host: User,
    game: str,
    seats: int,
    pace: Pace = Pace.OFFICIAL,
    *,
    ranked: bool = False,
    private: bool = False,
    starts_at: datetime | None = None,
    options: Json | None = None,
    by_dealer: bool = False,
    least_reliability: int = 0,
    allows_extensions: bool = True,
    players: Sequence[User] | None = None,
    bots: int = 0,
    bot_level: str = Level.WEAK,
) -> Table:
    """The host is seated, unless a dealer gives the `players`, who may be none as yet."""
    if (by_dealer or players is not None) and not host.is_dealer:
        raise Forbidden(_("Only a dealer can open a dealer’s table."))
    if not 0 <= least_reliability <= 100:
        raise Illegal(_("Reliability runs from 0 to 100 per cent."))
    ruleset, now = _ruleset(game, seats), timezone.now()
    if pace not in Pace.values:
        raise Illegal(_("There is no such pace. Choose one of: %s.") % ", ".join(Pace.values))
    if starts_at and timezone.is_naive(starts_at):
        raise Illegal(_("A table's start needs a time zone offset."))
    if starts_at and not now - FURTHEST_START <= starts_at <= now + FURTHEST_START:
        raise Illegal(_("A table's start must be within a year of today."))
    try:
        chosen = ruleset.options_type.model_validate(options or {})
    except ValidationError as error:
        raise Illegal(_("Those options are wrong: %s") % explain(error.errors())) from error
    with transaction.atomic():
        table = Table.objects.create(
            game=ruleset.slug,
            version=ruleset.version,
            stored_title=ruleset.title.as_json(),
            options=chosen.as_json(),
            seats=seats,
            pace=pace,
            ranked=ranked,
            private=private,
            by_dealer=by_dealer,
            least_reliability=least_reliability,
            allows_extensions=allows_extensions,
            host=host,
            created_at=now,
            starts_at=starts_at,
        )
        Snapshot.objects.create(table=table)
        held = Held(table, now)
        for player in [host] if players is None else players:
            sit(held, player)
        if bots:
            _seat_bots(held, bots, bot_level)
        _deal_if_due(held)
    return table


def join(user: User, table_id: str, invitation: str = "") -> None:
    with faults.contained(table_id), locked(table_id) as held:
        if not Snapshot.objects.get(table=table_id).invites(invitation):
            held.require_visible(user)
        _require_open(held)
        if held.has_had(user):
            raise Conflict(_("You already sit at this table."))
        if len(held.seated) >= held.table.seats:
            raise Conflict(_("This table is full. Try another, or open your own."))
        sit(held, user)
        held.publish()
        _deal_if_due(held)


def leave(user: User, table_id: str) -> None:
    with locked(table_id) as held:
        place = held.place_of(user)
        _require_open(held)
        held.occupancies.remove(place)
        place.delete()
        if held.table.host_id == user.pk and not held.table.by_dealer:
            if not held.people:
                _void(held)
                return
            held.table.host_id = held.people[0].user_id
        held.publish()


def cancel(host: User, table_id: str) -> None:
    with locked(table_id) as held:
        _require_host(held, host)
        _void(held)


def start(host: User, table_id: str) -> None:
    """Deals now to those who are here, if the game allows so many."""
    with faults.contained(table_id), locked(table_id) as held:
        _require_host(held, host)
        if not held.table.may_start:
            raise Conflict(_("The players joined for a later start. Wait for it, or cancel."))
        if not held.people or len(held.seated) not in held.table.ruleset.seat_counts:
            raise Conflict(_("There are too few players to deal. Wait for more, or invite some."))
        held.table.seats = len(held.seated)
        _deal(held)


def fill(host: User, table_id: str, level: str = Level.WEAK) -> None:
    """Gives every free seat to a bot."""
    with faults.contained(table_id), locked(table_id) as held:
        _require_host(held, host)
        if len(held.seated) >= held.table.seats:
            raise Conflict(_("Every seat is taken."))
        _seat_bots(held, held.table.seats - len(held.seated), level)
        held.publish()
        _deal_if_due(held)


def deal_if_due(table_id: str) -> None:
    with locked(table_id) as held:
        _deal_if_due(held)


def sit(held: Held, user: User, seat: int | None = None, bot_level: str = "") -> Occupancy:
    if not bot_level:
        _admit(held, user)
    place = Occupancy(
        table=held.table, user=user, seat=seat, joined_at=held.now, bot_level=bot_level
    )
    held.occupancies.append(place)
    place.save()
    return place


def _seat_bots(held: Held, wanted: int, level: str) -> None:
    bot_seats.require_level(level)
    bot_seats.require_room(held, wanted)
    for _bot in range(wanted):
        sit(held, bot_seats.spare_bot(held), bot_level=level)


def _admit(held: Held, user: User) -> None:
    # The member's own lock, so that joining two tables at once cannot pass the limit.
    user = User.objects.select_for_update(no_key=True).get(pk=user.pk)
    sitting = Occupancy.objects.filter(user=user, left_at=None, table__status__in=UNFINISHED)
    if sitting.count() >= MOST_TABLES:
        raise Conflict(
            _("A member may sit at %d unfinished tables. Finish or leave one first.") % MOST_TABLES
        )
    if Oversight.objects.filter(table=held.table, dealer=user, has_looked=True).exists():
        raise Forbidden(
            _("%s has seen this table’s hands as a dealer, and can never sit at it.")
            % user.username
        )
    hooks().admit(user, held.table)


def _ruleset(game: str, seats: int) -> AnyRuleset:
    games = plugins.playable()
    if game not in games:
        raise Illegal(_("There is no such game. Choose one of: %s.") % ", ".join(games))
    ruleset = games[game]
    if seats not in ruleset.seat_counts:
        counts = phrases.listed(ruleset.seat_counts, "or")
        sentence = phrases._("{game} takes {counts} players.", game=ruleset.title, counts=counts)
        raise Illegal(speech.TextVoice().say(sentence))
    return ruleset


def _require_open(held: Held) -> None:
    if held.table.status == Status.VOID:
        raise Conflict(_("This table was cancelled."))
    if held.table.status != Status.OPEN:
        raise Conflict(_("The cards have been dealt at this table, so its seats are fixed."))


def _require_host(held: Held, user: User) -> None:
    held.require_visible(user)
    if held.table.host_id != user.pk:
        raise Forbidden(_("Only the host can do that."))
    _require_open(held)


def _void(held: Held) -> None:
    held.table.status, held.table.ended_at = Status.VOID, held.now
    held.publish(announce("cancelled", phrases._("The table was cancelled before the deal.")))


def _deal_if_due(held: Held) -> None:
    table = held.table
    if table.status == Status.OPEN and len(held.seated) == table.seats and table.may_start:
        _deal(held)


def new_secret() -> bytes:
    return secrets.token_bytes(32)


def _deal(held: Held) -> None:
    table, secret = held.table, new_secret()
    for seat, place in enumerate(by_seat(secret, held.seated)):
        place.seat = seat
    Occupancy.objects.bulk_update(held.seated, ["seat"])
    Snapshot.objects.filter(table=table).update(secret=secret.hex())
    table.dealt_at, table.fingerprint = held.now, fingerprint_of(secret.hex())
    table.is_practice = len(held.people) == 1 < len(held.seated)
    steps.store(held, Game.deal(table.ruleset, secret, table.seats, table.options))
