"""The plain pages, for games that bring none."""

from examples.goofspiel.goofspiel import Goofspiel
from games.engine.registry import get_registry
from tests.browser.tour import Stop, play_until
from tests.dealing import deal
from tests.games.tables.plain.bazaar import Bazaar


def stops(cast, awkward, dealer):
    get_registry().rulesets |= {(game.slug, game.version): game for game in (Goofspiel(), Bazaar())}
    players = [cast[3], *awkward[:3]]
    table = play_until(deal(players, "goofspiel", pace="brisk"), "round-3")
    seat = table.players.index(cast[3])
    table.move(seat, {"type": "bid", "card": table.view(seat).hands[seat][-1]})
    over = deal(players[:2], "goofspiel", pace="brisk", ranked=False, options={"rounds": 7})
    yield Stop("plain-table", cast[3], table.url)
    yield Stop("plain-replay", None, f"{play_until(over, None).url}replay/?step=3")
    yield Stop("plain-rules", None, "/rules/goofspiel/")
    yield Stop("plain-controls", cast[3], deal(players[:3], "bazaar").url)
