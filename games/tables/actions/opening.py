"""Opening a table."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from pydantic import ValidationError

from accounts import names
from accounts.models import User
from games.engine import phrases
from games.engine.malformed import explain_errors, is_storable
from games.engine.ruleset import AnyRuleset
from games.engine.values import Json, Value
from games.exceptions import Forbidden, Illegal
from games.tables import plugins
from games.tables.actions import dealing, hosting, reserving, seating
from games.tables.hooks import get_hooks
from games.tables.locks import LockedTable
from games.tables.models import MAX_NAME_LENGTH, Level, Pace, Snapshot, Table
from games.tables.prizes import STANDARD_PRIZES, check_prizes
from games.tables.rendering import sentences

MAX_START_DELAY = timedelta(days=365)
MAX_COUNTS_LISTED = 5


def open_table(
    host: User,
    game: str,
    seats: int,
    pace: Pace = Pace.OFFICIAL,
    *,
    name: str = "",
    reserved_for: Sequence[User] = (),
    prizes: Sequence[int] | None = None,
    ranked: bool = False,
    private: bool = False,
    starts_at: datetime | None = None,
    options: Json | None = None,
    by_dealer: bool = False,
    least_reliability: int = 0,
    allows_extensions: bool = True,
    shows_ready: bool = False,
    follows: Table | None = None,
    allows_private_talks: bool = False,
    anonymous: bool = False,
    people_only: bool | None = None,
    players: Sequence[User] | None = None,
    bots: int = 0,
    bot_level: str = Level.WEAK,
) -> Table:
    """The host is seated, unless they run the game or a dealer gives the `players`, or none.

    Unless `people_only` is given, the house rules decide it for a ranked table.
    """
    ruleset, chosen = check_terms(game, seats, pace, options)
    if ruleset.has_host and not players:
        players = None
    if (by_dealer or players is not None) and not host.is_dealer:
        raise Forbidden(_("Only a dealer can open a dealer’s table."), "not_dealer")
    if prizes is not None:
        _check_own_prizes(host, prizes, seats, ranked=ranked)
        if anonymous and not ruleset.has_host and (players is None or host in players):
            raise Illegal(
                _(
                    "The dealers’ log says who set a table’s prizes, so it would tell that you "
                    "sit at this anonymous one. Take no seat, or leave the usual prizes."
                ),
                "anonymous",
            )
    if people_only is None:
        people_only = ranked and get_hooks().is_ranked_for_people()
    name = clean_name(name)
    usual = tuple(get_hooks().usual_prizes())
    if not 0 <= least_reliability <= 100:
        raise Illegal(_("Reliability runs from 0 to 100 per cent."), "reliability_range")
    if shows_ready and ruleset.has_host:
        raise Illegal(
            _("A hosted table cannot show how many are Ready: that could betray a secret poll."),
            "hosted",
        )
    now = timezone.now()
    if starts_at and timezone.is_naive(starts_at):
        raise Illegal(_("A table's start needs a time zone offset."), "no_time_zone")
    if starts_at and not now - MAX_START_DELAY <= starts_at <= now + MAX_START_DELAY:
        raise Illegal(_("A table's start must be within a year of today."), "start_range")
    with transaction.atomic():
        table = Table.objects.create(
            game=ruleset.slug,
            version=ruleset.version,
            stored_title=name_table(ruleset, chosen),
            name=name,
            prizes=prizes and [*prizes],
            usual_prizes=None if usual == STANDARD_PRIZES else [*usual],
            options=chosen,
            seats=seats,
            pace=pace,
            ranked=ranked,
            private=private,
            by_dealer=by_dealer,
            least_reliability=least_reliability,
            allows_extensions=allows_extensions,
            shows_ready=shows_ready,
            follows=follows,
            allows_private_talks=allows_private_talks,
            anonymous=anonymous,
            people_only=people_only,
            host=host,
            is_hosted=ruleset.has_host,
            created_at=now,
            starts_at=starts_at,
        )
        Snapshot.objects.create(table=table)
        locked = LockedTable(table, now)
        if table.is_hosted:
            hosting.appoint_first_host(locked, host)
        elif players is None:
            players = [host]
        for player in players or ():
            seating.seat_member(locked, player)
        if reserved_for:
            _reserve_seats(locked, reserved_for)
        if prizes:
            get_hooks().prizes_set(table)
        if bots:
            seating.seat_bots(locked, bots, bot_level)
        dealing.deal_if_full(locked)
    return table


def clean_name(name: str, longest: int = MAX_NAME_LENGTH) -> str:
    """On one line. It may be empty."""
    name = " ".join(name.split())
    key = names.make_name_key(name)
    if name and (not key or not key.isprintable() or len(name) > longest):
        raise Illegal(_("A name has 1 to %d visible characters.") % longest, "name_length")
    return name


def _check_own_prizes(host: User, prizes: Sequence[int], seats: int, *, ranked: bool) -> None:
    if not host.is_dealer:
        raise Forbidden(_("Only a dealer can set a table’s prizes."), "not_dealer")
    if not ranked:
        raise Illegal(_("Only a ranked table pays prizes. Make it ranked, or set none."), "prizes")
    check_prizes(prizes, seats)


def _reserve_seats(locked: LockedTable, members: Sequence[User]) -> None:
    for member in dict.fromkeys(members):
        reserving.keep_seat(locked, member)
    locked.publish()
    get_hooks().reserved(locked.table, locked.awaited, locked.snapshot.invitation)


def name_table(ruleset: AnyRuleset, options: Json) -> Json:
    """Its title, as it is stored."""
    return ruleset.title_for(ruleset.read_options(options)).as_json()


def check_terms(game: str, seats: int, pace: str, options: Json | None) -> tuple[AnyRuleset, Json]:
    """The ruleset, and the options in full. Refuses terms that could never be dealt."""
    games = plugins.list_playable()
    if game not in games:
        raise Illegal(
            _("There is no such game. Choose one of: %s.") % ", ".join(games), "unknown_game"
        )
    ruleset = games[game]
    chosen = check_options(ruleset, options)
    if seats not in (counts := ruleset.seat_counts_for(chosen)):
        sentence = phrases.phrase(
            "{game} takes {counts} players.",
            game=ruleset.title_for(chosen),
            counts=_describe_counts(counts),
        )
        raise Illegal(sentences.TextRenderer().say(sentence), "seat_count")
    if pace not in Pace.values:
        raise Illegal(
            _("There is no such pace. Choose one of: %s.") % ", ".join(Pace.values), "unknown_pace"
        )
    return ruleset, chosen.as_json()


def check_options(ruleset: AnyRuleset, options: Json | None) -> Value:
    try:
        chosen = ruleset.read_options(options)
    except ValidationError as error:
        raise Illegal(
            _("Those options are wrong: %s") % explain_errors(error.errors()), "options"
        ) from error
    if not is_storable(chosen.as_json()):
        raise Illegal(_("Those options hold a character that cannot be stored."), "options")
    return chosen


def _describe_counts(counts: Sequence[int]) -> phrases.Part:
    if len(counts) > MAX_COUNTS_LISTED and [*counts] == [*range(counts[0], counts[-1] + 1)]:
        return phrases.phrase("{least} to {most}", least=counts[0], most=counts[-1])
    return phrases.listed(counts, "or")
