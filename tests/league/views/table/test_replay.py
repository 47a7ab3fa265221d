import pytest

from games.tables.rendering import cards
from league.common.charts import HEIGHT, WIDTH, LineChart
from tests.browser.tour import play_until
from tests.dealing import LIARS_CLUE, deal, won_by
from tests.league.views.browsing import browser, page


def cards_in(element):
    return {card.attributes.get("aria-label") for card in element.all(role="img")}


def test_a_running_game_has_no_replay(cast):
    response = browser(cast[0]).get(f"{deal(cast[:3]).url}replay/")
    assert "once it has finished" in page(response, 409).text


def test_a_private_games_replay_is_for_its_players(cast):
    address = f"{won_by(cast[0], cast[:4], private=True).url}replay/"
    assert [browser(user).get(address).status_code for user in cast[3:]] == [200, 404]


def test_a_visitor_steps_through_every_round_with_all_hands_open(cast, client):
    table = play_until(deal(cast[:3], pace="brisk"), None)
    step = "?step=1"
    for round in table.view(None).rounds:
        shown = page(client.get(f"{table.url}replay/{step}"))
        assert f"Round {round.number} " in shown.text
        assert {cards.name_card(card) for hand in round.hands for card in hand} <= cards_in(shown)
        assert len(shown.all("polyline")) == 3
        step = next((link["href"] for link in shown.all("a", rel="next")), None)
    assert step is None


@pytest.mark.parametrize("step", ["0", "-1", "x", "9" * 30])
def test_a_step_that_does_not_exist_shows_one_that_does(cast, client, step):
    table = won_by(cast[0], cast[:4])
    assert "Ada guessed" in page(client.get(f"{table.url}replay/", {"step": step})).text


@pytest.mark.parametrize("game", ["double-bluff", LIARS_CLUE])
def test_a_game_of_pure_silence_has_a_replay(cast, client, clock, game):
    table = deal(cast[:4], game)
    while table.table.phase:
        table.expire(clock)
    assert page(client.get(f"{table.url}replay/")).all(id="result")


@pytest.mark.parametrize("series", [[], [[0]], [[5, 5]], [[15, 40, -9], [15]]])
def test_a_chart_stays_in_its_box(series):
    chart = LineChart(series, marked=7)
    points = [point for line in chart.lines() for point in line]
    assert all(0 <= x <= WIDTH and 0 <= y <= HEIGHT for x, y in [*points, (chart.now(), 0)])
    assert 0 in dict(chart.levels())
