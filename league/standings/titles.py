"""What the games in the ledger are called. A row holds a plugin's slug, or any other name."""

from collections.abc import Iterable

from accounts import names
from games.engine.registry import get_registry
from games.tables.models import Table
from games.tables.rendering.sentences import TextRenderer
from league.standings.models import KnownGame, MergedGame


def get_game_title(game: str) -> str:
    rules = get_registry().newest().get(game)
    return TextRenderer().say(rules.title) if rules else game


def list_known_games() -> dict[str, str]:
    """Titles of the installed games, and then of the others that have paid chips in public."""
    paid = KnownGame.objects.order_by("name").values_list("name", flat=True)
    installed = [slug for slug, rules in get_registry().newest().items() if not rules.has_host]
    return {game: get_game_title(game) for game in [*installed, *paid]}


def name_game(table: Table) -> str:
    """What to write in the ledger. A hosted table counts under its format's title."""
    if not table.is_hosted:
        return table.game
    title = str(table.title)
    return resolve_games([title])[title]


def find_game(name: str) -> str | None:
    """The game that a URL names. An exact match in the ledger wins over a similar spelling."""
    games = list_known_games()
    if name in games:
        return name
    game = resolve_games([name])[name]
    return game if game in games else None


def resolve_games(typed: Iterable[str]) -> dict[str, str]:
    """What to write in the ledger for each name: a plugin's slug, or the first spelling used."""
    paid = KnownGame.objects.order_by("-name").values_list("name", flat=True)
    merged = dict(MergedGame.objects.values_list("name", "game"))
    known = {_make_key(game): game for game in paid if game not in merged}
    known = {_make_key(name): game for name, game in merged.items()} | known
    for slug, rules in get_registry().newest().items():
        known |= {_make_key(name): slug for name in (slug, str(rules.title), get_game_title(slug))}
    return {name: known.setdefault(_make_key(name), name) for name in typed}


def fold(text: str) -> str:
    """Its letters and digits alone, in one case."""
    return "".join(filter(str.isalnum, names.make_name_key(text))).replace("ʼ", "")


def _make_key(name: str) -> str:
    return fold(name) or names.make_name_key(name)
