"""What the games in the ledger are called. A row holds a plugin's slug, or any other name."""

from collections.abc import Iterable

from accounts import names
from games.engine.registry import installed
from games.tables.speech import TextVoice
from league.standings.models import KnownGame, MergedGame


def title_of(game: str) -> str:
    rules = installed().newest().get(game)
    return TextVoice().say(rules.title) if rules else game


def known_games() -> dict[str, str]:
    """Titles of the installed games, and then of the others that have paid chips in public."""
    paid = KnownGame.objects.order_by("name").values_list("name", flat=True)
    return {game: title_of(game) for game in [*installed().newest(), *paid]}


def game_called(name: str) -> str | None:
    """For an address. A name that the ledger holds means its own rows, whatever it resembles."""
    games = known_games()
    if name in games:
        return name
    game = resolve_games([name])[name]
    return game if game in games else None


def resolve_games(typed: Iterable[str]) -> dict[str, str]:
    """What to write in the ledger for each name: a plugin's slug, or the first spelling used."""
    paid = KnownGame.objects.order_by("-name").values_list("name", flat=True)
    merged = dict(MergedGame.objects.values_list("name", "game"))
    known = {_key(game): game for game in paid if game not in merged}
    known = {_key(name): game for name, game in merged.items()} | known
    for slug, rules in installed().newest().items():
        known[_key(slug)] = known[_key(str(rules.title))] = known[_key(title_of(slug))] = slug
    return {name: known.setdefault(_key(name), name) for name in typed}


def fold(text: str) -> str:
    """Its letters and digits alone, in one case."""
    return "".join(filter(str.isalnum, names.key_of(text))).replace("ʼ", "")


def _key(name: str) -> str:
    return fold(name) or names.key_of(name)
