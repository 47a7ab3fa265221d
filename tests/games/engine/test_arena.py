import pytest

from games.engine.arena import estimate_mean, estimate_share, measure_win_share, play_match
from games.engine.bots import Bot
from games.engine.requirements import Nonconforming
from tests.games.engine.toy import Bid, Toy

TOY = Toy()


@pytest.mark.parametrize(
    ("won", "games", "low", "high"),
    [(50, 100, 0.4038, 0.5962), (10, 10, 0.7225, 1), (0, 20, 0, 0.1611)],
)
def test_a_share_has_wilsons_interval(won, games, low, high):
    estimate = estimate_share([1] * won + [0] * (games - won))
    assert estimate == pytest.approx((won / games, low, high), abs=1e-4)


def test_a_count_reaches_about_two_standard_errors_each_way():
    assert estimate_mean([6, 8, 6, 8]) == pytest.approx((7, 5.8684, 8.1316), abs=1e-4)


RANDOM = TOY.all_bots["random"]


class Diarist(Bot):
    """Bids 1, and writes down each time that it is asked."""

    def __init__(self, diary, interjects=False):
        self.diary, self.interjects = diary, interjects

    def move(self, view, random):
        self.diary.append(("move", view.seat, view.digit))
        return Bid(type="bid", seat=view.seat, amount=1)

    def interjection(self, view, random):
        self.diary.append(("interjection", view.seat, view.digit))


class Idler(Bot):
    def move(self, view, random):
        return None


class Heckler(Idler):
    interjects = True

    def interjection(self, view, random):
        return Bid(type="bid", seat=view.seat, amount=1)


class Drawn(Toy):
    def result(self, state):
        return (result := super().result(state)) and result.but(winners=(0, 1))


def test_the_deal_depends_on_the_seed_and_not_on_the_bots():
    def digits(bot, seed):
        return play_match(TOY, [bot] * 3, seed).state.digits

    assert digits(RANDOM, "a") == digits(Idler(), "a") != digits(RANDOM, "b")


def test_each_bot_gets_its_own_view_and_only_while_it_is_awaited():
    diary = []
    game = play_match(TOY, [Diarist(diary), Idler(), Diarist(diary)], "a")
    digits = game.state.digits
    assert diary == [("move", 0, digits[0]), ("move", 2, digits[2])] * 3


def test_the_last_mover_may_interject_first_and_then_those_to_the_left():
    diary = []
    play_match(TOY, [Diarist(diary, interjects=True)] * 3, "a")
    after_seat_one = [entry[:2] for entry in diary[7:12]]
    assert after_seat_one == [("move", 1), *(("interjection", s) for s in (1, 2, 0)), ("move", 2)]


def test_a_bot_that_never_stops_is_named_as_a_fault():
    with pytest.raises(Nonconforming, match="bots still play"):
        play_match(TOY, [Heckler(), RANDOM], "a")


def test_the_measured_bot_takes_each_seat_in_turn_and_tied_winners_share():
    shares = [
        measure_win_share(Drawn(), RANDOM, RANDOM, 3, seed=1, number=number) for number in range(4)
    ]
    assert shares == [0.5, 0.5, 0, 0.5]
