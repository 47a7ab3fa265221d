"""The shipped formats, and two games that the rules were not written for."""

from pathlib import Path

import pytest
from pydantic import ValidationError

from games.engine.conformance import check
from games.engine.events import HOST, SPECTATOR
from games.rulesets.hosted.formats import Format
from tests.games.rulesets.hosted.table import RULES, Table


@pytest.mark.slow
@pytest.mark.parametrize(
    ("options", "games"),
    [
        ({"max_seats": 5}, 8),
        ({"min_seats": 20, "max_seats": 20}, 1),
        *((each.but(max_seats=each.min_seats).as_json(), 1) for each in RULES.formats.values()),
    ],
)
def test_the_ruleset_conforms(options, games):
    check(RULES, options, games=games)


def test_minority_rule_takes_its_host_one_move_a_round():
    table = Table(7, "minority-rule").follow_advice()
    table.answer("Yes", "Yes", "Yes", "No", "No", None, "Yes", poll="side").expire()
    assert table.out == [0, 1, 2, 5, 6]
    assert table.follow_advice().game.result.chips == (0, 0, 0, 2, 2, 0, 0)


@pytest.mark.parametrize(("seats", "wolves"), [(7, 2), (10, 2), (11, 3), (12, 3)])
def test_werewolf_deals_by_the_number_of_seats(seats, wolves):
    table = Table(seats, "werewolf").follow_advice()
    counts = [len(table.holders(name)) for name in ("Wolf", "Seer", "Villager")]
    assert counts == [wolves, 1, seats - wolves - 1]
    assert [room.seats for room in table.game.list_rooms(HOST)] == [tuple(table.holders("Wolf"))]


def play_werewolf():
    table = Table(7, "werewolf").follow_advice()
    (wolf, other), [seer], (victim, *_rest) = map(table.holders, ("Wolf", "Seer", "Villager"))
    for _phase in range(5):
        table.follow_advice()
    table.reply(wolf, victim, "victim").reply(seer, wolf, "vision").expire()
    assert table.view(seer).log[-1].names == ("a wolf",)
    assert (table.view(SPECTATOR).title, table.game.phase.silenced) == ("Day 1", (victim,))
    table.reply(seer, wolf, "vote").expire().expire()
    for seat in table.game.todo:
        table.reply(seat, seer if seat == other else other, "vote")
    return table.expire()


def test_werewolf_stops_its_queue_when_a_side_has_won_and_pays_the_whole_side():
    table = play_werewolf()
    assert table.game.phase.name == "host"
    result = table.follow_advice().game.result
    assert (str(result.side), sum(result.chips)) == ("The village", 5)
    assert [result.places[seat] for seat in table.holders("Wolf")] == [2, 2]


def test_the_wolves_win_once_they_are_half():
    table = Table(7, "werewolf").follow_advice()
    for seat in table.holders("Villager")[:3]:
        table.host("out", seat=seat)
    assert table.follow_advice().game.result.winners == tuple(table.holders("Wolf"))


def test_in_vote_out_the_jury_chooses_between_the_last_two():
    table = Table(4, "vote-out").follow_advice().answer(3, 3, 3, 0, poll="vote").expire()
    table.follow_advice().answer(2, 2, 0, poll="vote").expire().follow_advice()
    phase = table.game.phase
    assert (table.game.todo, phase.playing, phase.silenced) == ((2, 3), (0, 1, 2, 3), ())
    table.answer(None, None, 1, 1, poll="winner").expire()
    assert table.heard(0)[0] == "Who should win? seat 1: 2 (seat 2 and seat 3)."
    assert table.follow_advice().game.result.places == (2, 1, 3, 4)


def test_a_queued_phase_that_no_longer_fits_is_not_the_next_step():
    table = Table(4, "vote-out").follow_advice().follow_advice().follow_advice()
    table.answer(3, 3, 3, 0, poll="vote").expire().answer(2, 2, 0, poll="vote").expire()
    assert table.view(HOST).console.next.type == "unqueue"
    assert table.follow_advice().follow_advice().view(0).title == "Jury vote"


def play_auction():
    table = Table(3, {"title": "Auction", "counters": [{"name": "Coins", "start": 20}]})
    table.open(
        asks="number",
        up_to_counter="Coins",
        reveal="host",
        silence={"means": "answer", "answer": 0},
    )
    table.answer(12, 15).expire().host("take", seats=[1], counter="Coins", amount=12)
    table.host("give", seats=[1], items=["Vase"]).host("say", text="Sold, at the second price.")
    return table.host("publish", poll="q").host("roll", dice=2).host("finish", places=[2, 1, 3])


def play_double_bluff_by_hand():
    table = Table(
        3, {"decks": [{"name": "Cards"}], "counters": [{"name": "Count", "public": True}]}
    )
    table.host("deal_cards", deck="Cards", each=3)
    claim = {"key": "claim", "question": "Your claim?", "asks": "text"}
    table.host("open", title="Claims", polls=[claim])
    calls = {"key": "q", "question": "True?", "options": ["Truth", "Lie"], "about_each": True}
    table.host("queue", title="Calls", polls=[calls])
    table.answer("An ace is my highest", "No spades", "A pair", poll="claim").expire()
    table.answer({"1": "Lie", "2": "Lie"}, {"0": "Truth", "2": "Lie"}).expire()
    table.host("show", seat=2, items=table.view(2).items).host(
        "give", seats=[0, 1], counter="Count"
    )
    return table.host("finish", places=[1, 1, 3])


def transcript():
    tables = [play_werewolf().follow_advice(), play_auction(), play_double_bluff_by_hand()]
    events = [event for table in tables for event in table.events]
    return [f"{event.kind}, to {event.audience}: {event.sentence}" for event in events]


def test_a_stored_game_of_version_1_plays_out_as_it_always_has():
    golden = Path(__file__).with_name("transcript.txt").read_text(encoding="utf-8")
    assert transcript() == golden.splitlines()


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"title": "Two\nlines"}, "one line"),
        ({"title": "A\ttab"}, "a tab or a control character"),
        ({"min_seats": 5, "max_seats": 4}, "fewest seats"),
        (
            {"max_seats": 3, "secrets": [{"name": "Wolf", "count": 2}]},
            "a table of 3 would be dealt 2",
        ),
        ({"secrets": [{"name": n, "count": None} for n in "AB"]}, "only one secret"),
        ({"wins_at_parity": "Wolves"}, "no secret is on the side"),
        ({"decks": [{"name": n, "cards": ["x" * 64] * 200} for n in "ABCDE"]}, "60,000 characters"),
    ],
)
def test_a_format_that_could_not_be_dealt_is_refused(options, words):
    with pytest.raises(ValidationError, match=words):
        Format.model_validate(options)
