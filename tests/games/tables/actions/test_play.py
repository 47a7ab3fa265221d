import pytest
from django.utils import timezone

from games.clock.sweep import sweep
from games.exceptions import Conflict, Forbidden, Illegal, NotFound
from games.tables.actions import play, substitution
from games.tables.models import Occupancy
from league import hooks
from tests.dealing import LIARS_CLUE, deal, open_table, won_by
from tests.games.tables.common import HOUR, MINUTE, SECOND, closings, log, moves_made
from tests.refusals import refused


@pytest.fixture
def table(cast):
    return deal(cast[:3])


@pytest.fixture
def calling(table, clock):
    table.claim(0, 1, 2)
    table.expire(clock)
    return table


def vote(on, verdict="truth"):
    return {"type": "vote", "seat": on, "verdict": verdict}


@pytest.mark.parametrize(
    ("pace", "day"), [("official", 24 * HOUR), ("brisk", 24 * HOUR), ("live", 2 * MINUTE)]
)
def test_each_pace_has_its_phase_lengths(cast, clock, pace, day):
    table = deal(cast[:3], pace=pace)
    table.claim(0, 1, 2)
    for key, days in [("1-claim", 2), ("1-bluff", 3), ("2-exchange", 1)]:
        assert (table.key, table.table.deadline - timezone.now()) == (key, days * day)
        table.expire(clock)


def test_when_nobody_claims_only_bluff_is_skipped_and_the_exchange_lasts_its_day(table, clock):
    table.expire(clock)
    sweep()
    assert (table.key, table.table.deadline) == ("2-exchange", timezone.now() + 24 * HOUR)


def test_a_move_is_stored_and_clears_its_makers_todo_alone(table):
    table.claim(1)
    assert table.view(1).claim.card == table.view(1).hand[-1]
    assert [table.sight(seat).todo for seat in range(3)] == [True, False, True]


def test_a_move_just_before_the_deadline_stands_and_one_at_it_is_refused(table, clock):
    clock.move_to(table.table.deadline - SECOND)
    table.claim(0)
    clock.shift(SECOND)
    with refused(Conflict, "deadline_passed"):
        table.claim(1)
    assert (moves_made(table), closings(table)) == (1, [])


@pytest.mark.parametrize("moves", [[vote(1)], []])
@pytest.mark.parametrize("key", ["1-claim", "2-bluff", "", "\0"])
def test_a_stale_form_never_hits_another_phase(calling, key, moves):
    with refused(Conflict, "phase_closed"):
        play.submit_moves(calling.players[0], calling.id, key, moves)
    assert calling.view(0).votes == {}


def test_no_move_is_taken_before_the_deal_or_after_the_end(cast):
    with refused(Conflict, "not_dealt"):
        play.submit_moves(cast[0], open_table(cast[0]).id, "1-claim", [vote(1)])
    with refused(Conflict, "game_over"):
        play.submit_moves(cast[0], won_by(cast[0], cast[:4]).id, "turn-1", [{"type": "guess"}])


def test_an_outsider_cannot_move_and_does_not_learn_of_a_private_table(cast, table, outsider):
    with refused(Forbidden, "not_seated"):
        play.submit_moves(outsider, table.id, "1-claim", [vote(1)])
    for table_id in (deal(cast[:3], private=True).id, "nowhere", "\0"):
        with pytest.raises(NotFound):
            play.submit_moves(outsider, table_id, "1-claim", [vote(1)])


def test_a_refusal_names_players_in_place_of_seats(table, clock):
    table.claim(0)
    table.expire(clock)
    with pytest.raises(Illegal, match=f"{table.players[1].username} has no claim"):
        table.vote(0, on=1)


@pytest.mark.parametrize(
    "move",
    [
        None,
        "vote",
        [],
        {},
        {"type": "\ud800"},
        {"type": "\0"},
        {"type": ["vote"]},
        vote(True),
        vote(10**30),
        vote(float("nan")),
        vote(1, "\ud800"),
        vote(1) | {"\ud800": 1},
        {"type": "give", "seat": 1, "card": "\ud800"},
    ],
    ids=ascii,
)
@pytest.mark.slow
def test_a_malformed_move_is_refused_and_never_pauses_the_table(calling, move):
    with pytest.raises(Illegal):
        calling.move(0, move)
    assert (calling.table.status, moves_made(calling)) == ("running", 3)


