"""A hosted table as its host and a player see it, the host's tools, and the formats."""

from games.rulesets.hosted.shipped import MINORITY_RULE
from tests.browser.tour import Stop
from tests.conftest import member
from tests.hosting import POLL, host_game

BID = {"key": "bid", "question": "Your bid?", "asks": "number", "up_to_counter": "Coins"}
STAKE = {"key": "card", "question": "Which card do you stake?", "asks": "item"}


def stops(cast, awkward, dealer):
    hal = member("Hal")
    waiting, selling, over = (
        host_game(hal, cast[:4], options=MINORITY_RULE.as_json()) for _table in range(3)
    )
    for table in (selling, over):
        table.host("counter", name="Coins", start=20)
        table.host("deck", name="Cards")
        table.host("deal_cards", deck="Cards", each=3)
        table.host("open", title="The sale", polls=[POLL | {"sealed": False}, BID, STAKE])
        table.answer(0, "Yes")
    over.host("close")
    over.host("finish", places=[1, 2, 2, 4])
    yield Stop("hosted-waiting", hal, waiting.url)
    yield Stop("hosted-polls", selling.players[0], selling.url)
    yield Stop("hosted-console", hal, selling.url)
    yield Stop("hosted-tools", hal, selling.url, taps=("#tab-study",))
    for tool in ("phase", "move", "finish"):
        yield Stop(f"hosted-tool-{tool}", hal, f"{selling.url}tools/{tool}/")
    yield Stop("formats", hal, "/formats/hosted/")
    yield Stop("format-editor", hal, "/formats/hosted/new/?copy=werewolf")
    yield Stop("hosted-replay", None, f"{over.url}replay/")
