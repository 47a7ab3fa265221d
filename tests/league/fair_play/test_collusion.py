from random import Random

import pytest

from games.moderation import tables
from games.rulesets.double_bluff.evidence import CallEvidence
from games.rulesets.liars_clue.evidence import GuessEvidence
from league.fair_play import collusion
from league.fair_play.models import Finding, Weighing
from league.transfer.personal_data import delete_member
from tests.conftest import member
from tests.dealing import deal, won_by
from tests.league.nights.common import told
from tests.league.views.browsing import browser, page


def play(players, clock, random, feeder, fed, until=None):
    """Everyone calls at random, but `feeder` is always wrong about `fed`."""
    table = deal(players, pace="brisk")
    seats = table.players
    while table.table.status == "running" and table.key != until:
        game = table.game
        if game.phase.key.endswith("bluff"):
            for voter in game.state.playing:
                calls = []
                for other in game.state.polls(voter):
                    believes = random.random() < 0.5
                    if (seats[voter], seats[other]) == (feeder, fed):
                        believes = not game.state.players[other].claim_is_true
                    verdict = "truth" if believes else "lie"
                    calls.append({"type": "vote", "seat": other, "verdict": verdict})
                table.moves(voter, calls)
        else:
            for seat in game.state.playing:
                view = game.view(seat)
                card, position = view.hand[-1], random.choice((1, len(view.hand)))
                claim = {"type": "claim", "card": card, "kind": "highest", "position": position}
                table.move(seat, claim)
        table.expire(clock)
    return table


@pytest.mark.slow
def test_a_pair_that_feeds_cards_is_shown_to_the_other_dealers_and_nothing_else(
    cast, dealer, clock
):
    feeder, fed, random = member("Fay", is_staff=True), cast[0], Random(1)
    games = [play([feeder, *cast[:3]], clock, random, feeder, fed) for _game in range(6)]
    play([feeder, *cast[:3]], clock, random, feeder, fed, until="3-bluff")
    tables.void_table(dealer, games[0].id, "Suspicious")
    collusion.weigh_games()
    assert Weighing.objects.get().games == 6
    [flagged] = [each for each in collusion.list_findings(dealer) if each.is_flagged]
    assert (flagged.finding.player, flagged.finding.other) == (feeder, fed)
    calls = sum(
        1
        for game in games
        for round in game.game.state.rounds
        for call in round.calls
        if (game.players[call.voter], game.players[call.claimant]) == (feeder, fed)
    )
    shown = page(browser(dealer).get("/desk/fair-play/")).one(id="findings").text
    assert f"Double Bluff: Fay called Ada wrongly in {calls} of {calls} calls" in shown
    assert (
        f"about 1 league in {flagged.one_in:,} would have a pair this striking among the 6" in shown
    )
    assert "Fay called Ada" in page(browser(dealer).get("/desk/members/1/")).text
    for path in ("/desk/fair-play/", "/desk/members/1/"):
        assert "Fay called" not in page(browser(feeder).get(path)).text
    assert (len(told(dealer)), told(feeder), told(fed)) == (1, [], [])

    won_by(fed, cast[:4])
    clock.shift(collusion.INTERVAL)
    collusion.weigh_games()
    assert (Weighing.objects.get().games, len(told(dealer))) == (7, 1)


def test_it_weighs_only_what_is_new_and_at_most_hourly(cast, clock, django_assert_num_queries):
    won_by(cast[0], cast[:4])
    won_by(cast[0], cast[:4], ranked=False)
    collusion.weigh_games()
    assert Weighing.objects.get().games == 1
    with django_assert_num_queries(1):
        collusion.weigh_games()
    clock.shift(collusion.INTERVAL)
    with django_assert_num_queries(3):
        collusion.weigh_games()


def test_guesses_that_could_not_have_been_known_are_flagged(cast, dealer):
    for _game in range(4):
        won_by(cast[0], cast[:4])
    collusion.weigh_games()
    first = collusion.list_findings(dealer)[0]
    assert first.is_flagged
    assert "was right in 4 of 4 guesses made before they could have known" in first.html


def test_a_deleted_account_is_left_out(cast):
    for _game in range(4):
        won_by(cast[0], cast[:4])
    delete_member(cast[0])
    collusion.weigh_games()
    assert not Finding.objects.exists()


def test_a_weighing_that_fails_waits_for_the_next_hour(cast, clock, monkeypatch):
    won_by(cast[0], cast[:4])
    with monkeypatch.context() as broken:
        broken.setattr(GuessEvidence, "expect", lambda *_: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            collusion.weigh_games()
    collusion.weigh_games()
    assert Weighing.objects.get().games == 0
    clock.shift(collusion.INTERVAL)
    collusion.weigh_games()
    assert Weighing.objects.get().games == 1


def test_a_seat_that_changed_hands_is_left_out(cast, dealer):
    for _game in range(4):
        table = deal(cast[:4], "liars-clue")
        tables.replace_player(dealer, table.id, cast[0], cast[4], "Gone")
        table.guess(table.players.index(cast[4]))
    collusion.weigh_games()
    assert not Finding.objects.exists()


@pytest.mark.breaks_a_plugin
def test_a_game_whose_evidence_fails_hides_no_other(cast, dealer, clock, monkeypatch):
    deal(cast[:3]).play_out(clock)
    for _game in range(4):
        won_by(cast[0], cast[:4])
    monkeypatch.setattr(CallEvidence, "observe", lambda *_: 1 / 0)
    collusion.weigh_games()
    assert collusion.list_findings(dealer)[0].is_flagged
