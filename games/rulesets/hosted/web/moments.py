"""A poll's reveal, a secret, and someone going out. Each is read from its event alone."""

from collections.abc import Iterator

from games.engine.phrases import Part, Phrase, Who, phrase
from games.rulesets.hosted.formats import Format
from games.tables.moments import Beat, Line, Mark, Moment
from games.tables.sight import VisibleEvent, VisibleTable

KINDS = ("reveal", "secret", "learned", "out", "shown")
MAX_BEATS = 6
MAX_MARK_LENGTH = 12


def describe_moment(sight: VisibleTable, event: VisibleEvent) -> Moment | None:
    sentence, seats = event.sentence, [*event.sentence.seats()]
    if sight.is_host:  # They have watched the answers come in, and have work to do.
        return None
    if event.kind == "reveal":
        return _describe_reveal(sentence)
    if event.kind == "secret":
        secret = Format.model_validate(sight.table.options).find_secret(
            str(sentence.parts["secret"])
        )
        beat = Beat(phrase("Your secret"), sight.seat, verdict=secret.name)
        lines = [Line(secret.about)] if secret.about else []
        return Moment(phrase("The deal"), [beat], sentence, lines=lines)
    if event.kind == "learned":
        other = sentence.parts["other"]
        assert isinstance(other, Who)
        beat = Beat(seat=other.seat, verdict=sentence.parts["seen"])
        return Moment(phrase("What you learn"), [beat], sentence)
    if event.kind == "shown":
        return Moment(phrase("Shown"), [Beat(sentence, seats[0])])
    marks = [Mark(seats, phrase("Out"), "bad")]
    return Moment(phrase("Going out"), [Beat(sentence, marks=marks, tone="bad")])


def _describe_reveal(sentence: Phrase) -> Moment | None:
    pairs, question = [*_list_pairs(sentence)], sentence.parts["question"]
    if not pairs:
        return None
    beats = []
    for pair in reversed(pairs[:MAX_BEATS]):  # The commonest answer comes last.
        label, value = pair.parts["label"], pair.parts["value"]
        pickers = [*value.seats()] if isinstance(value, Phrase) else []
        count = value.parts["count"] if isinstance(value, Phrase) else value
        is_short = len(str(label)) <= MAX_MARK_LENGTH or isinstance(label, Who)
        beats.append(
            Beat(
                question,
                label.seat if isinstance(label, Who) else None,
                marks=[Mark(pickers, label if is_short else "✓")] if pickers else [],
                verdict=phrase("{label}: {value}", label=label, value=count),
            )
        )
    return Moment(phrase("The answers"), beats, question, lines=[*map(Line, pairs)])


def _list_pairs(part: Part) -> Iterator[Phrase]:
    """The lines of a tally, as `wording.list_pairs` joined them."""
    if isinstance(part, Phrase) and "label" in part.parts:
        yield part
    elif isinstance(part, Phrase):
        # By name, since PostgreSQL does not keep the order of a stored sentence's parts.
        for name in ("tally", "first", "last"):
            yield from _list_pairs(part.parts.get(name, ""))
