"""A hosted table as its host and a player see it, the host's tools, and the formats."""

from games.rulesets.hosted.shipped import MINORITY_RULE
from tests.browser.tour import Stop
from tests.conftest import member
from tests.hosting import POLL, host_game


def stops(cast, awkward, dealer):
    hal = member("Hal")
    table = host_game(hal, cast[:4], options=MINORITY_RULE.as_json())
    yield Stop("hosted-waiting", hal, table.url)
    table.host("counter", name="Coins", start=20)
    table.host("deck", name="Cards")
    table.host("deal_cards", deck="Cards", each=3)
    bid = {"key": "bid", "question": "Your bid?", "asks": "number", "up_to_counter": "Coins"}
    card = {"key": "card", "question": "Which card do you stake?", "asks": "item"}
    table.host("open", title="The sale", polls=[POLL | {"sealed": False}, bid, card])
    table.answer(0, "Yes")
    yield Stop("hosted-polls", table.players[0], table.url)
    yield Stop("hosted-console", hal, table.url)
    for tool in ("phase", "move", "count", "finish"):
        yield Stop(f"hosted-tool-{tool}", hal, f"{table.url}tools/{tool}/")
    yield Stop("formats", hal, "/formats/hosted/")
    yield Stop("format-editor", hal, "/formats/hosted/new/?copy=werewolf")
    table.host("close")
    table.host("finish", places=[1, 2, 2, 4])
    yield Stop("hosted-replay", None, f"{table.url}replay/")