def test_several_moves_are_all_made_or_none(calling):
    player = calling.players[0]
    with pytest.raises(Illegal):
        play.submit_moves(player, calling.id, "1-bluff", [vote(1), vote(0)])
    assert (calling.view(0).votes, moves_made(calling)) == ({}, 3)
    play.submit_moves(player, calling.id, "1-bluff", [vote(1), vote(2, "lie")], "both")
    assert calling.view(0).votes == {1: "truth", 2: "lie"}


@pytest.mark.parametrize("key", ["once", "\0\ud800" * 500], ids=["plain", "any text"])
def test_a_repeated_idempotency_key_changes_nothing(calling, key):
    calling.move(0, vote(1), idempotency_key=key)
    calling.vote(0, on=1, verdict="lie")
    calling.move(0, vote(1), idempotency_key=key)
    assert (calling.view(0).votes, moves_made(calling)) == ({1: "lie"}, 5)


def test_a_repeat_is_still_accepted_once_its_phase_and_its_seat_are_gone(calling, clock, outsider):
    player = calling.players[0]
    calling.move(0, vote(1), idempotency_key="once")
    calling.expire(clock)
    substitution.replace_player(calling.id, player, outsider)
    play.submit_moves(player, calling.id, "1-bluff", [vote(1)], "once")
    assert moves_made(calling) == 4


def test_an_idempotency_key_is_one_members_at_one_table(cast):
    for table in (deal(cast[:4], LIARS_CLUE), deal(cast[:4], LIARS_CLUE)):
        wrong = {"type": "guess", "cards": [*table.view(None).revealed]}
        for seat in range(3):
            table.move(seat, wrong, idempotency_key="same")
        assert moves_made(table) == 3


def test_a_refused_move_does_not_use_up_its_key(calling):
    with pytest.raises(Illegal):
        calling.move(0, vote(0), idempotency_key="once")
    calling.move(0, vote(1), idempotency_key="once")
    assert calling.view(0).votes == {1: "truth"}


def test_got_it_stands_whichever_phase_it_was_sent_in(cast):
    table = deal(cast[:4], LIARS_CLUE)
    right = {"type": "guess", "cards": [*table.game.view("dealer").hidden]}
    table.ask(0)
    play.submit_moves(table.players[2], table.id, "turn-1", [right])
    assert table.table.result.winners == (2,)


def test_got_it_closes_an_overdue_phase_first_and_is_then_judged(cast, clock):
    table = deal(cast[:4], LIARS_CLUE)
    clock.move_to(table.table.deadline)
    table.guess(2)
    assert closings(table) == ["turn-1"]
    assert Occupancy.objects.get(seat=0).missed == 1
    assert table.table.result.winners == (2,)


def test_got_it_comes_too_late_from_a_player_whom_the_overdue_phase_puts_out(cast, clock):
    table = deal(cast[:4], LIARS_CLUE)
    for _round in range(2):
        table.expire(clock)
        for seat in (1, 2, 3):
            table.ask(seat)
    clock.move_to(table.table.deadline)
    with pytest.raises(Illegal, match="You are out"):
        table.guess(0)
    sweep()
    assert (table.view(None).out, table.table.status) == ((0,), "running")


def test_a_sealed_guess_is_bound_to_its_phase(cast, clock):
    table = deal(cast[:4], LIARS_CLUE, options={"sealed": True})
    clock.move_to(table.table.deadline)
    with refused(Conflict, "deadline_passed"):
        table.guess(2)


def test_a_move_within_a_phase_leaves_its_deadline(cast, clock):
    table = deal(cast[:4], LIARS_CLUE)
    deadline = table.table.deadline
    clock.shift(HOUR)
    table.guess(2, right=False)
    assert (table.table.deadline, table.table.phase.playing) == (deadline, (0, 1, 3))


def test_met_and_missed_deadlines_are_counted_for_each_player(table, clock):
    table.claim(0, 2)
    table.expire(clock)
    counts = Occupancy.objects.order_by("seat").values_list("met", "missed")
    assert [*counts] == [(1, 0), (0, 1), (1, 0)]


@pytest.mark.breaks_a_plugin
def test_a_step_is_stored_whole_or_not_at_all(cast, monkeypatch):
    table = deal(cast[:4], LIARS_CLUE)
    state, before = table.game.state, log(table)
    monkeypatch.setattr(hooks, "ended", lambda *_args: 1 / 0)
    with pytest.raises(Conflict, match="nothing was changed"):
        table.guess(1)
    assert (table.game.state, moves_made(table), table.table.result) == (state, 0, None)
    assert log(table) == [*before, *log(table, "paused")]
