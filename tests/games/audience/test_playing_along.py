import pytest

from games.audience import predictions
from games.audience.coverage import serve_audiences
from games.audience.models import Prediction, Score
from games.exceptions import ActionError, Conflict
from games.moderation import inspection
from games.rulesets.liars_clue.ai.worlds import HIDDEN, Worlds
from games.rulesets.liars_clue.cards import HANDS
from games.tables.actions import substitution
from league.standings import readers
from league.standings.models import LedgerRow, Season
from league.standings.scope import Scope, get_today
from tests.conftest import member
from tests.dealing import DOUBLE_BLUFF, LIARS_CLUE, deal, won_by
from tests.games.audience.common import call, list_truths, reach_calls
from tests.games.talk.common import host_table
from tests.league.views.browsing import SCRIPT, browser, page, refusal, send
from tests.refusals import refused

pytestmark = pytest.mark.slow


def test_a_spectator_calls_on_the_felt_and_the_reveal_tells_how_all_did(cast, outsider, clock):
    table, client = reach_calls(cast[:3], clock), browser(outsider)
    form = page(client.get(table.url)).one("form", id="ballot-1-bluff")
    send(client, form, {"vote-0": "lie", "vote-1": "lie", "vote-2": "truth"})
    shown = page(client.get(table.url))
    form = shown.one("form", id="ballot-1-bluff")
    assert "sealed" in shown.one(id="duty").text
    send(client, form, {"vote-2": ""})
    call(cast[3], table, {0: "lie"})
    assert not page(client.get(table.url)).all(id="crowd")

    table.expire(clock)
    crowd = page(client.get(table.url)).one(id="crowd")
    assert "You got 1 of 2. The crowd got 2 of 3." in crowd.text
    versions = {"X-Versions": shown.one(id="live")["data-versions"]}
    played = page(client.get(table.url, headers=SCRIPT | versions)).one(id="moments").text
    assert "You got 1 of 2 right." in played
    players = page(browser(cast[0]).get(table.url)).one(id="moments").text
    assert "The crowd got 2 of 3 right." in players
    assert "not open now" in refusal(send(client, form, {"vote-1": "truth"}), 409)


def test_a_spectator_names_the_hidden_hand_and_may_change_their_mind(cast, outsider):
    table, client = deal(cast[:4], LIARS_CLUE), browser(outsider)
    dealt = table.game.view("dealer")

    def name(cards):
        form = page(client.get(table.url)).one("form", id="guess")
        return send(client, form, dict(zip(("number", "face"), cards, strict=True)))

    assert "Everyone can see" in refusal(name(dealt.revealed), 422)
    name(dealt.hands[0])
    send(client, page(client.get(table.url)).one(id="sealed-guess"), {"withdraw": "yes"})
    assert not Prediction.objects.exists()
    name(dealt.hands[0])
    name(dealt.hidden)
    table.guess(0)
    assert "You got 1 of 1." in page(client.get(table.url)).one(id="crowd").text
    assert "The crowd got 1 of 1." in page(browser().get(table.url)).one(id="crowd").text
    assert not LedgerRow.objects.filter(player=outsider).exists()


def test_who_may_not_play_along(cast, outsider, dealer, clock):
    table = reach_calls(cast[:3], clock)
    for user in (dealer, cast[3]):
        call(user, table, {0: "lie"})
    inspection.inspect_hands(dealer, table.id)
    substitution.replace_player(table.id, cast[0], cast[3])
    for user, verdicts, code in [
        (cast[0], {1: "lie"}, "not_spectator"),
        (cast[1], {0: "lie"}, "not_spectator"),
        (dealer, {1: "lie"}, "has_looked"),
        (outsider, {0: "lie", 1: "perhaps"}, "illegal_move"),
        (outsider, {7: "lie"}, "phase_closed"),
    ]:
        with refused(ActionError, code):
            call(user, table, verdicts)
    assert not page(browser(dealer).get(table.url)).all(id="poll-0")
    with refused(Conflict, "no_play_along"):
        predictions.predict(outsider, host_table(cast[4], cast[:3]).id, {})
    table.play_out(clock)
    serve_audiences()
    assert not page(browser().get(table.url)).all(id="crowd")
    assert not Score.objects.exists()


def test_reading_every_player_scores_and_a_tip_from_one_does_not(cast, outsider, dealer, clock):
    table, tipped = reach_calls(cast[:4], clock), cast[4]
    while table.table.phase:
        truths = list_truths(table)
        if table.table.phase.name == "bluff":
            call(outsider, table, truths)
            call(tipped, table, {0: truths[0]})
            call(
                dealer, table, {n: "lie" if to == "truth" else "truth" for n, to in truths.items()}
            )
            for seat in range(4):
                others = [other for other in truths if other != seat]
                table.moves(
                    seat, [{"type": "vote", "seat": n, "verdict": truths[n]} for n in others]
                )
        elif table.table.phase.name == "claim":
            table.claim(*range(4))
        table.expire(clock)
    serve_audiences()
    assert {each.user: each.points for each in Score.objects.all()} == {
        outsider: 100,
        tipped: 0,
        dealer: -100,
    }


def test_a_guess_scores_by_the_public_answers_and_not_by_being_right(cast, outsider):
    table = deal(cast[:4], LIARS_CLUE)
    along, hands = predictions.find_play_along(table.sight(None)), [*map(" ".join, HANDS)]
    assert along.score(table.sight(None), {"hidden": hands[0]}) is None
    for seat in (0, 1, 2, 3) * 2:
        question = {"any": [*table.game.view("dealer").hands[(seat + 1) % 4]]}
        table.move(seat, {"type": "ask", "seat": (seat + 1) % 4, "question": question})
    sight = table.sight(None)
    ways = Worlds.of(sight.view).hands(HIDDEN)
    scores = {
        hand: along.score(sight, {"hidden": hand}) for hand in along.list_questions(sight)["hidden"]
    }
    assert scores[" ".join(max(ways, key=ways.get))] == 1
    assert sum(scores.values()) == pytest.approx(0)


def test_the_best_readers_are_ranked_by_their_average_in_the_seasons_games(cast, client):
    tables = [won_by(cast[0], cast[:4]).table for _ in range(7)]
    for name, points in {"Keen": [40] * 7, "Sharp": [50] * 5, "Lucky": [100]}.items():
        user = member(name)
        for table, each in zip(tables, points, strict=False):
            Score.objects.create(table=table, user=user, points=each)
    listed = page(client.get("/standings/readers/", {"game": LIARS_CLUE})).one("tbody")
    assert listed.text == "1 Sharp 5 50.0 2 Keen 7 40.0 3 Lucky 1 20.0"
    assert not readers.list_readers(Scope(game=DOUBLE_BLUFF))
    season = Season(starts_on=get_today(), ends_on=get_today())
    assert not readers.list_readers(Scope(season, LIARS_CLUE))
    season.counts_all_ranked = True
    assert len(readers.list_readers(Scope(season, LIARS_CLUE))) == 3
    season.ends_on = season.starts_on = get_today().replace(year=2001, day=1)
    assert not readers.list_readers(Scope(season, LIARS_CLUE))
