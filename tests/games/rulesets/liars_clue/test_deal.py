from games.engine.game import Game
from games.rulesets.liars_clue.cards import FACES, NUMBERS
from tests.games.rulesets.liars_clue.table import RULES, heard


def dealt(seed):
    return Game.deal(RULES, seed.to_bytes(32), 4, {})


def test_exactly_four_play():
    assert RULES.seat_counts == (4,)


def test_the_cards_are_six_numbers_and_six_faces():
    assert " ".join(NUMBERS) == "AS 2S 3H 4S 5H 6H"
    assert " ".join(FACES) == "JC QC KC JD QD KD"


def test_each_of_the_six_hands_gets_one_card_from_each_set():
    deal = dealt(1).state.deal
    numbers, faces = zip(*deal.hands, deal.revealed, deal.hidden, strict=True)
    assert sorted(numbers) == sorted(NUMBERS)
    assert sorted(faces) == sorted(FACES)


def test_each_set_is_shuffled_by_itself():
    assert len({dealt(seed).state.deal.hidden for seed in range(300)}) == 36


def test_the_deal_announces_only_the_revealed_hand():
    game = dealt(1)
    (event,) = game.step.events
    number, face = game.state.deal.revealed
    assert {part.card for part in event.sentence.parts["hand"].parts.values()} == {number, face}
    assert heard(game)[0].startswith("The cards are dealt.")
