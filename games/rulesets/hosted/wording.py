"""What hosts and players wrote, as parts of a sentence. It is never the sentence's own text."""

from collections.abc import Iterable

from games.engine.cards import DECK
from games.engine.phrases import Part, Phrase, listed, phrase, shown, who
from games.rulesets.hosted.formats import Poll
from games.rulesets.hosted.state import Given


def quote(words: str) -> Phrase:
    return phrase("{words}", words=words)


def name_seats(seats: Iterable[int]) -> Part:
    return listed(map(who, seats))


def name_item(item: str) -> Part:
    return shown(item) if item in DECK else item


def name_items(items: Iterable[str]) -> Part:
    return listed(map(name_item, items))


def name_answer(poll: Poll, answer: Given) -> Part:
    if isinstance(answer, dict):
        about = sorted(answer, key=int)
        return listed(
            phrase(
                "{answer} for {player}",
                answer=name_answer(poll, answer[seat]),
                player=who(int(seat)),
            )
            for seat in about
        )
    if isinstance(answer, tuple):
        return listed(name_answer(poll, pick) for pick in answer)
    if isinstance(answer, int):
        return who(answer) if poll.asks == "player" else answer
    if poll.asks == "text":
        return phrase("“{words}”", words=answer)
    return name_item(answer) if poll.asks == "item" else answer


def list_pairs(pairs: Iterable[tuple[Part, Part]]) -> Part:
    """As "Ann: Wolf; Ben: Seer"."""
    return _join([phrase("{label}: {value}", label=label, value=value) for label, value in pairs])


def _join(parts: list[Phrase]) -> Part:
    if len(parts) == 1:
        return parts[0]
    half = len(parts) // 2
    return phrase("{first}; {last}", first=_join(parts[:half]), last=_join(parts[half:]))
