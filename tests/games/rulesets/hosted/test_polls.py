import pytest

from games.engine.events import HOST, SPECTATOR
from tests.games.rulesets.hosted.table import YES_OR_NO, Table, illegal

COINS = {"counters": [{"name": "Coins", "start": 10}]}
VOTE = {"asks": "player", "then": "most_voted_out"}


@pytest.mark.parametrize(
    ("poll", "sent", "stored", "wrong"),
    [
        (YES_OR_NO, "Yes", "Yes", ["yes", 0, ["Yes", "No"], {"1": "Yes"}, True]),
        (
            {"options": ["A", "B", "C"], "max_picks": 2},
            ["C", "A"],
            ("A", "C"),
            [["A", "A"], [*"ABC"]],
        ),
        ({"asks": "player", "among": "others"}, 4, 4, [0, 5, -1, "1", 1.0]),
        ({"asks": "player", "min_picks": 2, "max_picks": 2}, [3, 0], (0, 3), [1, [1, 1]]),
        ({"asks": "number", "min": -2, "max": 50, "up_to_counter": "Coins"}, 10, 10, [11, -3, "1"]),
        ({"asks": "item"}, "Key", "Key", ["Rope", ["Key", "Key"]]),
        ({"asks": "text"}, " {so} <b> ", "{so} <b>", [7, "", "x" * 501, "\x1b"]),
        (
            {**YES_OR_NO, "about_each": True},
            {"2": "No"},
            {"2": "No"},
            ["No", {"0": "No"}, {"2": 1}],
        ),
    ],
)
def test_each_kind_of_poll_takes_its_answers_and_no_others(poll, sent, stored, wrong):
    table = Table(format=COINS).host("give", seats=[0], items=["Key"]).open(**poll)
    for value in wrong:
        with illegal(""):
            table.reply(0, value)
    assert table.reply(0, sent).view(0).polls[0].answer == stored
    assert table.reply(0, None).view(0).polls[0].answer is None
    assert table.reply(0, sent).expire().view(SPECTATOR).closed[0].tally[0].seats == (0,)


def test_an_answer_of_nought_is_an_answer():
    table = Table().open(asks="number").answer(0)
    assert 0 not in table.game.todo
    assert table.expire().heard(SPECTATOR)[0] == "Which? 0: seat 0."


@pytest.mark.parametrize(
    ("to", "asked"),
    [
        ("in", (0, 1, 2, 3)),
        ("out", (4,)),
        ({"team": "T"}, (1,)),
        ({"secret": "S"}, (2,)),
        ([3, 4], (3, 4)),
    ],
)
def test_a_poll_is_put_to_those_it_is_meant_for(to, asked):
    table = Table().host("team", name="T", seats=[1, 4]).host("deal", secrets=["S"], seats=[2])
    table.host("out", seat=4).open(to=to, **YES_OR_NO)
    assert table.game.todo == asked
    for seat in {*range(5)} - {*asked}:
        assert table.view(seat).polls == ()
        with illegal("No such poll is open to you."):
            table.reply(seat, "Yes")


def test_a_chosen_seat_that_goes_out_before_its_queued_poll_does_not_get_it():
    poll = {"key": "q", "question": "Which?", "to": [1, 2], **YES_OR_NO}
    table = Table().host("open", title="One").host("queue", title="Two", polls=[poll])
    assert table.host("out", seat=1).expire().game.todo == (2,)


def test_putting_a_player_out_and_back_leaves_their_answer_as_it_was():
    table = Table().open(**YES_OR_NO).answer("No").host("out", seat=0)
    assert table.view(HOST).polls[0].tally == ()
    assert table.host("back", seat=0).view(0).polls[0].answer == "No"


def test_a_sealed_answer_tells_nobody_but_the_host():
    table = Table().open(**YES_OR_NO)
    before = table.view(1)
    table.answer("Yes")
    assert (table.view(1), table.game.step.told, table.game.step.clears_ready) == (before, (), ())
    assert table.view(HOST).polls[0].owing == (1, 2, 3, 4)


