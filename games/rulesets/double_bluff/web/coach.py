"""The coach's review, put into words."""

from games.engine.phrases import Phrase, ngettext, phrase
from games.rulesets.double_bluff.ai.coach import Poll, Review

MAX_UNFOLDED = 20
"""With more polls than this, only one round is shown unfolded."""


def build_context(review: Review, *, is_over: bool) -> dict[str, object]:
    lessons = review.lessons if is_over else review.lessons[::-1]
    return {
        "summary": summarise(review),
        "lessons": [(lesson, [_build_row(poll) for poll in lesson.polls]) for lesson in lessons],
        "unfolded": sum(len(lesson.polls) for lesson in lessons) <= MAX_UNFOLDED,
    }


def summarise(review: Review) -> list[Phrase]:
    said = []
    if bold := review.against_the_odds:
        said.append(
            ngettext(
                "You went against the odds on {count} call, and won {won}.",
                "You went against the odds on {count} calls, and won {won}.",
                len(bold),
                won=sum(poll.is_right for poll in bold),
            )
        )
    elif review.unanswered < len(review.settled):
        said.append(phrase("You never went against the odds."))
    if review.toss_ups:
        said.append(
            ngettext(
                "{count} claim was a toss-up, so your own call counts in both figures.",
                "{count} claims were toss-ups, so your own calls count in both figures.",
                review.toss_ups,
            )
        )
    if review.unanswered:
        said.append(
            ngettext(
                "You left {count} claim uncalled, which always costs a card.",
                "You left {count} claims uncalled, which always costs a card.",
                review.unanswered,
            )
        )
    return said


def format_percent(chance: float) -> Phrase:
    """Never 0 or 100, since the odds rest on assumptions."""
    if chance < 0.01:
        return phrase("under 1%")
    return phrase("over 99%") if chance > 0.99 else phrase("{number}%", number=round(100 * chance))


def word_remark(poll: Poll) -> Phrase:
    if poll.advice is None:
        return phrase("A toss-up: either call is sound.")
    if poll.true is None or poll.called is None:
        return (
            phrase("The odds say truth.") if poll.advice == "truth" else phrase("The odds say lie.")
        )
    if poll.is_against_the_odds:
        return (
            phrase("Against the odds, but it paid.")
            if poll.is_right
            else phrase("Against the odds.")
        )
    return phrase("A sound call.") if poll.is_right else phrase("A sound call, and bad luck.")


def _build_row(poll: Poll) -> dict[str, object]:
    return {
        "poll": poll,
        "chance": format_percent(poll.chance),
        "fit": format_percent(poll.fit),
        "width": round(100 * poll.chance),
        "remark": word_remark(poll),
    }
