import hashlib
from collections import Counter

from games.engine.chance import SPAN, Chance

SECRET = bytes(range(32))
CHANCE = Chance(SECRET, "deal")


def draws(stream, count=3):
    return [stream.below(SPAN) for _draw in range(count)]


def hmac_by_hand(message):
    """RFC 2104, without the module that the engine uses."""
    key = SECRET.ljust(64, b"\0")
    inner = hashlib.sha256(bytes(byte ^ 0x36 for byte in key) + message).digest()
    return hashlib.sha256(bytes(byte ^ 0x5C for byte in key) + inner).digest()


def test_a_stream_is_the_hmac_of_the_phase_the_purpose_and_a_counter():
    blocks = [hmac_by_hand(b"deal\0cards\0" + bytes(7) + bytes([n])) for n in range(3)]
    assert draws(CHANCE("cards")) == [int.from_bytes(block[:8], "big") for block in blocks]


def test_the_draws_and_the_shuffle_never_change():
    assert CHANCE("cards").below(SPAN) == 0xE0220431131B070C
    assert CHANCE("cards").shuffled(range(10)) == [1, 9, 0, 3, 5, 7, 8, 4, 2, 6]


def test_one_purpose_cannot_be_rerolled():
    assert draws(CHANCE("cards")) == draws(CHANCE("cards"))


def test_each_secret_phase_and_purpose_has_draws_of_its_own():
    streams = [
        CHANCE("cards"),
        CHANCE("tie"),
        Chance(SECRET, "turn-1")("cards"),
        Chance(SECRET, "dealc")("ards"),
        Chance(bytes(32), "deal")("cards"),
    ]
    assert len({number for stream in streams for number in draws(stream)}) == 15


def test_every_order_of_a_shuffle_is_as_likely():
    stream = CHANCE("cards")
    orders = Counter(tuple(stream.shuffled("abc")) for _shuffle in range(6000))
    assert len(orders) == 6
    # Chi-squared with five degrees of freedom, at one in a thousand.
    assert sum((seen - 1000) ** 2 / 1000 for seen in orders.values()) < 20.5


def test_a_bound_that_does_not_divide_the_span_favours_no_result():
    stream, quarter = CHANCE("cards"), SPAN // 4
    low = sum(stream.below(3 * quarter) < quarter for _draw in range(3000))
    # A bare remainder would give 1500.
    assert 900 < low < 1100


def test_a_pick_can_be_any_item():
    stream = CHANCE("tie")
    assert {stream.pick("abc") for _pick in range(50)} == {*"abc"}