def test_a_public_answer_clears_the_others_ready_only_when_it_changes():
    table = Table().open(sealed=False, **YES_OR_NO).answer("Yes")
    assert table.game.step.clears_ready == (1, 2, 3, 4)
    assert table.view(SPECTATOR).watched[0].tally[0].seats == (0,)
    assert table.answer("Yes").game.step.clears_ready == ()


def test_a_teams_running_tally_reaches_the_team_alone():
    table = Table().open(sealed=False, to=[0, 1], **YES_OR_NO).answer("Yes")
    assert (table.game.step.clears_ready, table.heard(2)) == ((1,), [])
    assert table.heard(1) == ["Which? seat 0 answers: Yes."]


@pytest.mark.parametrize(
    ("reveal", "heard"),
    [
        ("answers", ["Which? Yes: 2 (seat 0 and seat 2); No: 1 (seat 1)."]),
        ("counts", ["Which? Yes: 2; No: 1."]),
        ("host", []),
    ],
)
def test_the_close_shows_what_the_poll_says(reveal, heard):
    table = Table(3).open(reveal=reveal, **YES_OR_NO).answer("Yes", "No", "Yes").expire()
    assert table.heard(SPECTATOR) == table.heard(1) == heard
    assert table.heard(HOST)[-1] == "Which? Yes: 2 (seat 0 and seat 2); No: 1 (seat 1)."


def test_the_host_can_publish_a_poll_much_later_but_only_once():
    table = Table(2).open(reveal="host", **YES_OR_NO).answer("Yes", "Yes").expire()
    for _phase in range(5):
        table.host("open", title="Talk").expire()
    assert table.view(0).closed == ()
    assert table.host("publish", poll="q", reveal="counts").heard(0) == ["Which? Yes: 2."]
    with illegal("shown that already"):
        table.host("publish", poll="q", reveal="counts")
    assert table.host("publish", poll="q").view(SPECTATOR).closed[0].tally[0].seats == (0, 1)


def test_silence_can_mean_a_stated_answer():
    table = Table(2).open(silence={"means": "answer", "answer": "No"}, **YES_OR_NO).answer("Yes")
    assert table.expire().view(1).closed[0].answer == "No"
    assert (table.game.step.met, table.game.step.missed) == ((0,), (1,))


def test_silence_can_mean_a_random_answer_which_is_recorded():
    table = Table(3).open(asks="number", max=10**6, silence={"means": "random"}).answer(1).expire()
    [draw] = table.game.state.draws
    assert draw.seats == (1, 2)
    assert draw.results == tuple(table.view(seat).closed[0].answer for seat in (1, 2))
    assert len({*draw.results}) == 2


def test_silence_fills_in_only_the_players_that_an_answer_left_out():
    table = Table(3).open(about_each=True, silence={"means": "answer", "answer": "No"}, **YES_OR_NO)
    assert 0 in table.answer({"1": "Yes"}).game.todo
    assert table.expire().view(0).closed[0].answer == {"1": "Yes", "2": "No"}


def test_silence_can_cost_a_counter_unless_the_host_closes_early():
    poll = {"silence": {"means": "counter", "counter": "Coins", "amount": 3}, **YES_OR_NO}
    table = Table(2, COINS).open(**poll).answer("Yes").expire().open(**poll).host("close")
    assert table.view(HOST).counters[0].values == (10, 7)
    assert table.game.step.missed == ()


def test_silence_puts_a_player_out_after_so_many_misses():
    table, poll = Table(2), {"silence": {"means": "out", "misses": 2}, **YES_OR_NO}
    assert table.open(**poll).answer("Yes").expire().out == []
    assert table.open(**poll).answer("Yes").expire().out == [1]


