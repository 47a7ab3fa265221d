from io import StringIO

import pytest
from django.core.management import call_command
from django.db import connection

from games.bots import turns
from games.bots.turns import play_bots, play_turn
from games.rulesets.double_bluff.moves import Vote
from games.rulesets.liars_clue.moves import Guess
from games.rulesets.liars_clue.random_play import pick_random_ask
from games.tables import revisions
from games.tables.actions import bots
from games.tables.faults import RETRIES
from games.tables.timing import pauses
from tests.dealing import LIARS_CLUE
from tests.games.bots.common import bot_seats, bots_that, is_bot, movers, practise, with_bots
from tests.games.tables.common import HAND_IN_AN_ERROR, all_that_shows, closings


def ask(view, random):
    return pick_random_ask(view.seat, random)


def test_the_sweep_command_plays_bots_until_only_people_are_awaited(cast):
    table = with_bots(cast[:2], 2, pace="brisk")
    call_command("sweep", stdout=StringIO())
    assert sorted({*movers(table)}) == bot_seats(table)
    sights = [table.sight(seat) for seat in range(4)]
    assert [(each.ready, each.todo) for each in sights] == [
        (is_bot(player), not is_bot(player)) for player in table.players
    ]


def test_an_idle_tick_is_one_query(cast, django_assert_num_queries):
    for person in cast[:2]:
        with_bots([person], 2)
    play_bots()
    with django_assert_num_queries(1):
        play_bots()


def test_a_bot_thinks_outside_the_lock_and_on_its_own_view(cast):
    table, seen = with_bots(cast[:1], 2), []
    depth, views = len(connection.atomic_blocks), [table.view(seat) for seat in bot_seats(table)]
    with bots_that(lambda view, _random: seen.append((view, len(connection.atomic_blocks)))):
        play_bots()
    assert seen == [(view, depth) for view in views]


def test_a_bots_secret_move_and_ready_show_to_nobody(cast):
    table = with_bots(cast[:2], 2, pace="brisk")

    def shown():
        sights = [table.sight(seat) for seat in (table.players.index(cast[0]), None)]
        return [(all_that_shows(sight), revisions.make_token(sight)) for sight in sights]

    before = shown()
    play_bots()
    assert movers(table)
    assert shown() == before


def test_of_two_workers_with_one_view_only_one_acts(cast):
    table = with_bots(cast[:1], 2)

    def overtaken(view, random):
        with bots_that():
            play_turn(table.id)
        return table.table.ruleset.random_move(view, random)

    with bots_that(overtaken):
        play_turn(table.id)
    assert movers(table) == bot_seats(table)[:1]


@pytest.mark.parametrize("meanwhile", ["closed", "overdue", "paused"])
def test_a_move_that_was_thought_out_too_late_is_dropped(cast, clock, meanwhile):
    table = with_bots(cast[:2], 1)
    happen = {
        "closed": lambda: table.expire(clock),
        "overdue": lambda: clock.move_to(table.table.deadline),
        "paused": lambda: pauses.pause_table(table.id),
    }

    def slowly(view, random):
        happen[meanwhile]()
        return table.table.ruleset.random_move(view, random)

    with bots_that(slowly):
        play_turn(table.id)
    assert (movers(table), table.table.fault) == ([], "")


def fail(_view, _random):
    raise RuntimeError(HAND_IN_AN_ERROR)


@pytest.mark.breaks_a_plugin
@pytest.mark.parametrize(
    ("move", "fault"),
    [(fail, "RuntimeError"), (lambda *_: Vote(seat=0, verdict="lie"), "IllegalMove")],
)
def test_a_faulty_bot_backs_off_and_then_pauses_its_table_alone(cast, clock, caplog, move, fault):
    table, other = practise(cast[0]), with_bots(cast[1:3], 2, LIARS_CLUE)
    with bots_that(lambda view, random: (ask if hasattr(view, "turn") else move)(view, random)):
        for wait in RETRIES:
            play_bots()
            assert table.table.status == "running"
            clock.shift(wait)
        play_bots()
    assert (table.table.status, table.table.fault) == ("paused", fault)
    assert other.table.status == "running"
    assert HAND_IN_AN_ERROR not in caplog.text
    pauses.resume_table(table.id)
    with bots_that():
        play_bots()
    assert (sorted({*movers(table)}), table.table.deadline) == (bot_seats(table), None)


