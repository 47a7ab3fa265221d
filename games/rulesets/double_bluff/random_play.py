"""Legal moves, made without thought."""

from random import Random

from games.rulesets.double_bluff.claims import is_true, kinds_for
from games.rulesets.double_bluff.hands import Cards, without
from games.rulesets.double_bluff.moves import Claim, Give, Move, Verdict, Vote
from games.rulesets.double_bluff.view import View

VERDICTS: tuple[Verdict, ...] = ("truth", "lie")


def random_move(view: View, random: Random) -> Move | None:
    """Something that is still to do, or else a change of mind."""
    if view.phase is None or not view.hand:
        return None
    if view.phase == "bluff":
        polls = [seat for seat in view.polls if seat not in view.votes] or view.polls
        return Vote(seat=random.choice(polls), verdict=random.choice(VERDICTS)) if polls else None
    waiting = [seat for seat in view.choose if seat not in view.picks]
    free = without(view.hand, view.picks.values())
    if waiting and free:
        return Give(seat=random.choice(waiting), card=random.choice(free))
    return random_claim(view.hand, random)


def random_claim(hand: Cards, random: Random) -> Claim:
    """A position drawn blindly would nearly always be a lie, so half are the true one."""
    card = random.choice(hand)
    kind = random.choice(kinds_for(card))
    if kind == "only_of_suit":
        return Claim(card=card, kind=kind)
    claims = [Claim(card=card, kind=kind, position=place + 1) for place in range(len(hand))]
    honest = [claim for claim in claims if is_true(claim, hand)]
    return random.choice(random.choice([honest, claims]))