@pytest.mark.parametrize(
    ("poll", "answers", "out"),
    [
        (VOTE, (1, 2, 1), [1]),
        (VOTE, (), []),
        (VOTE, (1, 2), []),
        ({**VOTE, "tie": "all"}, (1, 2), [1, 2]),
        ({**VOTE, "then": "most_voted_stays", "among": [1, 2]}, (1, 2, 1), [2]),
        ({**YES_OR_NO, "then": "majority_out"}, ("Yes", "No", "Yes"), [0, 2]),
        ({"asks": "number", "then": "majority_out"}, (1, 9, 1), [0, 2]),
        ({**YES_OR_NO, "then": "majority_out"}, ("Yes", "No"), []),
        ({**YES_OR_NO, "then": "majority_out"}, ("Yes",) * 5, []),
    ],
)
def test_who_goes_out_by_a_poll(poll, answers, out):
    assert Table().open(**poll).answer(*answers).expire().out == out


def test_a_lot_breaks_a_tie_either_way():
    tables = [Table(secret=bytes([n]) * 32) for n in range(8)]
    outs = {tuple(each.open(**VOTE, tie="random").answer(1, 2).expire().out) for each in tables}
    assert outs == {(1,), (2,)}


def test_a_tie_for_the_host_holds_the_queue():
    table = Table().open(**VOTE, tie="host").answer(1, 2).host("queue", title="Next").expire()
    assert (table.game.phase.name, table.view(HOST).console.tied) == ("host", (1, 2))
    assert table.host("out", seat=2).follow_advice().view(0).title == "Next"


def test_a_picked_card_can_be_spent():
    table = Table(2).host("give", items=["Key", "Key"]).open(asks="item", then="spend")
    assert table.answer("Key").expire().view(0).items == ("Key",)


def test_a_poll_for_some_seats_changes_nothing_that_the_others_get():
    def watch(*polls):
        table = Table().host("open", title="Night", polls=polls).host("queue", title="Day")
        seen = [table.game.phase, table.view(0), table.heard(0)]
        step = table.expire().game.step
        return [*seen, table.game.phase, table.view(0), table.heard(0), step.met, step.missed]

    assert watch({"key": "q", "question": "Whom?", "to": [1, 2], **VOTE, "tie": "host"}) == watch()


@pytest.mark.parametrize(
    ("poll", "words"),
    [
        ({}, "give options"),
        ({"options": ["A", "A"]}, "twice"),
        ({"options": ["A\nB"]}, "one line"),
        ({"options": [*range(51)]}, "at most 50"),
        ({"asks": "text", "silence": {"means": "random"}}, "cannot be drawn"),
        ({**YES_OR_NO, "silence": {"means": "answer", "answer": "Perhaps"}}, "no answer to this"),
        ({**YES_OR_NO, "silence": {"means": "counter", "counter": "Lives"}}, "no counter called"),
        ({**YES_OR_NO, "then": "most_voted_out"}, "does not go with"),
        ({**YES_OR_NO, "to": [5]}, "from 0 to 4"),
        ({"asks": "player", "among": [5]}, "from 0 to 4"),
        ({"asks": "number", "min": 2, "max": 1}, "may not be above"),
    ],
)
def test_a_poll_that_could_not_work_is_refused(poll, words):
    with illegal(words):
        Table().open(**poll)


@pytest.mark.parametrize(
    ("poll", "first", "goods"),
    [
        ({"asks": "item"}, "Key", {"items": ["Key"]}),
        ({"asks": "number", "up_to_counter": "Coins"}, 1, {"counter": "Coins", "amount": 11}),
    ],
)
def test_half_an_answer_stands_if_nothing_is_left_to_pick_for_the_rest(poll, first, goods):
    table = Table(3, COINS).host("give", seats=[0], items=["Key"])
    table.open(**poll, about_each=True, silence={"means": "random"}).reply(0, {"1": first})
    table.host("take", seats=[0], **goods)
    is_awaited = 0 in table.game.todo
    assert (table.expire().view(0).closed[0].answer, is_awaited) == ({"1": first}, False)


def test_a_tied_player_who_goes_out_anyway_is_not_left_to_the_host():
    table = Table(3).open(**VOTE, tie="host", silence={"means": "out"}).answer(1, 2).expire()
    assert (table.out, table.view(HOST).console.tied) == ([2], (1,))
