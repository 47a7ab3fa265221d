"""What the table is told."""

from games.engine.events import YOU_ARE_OUT, YOU_MISSED, Event, announce, whisper
from games.engine.phrases import Phrase, _, listed, ngettext, shown, who
from games.rulesets.liars_clue.cards import Hand
from games.rulesets.liars_clue.state import (
    MISSES_TO_BE_OUT,
    MOST_QUESTIONS,
    Answered,
    Judged,
    State,
)
from games.rulesets.liars_clue.wording import wording


def dealt(revealed: Hand) -> Event:
    sentence = _("The cards are dealt. The revealed hand is {hand}.", hand=_both(revealed))
    return announce("deal", sentence)


def answered(entry: Answered) -> Event:
    sentence = _(
        "{asker} asked {answerer}: “{question}” The answer is {answer}.",
        asker=who(entry.asker),
        answerer=who(entry.seat),
        question=wording(entry.question),
        answer=_("yes") if entry.answer else _("no"),
    )
    return announce("answer", sentence)


def guessed(guess: Judged) -> tuple[Event, ...]:
    player, hand = who(guess.seat), _both(guess.cards)
    if guess.right:
        sentence = _("{player} called “Got it!” and is right.", player=player)
        return (announce("right-guess", sentence),)
    return (
        announce("wrong-guess", _("{player} guessed wrong and is out.", player=player)),
        whisper(guess.seat, "own-guess", _("The wrong guess was {hand}.", hand=hand)),
    )


def missed(seat: int) -> Event:
    return announce("missed", _("{player} missed their turn.", player=who(seat)))


def asked_nothing(seat: int) -> Event:
    return announce("missed", _("{player} guessed in place of a question.", player=who(seat)))


def you_missed(seat: int, turn: int, misses_left: int) -> Event:
    """`misses_left` is 0 if the game is over."""
    sentence = _("You missed turn {turn}, and lost its question.", turn=turn)
    if misses_left:
        sentence = ngettext(
            "{missed} Miss {count} more turn in a row, and you are out.",
            "{missed} Miss {count} more turns in a row, and you are out.",
            misses_left,
            missed=sentence,
        )
    return whisper(seat, YOU_MISSED, sentence)


def you_are_out_for_silence(seat: int) -> Event:
    sentence = _("You are out: you missed {misses} turns in a row.", misses=MISSES_TO_BE_OUT)
    return whisper(seat, YOU_ARE_OUT, sentence)


def you_are_out_for_guessing(seat: int) -> Event:
    return whisper(seat, YOU_ARE_OUT, _("You are out: your guess was wrong."))


def out_for_silence(seat: int) -> Event:
    sentence = _(
        "{player} has missed {misses} turns in a row and is out.",
        player=who(seat),
        misses=MISSES_TO_BE_OUT,
    )
    return announce("out", sentence)


def last_guesses() -> Event:
    sentence = _(
        "All {most} questions have been asked. Anyone still in has one last chance to guess.",
        most=MOST_QUESTIONS,
    )
    return announce("last-guesses", sentence)


def ended(state: State) -> tuple[Event, ...]:
    hands = [
        _("{player} held {hand}.", player=who(seat), hand=_both(hand))
        for seat, hand in enumerate(state.deal.hands)
    ]
    guesses = [
        _("{player} guessed {hand}.", player=who(guess.seat), hand=_both(guess.cards))
        for guess in state.guesses
    ]
    return (
        *(announce("hand", sentence) for sentence in hands),
        *(announce("guess", sentence) for sentence in guesses),
        announce("end", _verdict(state)),
    )


def _verdict(state: State) -> Phrase:
    hand = _both(state.deal.hidden)
    if not state.winners:
        return _("Nobody wins. The hidden hand was {hand}.", hand=hand)
    names = listed(who(seat) for seat in state.winners)
    if len(state.winners) == 1:
        return _("{player} wins. The hidden hand was {hand}.", player=names, hand=hand)
    return _("{players} share the win. The hidden hand was {hand}.", players=names, hand=hand)


def _both(hand: Hand) -> Phrase:
    number, face = hand
    return _("{number} and {face}", number=shown(number), face=shown(face))
