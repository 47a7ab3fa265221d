from tests.games.rulesets.liars_clue.table import DEAL, RIGHT, WRONG, ask, guess, table


def test_a_seat_sees_its_own_hand_and_the_revealed_hand():
    view = table().view(1).as_json()
    assert {key: value for key, value in view.items() if value is not None} == {
        "seat": 1,
        "hand": ["4S", "QD"],
        "revealed": ["2S", "QC"],
        "turn": 0,
        "out": [],
        "guessed_wrong": [],
        "questions": [],
        "questions_left": 200,
        "missed_in_a_row": 0,
        "phase": "turn",
        "sealed": False,
    }


def test_a_spectator_has_no_hand_and_sees_none():
    view = guess(table(), 1, WRONG).view("spectator").as_json()
    assert [view[key] for key in ("seat", "hand", "hands", "hidden", "guesses")] == [None] * 5


def test_a_dealer_sees_all_hands_and_guesses():
    view = guess(table(), 1, WRONG).view("dealer")
    assert (view.hand, view.hands, view.hidden) == (None, DEAL.hands, DEAL.hidden)
    assert view.guesses[0].cards == ("6H", "KD")


def test_a_dealer_sees_the_sealed_moves():
    pending = guess(ask(table(sealed=True), of=3), 2, RIGHT).view("dealer").pending
    assert (pending.question.seat, pending.guesses) == (3, (None, None, ("5H", "KD"), None))


def test_a_finished_game_has_no_turn_and_no_phase():
    view = guess(table(), 1, RIGHT).view(0)
    assert (view.turn, view.phase) == (None, None)
