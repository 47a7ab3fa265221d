"""Opening a table."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from pydantic import ValidationError

from accounts.models import User
from games.engine import phrases
from games.engine.malformed import explain
from games.engine.ruleset import AnyRuleset
from games.engine.values import Json
from games.tables import dealing, plugins, seating, speech
from games.tables.levels import Level
from games.tables.locking import Held
from games.tables.models import Snapshot, Table
from games.tables.paces import Pace
from games.tables.refusals import Forbidden, Illegal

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
    ruleset, chosen = checked(game, seats, pace, options)
    now = timezone.now()
    if starts_at and timezone.is_naive(starts_at):
        raise Illegal(_("A table's start needs a time zone offset."))
    if starts_at and not now - FURTHEST_START <= starts_at <= now + FURTHEST_START:
        raise Illegal(_("A table's start must be within a year of today."))
    with transaction.atomic():
        table = Table.objects.create(
            game=ruleset.slug,
            version=ruleset.version,
            stored_title=ruleset.title.as_json(),
            options=chosen,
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
            seating.sit(held, player)
        if bots:
            seating.seat_bots(held, bots, bot_level)
        dealing.deal_if_full(held)
    return table


def checked(game: str, seats: int, pace: str, options: Json | None) -> tuple[AnyRuleset, Json]:
    """The ruleset, and the options in full. Refuses terms that could never be dealt."""
    games = plugins.playable()
    if game not in games:
        raise Illegal(_("There is no such game. Choose one of: %s.") % ", ".join(games))
    ruleset = games[game]
    if seats not in ruleset.seat_counts:
        counts = phrases.listed(ruleset.seat_counts, "or")
        sentence = phrases._("{game} takes {counts} players.", game=ruleset.title, counts=counts)
        raise Illegal(speech.TextVoice().say(sentence))
    if pace not in Pace.values:
        raise Illegal(_("There is no such pace. Choose one of: %s.") % ", ".join(Pace.values))
    try:
        chosen = ruleset.options_type.model_validate(options or {})
    except ValidationError as error:
        raise Illegal(_("Those options are wrong: %s") % explain(error.errors())) from error
    return ruleset, chosen.as_json()
