"""What the games in the ledger are called. A row holds a plugin's slug, or any other name."""

from accounts import names
from games.engine.registry import installed
from games.tables.speech import TextVoice
from league.standings.models import KnownGame


def title_of(game: str) -> str:
    rules = installed().newest().get(game)
    return TextVoice().say(rules.title) if rules else game


def known_games() -> dict[str, str]:
    """Titles of the installed games, and then of the others that have paid chips in public."""
    paid = KnownGame.objects.order_by("name").values_list("name", flat=True)
    return {game: title_of(game) for game in [*installed().newest(), *paid]}


def game_called(name: str) -> str | None:
    """By its slug or its title, in any letter case."""
    games = known_games()
    if name in games:
        return name
    alike = (game for game, title in games.items() if _key(name) in (_key(game), _key(title)))
    return next(alike, None)


def _key(name: str) -> str:
    return names.key_of(name).replace("’", "'")
