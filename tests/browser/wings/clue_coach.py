"""The Liar's Clue coach, after a game and during practice."""

from games.bots.turns import play_turn
from games.rulesets.liars_clue import LiarsClue
from games.tables.actions import practice
from tests.browser.tour import Stop, play_until
from tests.conftest import member
from tests.dealing import LIARS_CLUE, Dealt, deal


def stops(cast, awkward, dealer):
    players = [member(name) for name in ("Petra", "Quentin Longname-Smythe", "Raj", "Sol")]
    pupil = players[0]
    over = play_until(deal(players, LIARS_CLUE), "turn-14")
    over.guess(over.players.index(pupil))
    yield Stop("clue-coach", pupil, f"{over.url}coach/?step=12")
    practising = Dealt(practice.begin_practice(pupil, LiarsClue()).pk)
    for _bot in range(practising.players.index(pupil)):
        play_turn(practising.id)
    yield Stop("clue-coach-in-practice", pupil, f"{practising.url}coach/")