@pytest.mark.breaks_a_plugin
def test_a_bot_that_is_never_done_is_a_fault(cast, monkeypatch):
    monkeypatch.setattr(bots, "MAX_MOVES_IN_A_PHASE", 3)
    table = with_bots(cast[:2], 1)
    with bots_that(interjection=table.table.ruleset.random_move):
        play_bots()
    assert (len(movers(table)), table.table.fault) == (3, "EndlessBot")


def at_own_turn(person):
    table = practise(person, LIARS_CLUE)
    with bots_that(ask):
        play_bots()
    return table, table.players.index(person)


def test_with_a_person_in_a_bot_interjects_only_at_its_turn_or_after_its_own_move(cast):
    (table, own), offered = at_own_turn(cast[0]), []
    table.ask(own)
    with bots_that(ask, lambda view, _random: offered.append((view.seat - own) % 4)):
        play_bots()
    assert offered == [1, 1, 2, 2, 3, 3]


def test_once_the_person_is_out_guesses_go_leftwards_from_the_last_mover(cast):
    table, own = at_own_turn(cast[0])
    table.guess(own, right=False)
    right, before = Guess(type="guess", cards=table.game.view("dealer").hidden), movers(table)
    with bots_that(ask, lambda view, _random: None if view.seat == view.turn else right):
        play_bots()
    assert movers(table) == [*before, (own + 2) % 4]
    assert table.table.result.winners == ((own + 2) % 4,)


def test_where_guesses_are_sealed_any_bot_may_enter_one_before_it_is_ready(cast):
    table, offered = with_bots(cast[:1], 3, LIARS_CLUE, options={"sealed": True}), set()
    with bots_that(ask, lambda view, _random: offered.add(view.seat)):
        play_bots()
    assert sorted(offered) == bot_seats(table)


def test_in_practice_a_bot_that_passes_does_not_hold_up_a_phase_without_ready(cast):
    table, own = at_own_turn(cast[0])
    table.ask(own)
    with bots_that(lambda _view, _random: None):
        play_bots()
    assert (len(closings(table)), table.sight(own).todo) == (3, True)


def test_in_practice_each_bot_waits_before_it_ends_a_turn(cast, clock, monkeypatch, practice_wait):
    table, own = at_own_turn(cast[0])
    monkeypatch.setattr(bots, "PRACTICE_WAIT", practice_wait)
    table.ask(own)
    before, moved = len(movers(table)), []
    with bots_that(ask):
        for _tick in range(7):
            play_bots()
            moved.append(len(movers(table)) - before)
            clock.shift(practice_wait / 2)
    assert moved == [0, 0, 1, 1, 2, 2, 3]


def test_no_bot_waits_among_people_or_where_ready_ends_a_phase(cast, monkeypatch, practice_wait):
    monkeypatch.setattr(bots, "PRACTICE_WAIT", practice_wait)
    secret, among_people = practise(cast[0]), with_bots(cast[1:3], 2, LIARS_CLUE)
    while not is_bot(among_people.players[turn := among_people.game.state.turn]):
        among_people.ask(turn)
    play_bots()
    assert movers(secret)
    assert turn in movers(among_people)


def test_a_members_many_games_get_no_more_turns_than_anothers_one(cast, monkeypatch):
    many, one = [practise(cast[0]).id for _ in range(3)], practise(cast[1]).id
    played = []
    monkeypatch.setattr(turns, "play_turn", lambda table: (played.append(table), play_turn(table)))
    with bots_that():
        play_bots()
    assert played[1:6:2] == [one] * 3
    assert sorted(played[0:6:2]) == sorted(many)
