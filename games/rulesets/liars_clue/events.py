"""What the table is told, and what each player is told alone."""

from games.engine.events import YOU_ARE_OUT, YOU_MISSED, Event, announce, whisper
from games.engine.phrases import Phrase, listed, ngettext, phrase, shown, who
from games.rulesets.liars_clue.cards import Hand
from games.rulesets.liars_clue.state import MAX_QUESTIONS, MISSES_TO_BE_OUT, Answered, Judged, State
from games.rulesets.liars_clue.wording import spell_out, word_answered


def announce_deal(revealed: Hand) -> Event:
    sentence = phrase(
        "The cards are dealt. The revealed hand is {hand}.", hand=_word_hand(revealed)
    )
    return announce("deal", sentence)


def announce_answer(entry: Answered, version: int) -> Event:
    # A record holds the cards that each sentence names, so a game keeps its version's wording.
    words = spell_out(entry.question) if version < 3 else word_answered(entry)
    sentence = phrase(
        "{asker} asked {answerer}: “{question}” The answer is {answer}.",
        asker=who(entry.asker),
        answerer=who(entry.seat),
        question=words,
        answer=phrase("yes") if entry.answer else phrase("no"),
    )
    return announce("answer", sentence)


def announce_guess(guess: Judged) -> tuple[Event, ...]:
    player, hand = who(guess.seat), _word_hand(guess.cards)
    if guess.right:
        sentence = phrase("{player} called “Got it!” and is right.", player=player)
        return (announce("right-guess", sentence),)
    return (
        announce("wrong-guess", phrase("{player} guessed wrong and is out.", player=player)),
        whisper(guess.seat, "own-guess", phrase("The wrong guess was {hand}.", hand=hand)),
    )


def announce_miss(seat: int) -> Event:
    return announce("missed", phrase("{player} missed their turn.", player=who(seat)))


def announce_lone_guess(seat: int) -> Event:
    return announce("missed", phrase("{player} guessed in place of a question.", player=who(seat)))


def whisper_miss(seat: int, turn: int, misses_left: int) -> Event:
    """`misses_left` is 0 if the game is over."""
    sentence = phrase("You missed turn {turn}, and lost its question.", turn=turn)
    if misses_left:
        sentence = ngettext(
            "{missed} Miss {count} more turn in a row, and you are out.",
            "{missed} Miss {count} more turns in a row, and you are out.",
            misses_left,
            missed=sentence,
        )
    return whisper(seat, YOU_MISSED, sentence)


def whisper_out_for_silence(seat: int) -> Event:
    sentence = phrase("You are out: you missed {misses} turns in a row.", misses=MISSES_TO_BE_OUT)
    return whisper(seat, YOU_ARE_OUT, sentence)


def whisper_wrong_guess(seat: int) -> Event:
    return whisper(seat, YOU_ARE_OUT, phrase("You are out: your guess was wrong."))


def announce_out_for_silence(seat: int) -> Event:
    sentence = phrase(
        "{player} has missed {misses} turns in a row and is out.",
        player=who(seat),
        misses=MISSES_TO_BE_OUT,
    )
    return announce("out", sentence)


def announce_last_guesses() -> Event:
    sentence = phrase(
        "All {most} questions have been asked. Anyone still in has one last chance to guess.",
        most=MAX_QUESTIONS,
    )
    return announce("last-guesses", sentence)


def announce_end(state: State) -> tuple[Event, ...]:
    hands = [
        phrase("{player} held {hand}.", player=who(seat), hand=_word_hand(hand))
        for seat, hand in enumerate(state.deal.hands)
    ]
    guesses = [
        phrase("{player} guessed {hand}.", player=who(guess.seat), hand=_word_hand(guess.cards))
        for guess in state.guesses
    ]
    return (
        *(announce("hand", sentence) for sentence in hands),
        *(announce("guess", sentence) for sentence in guesses),
        announce("end", _word_verdict(state)),
    )


def _word_verdict(state: State) -> Phrase:
    hand = _word_hand(state.deal.hidden)
    if not state.winners:
        return phrase("Nobody wins. The hidden hand was {hand}.", hand=hand)
    names = listed(who(seat) for seat in state.winners)
    if len(state.winners) == 1:
        return phrase("{player} wins. The hidden hand was {hand}.", player=names, hand=hand)
    return phrase("{players} share the win. The hidden hand was {hand}.", players=names, hand=hand)


def _word_hand(hand: Hand) -> Phrase:
    number, face = hand
    return phrase("{number} and {face}", number=shown(number), face=shown(face))
