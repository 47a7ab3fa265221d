"""Playing along: a spectator's sealed answers, how the crowd did, and each reader's score.

Nothing here changes a revision, so no page but the spectator's own is any different.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Count
from django.utils.translation import gettext as _

from accounts.models import User
from games.audience.follows import cover_table
from games.audience.models import Follow, Prediction, Score
from games.engine.phrases import Part, Phrase
from games.exceptions import Conflict, Illegal
from games.pacing import paced_transaction
from games.tables import access, faults, plugins, spectators
from games.tables.locks import lock_table
from games.tables.play_along import Answers, PlayAlong, Reveal, Solution
from games.tables.sight import VisibleTable


@dataclass(frozen=True)
class Tally:
    """How one question was answered."""

    solution: Solution
    answer: Part
    right: int
    answered: int
    own: Part | None
    is_own_right: bool


@dataclass(frozen=True)
class Outcome:
    """How one reveal's questions were answered."""

    title: Phrase
    tallies: Sequence[Tally]

    @property
    def right(self) -> int:
        return sum(each.right for each in self.tallies)

    @property
    def answered(self) -> int:
        return sum(each.answered for each in self.tallies)

    @property
    def own_right(self) -> int:
        return sum(each.is_own_right for each in self.tallies)

    @property
    def own_answered(self) -> int:
        return sum(each.own is not None for each in self.tallies)


def find_play_along(sight: VisibleTable) -> PlayAlong | None:
    table = sight.table
    ruleset = plugins.find_working(table)
    if ruleset is None or table.private or sight.view is None:
        return None
    return plugins.get_web_half(ruleset).play_along


def require_play_along(user: User, sight: VisibleTable) -> PlayAlong:
    if refusal := spectators.find_refusal(user, sight):
        raise refusal
    if along := find_play_along(sight):
        return along
    raise Conflict(_("Spectators cannot play along in this game."), "no_play_along")


def predict(user: User, table_id: str, answers: Answers) -> None:
    """Stores all of them or none. Under the table's lock, so that none can follow its reveal."""
    with faults.contain_faults(table_id, pause=False), lock_table(table_id) as locked:
        sight = access.get_visible_table(user, table_id, locked=locked)
        questions = require_play_along(user, sight).list_questions(sight)
        for key, answer in answers.items():
            if key not in questions:
                late = _("That is not open now. Look at the table as it is, and choose again.")
                raise Conflict(late, "phase_closed")
            if answer and answer not in questions[key]:
                raise Illegal(_("That is not one of the choices."), "illegal_move")
        Prediction.objects.filter(table=table_id, user=user, question__in=answers).delete()
        Prediction.objects.bulk_create(
            Prediction(table=locked.table, user=user, question=key, answer=answer, at=locked.now)
            for key, answer in answers.items()
            if answer
        )
        cover_table(locked.table)


def read_own_answers(sight: VisibleTable) -> dict[str, str]:
    if sight.spectator is None:
        return {}
    own = Prediction.objects.filter(table=sight.table, user=sight.spectator.user_id)
    return dict(own.values_list("question", "answer"))


def list_outcomes(
    sight: VisibleTable, along: PlayAlong, reveals: Sequence[Reveal], own: Answers
) -> list[Outcome]:
    """Of those reveals at which anyone played along."""
    solved = [each.key for reveal in reveals for each in reveal.solutions]
    if not solved:
        return []
    made = Prediction.objects.filter(table=sight.table, question__in=solved)
    counted = spectators.exclude_informed(made).values_list("question", "answer")
    given = defaultdict[str, Counter[str]](Counter)
    for key, answer, count in counted.annotate(count=Count("pk")):
        given[key][answer] = count

    def count_answers(solution: Solution) -> Tally:
        answers, mine = given[solution.key], own.get(solution.key)
        return Tally(
            solution,
            along.word_answer(solution.answer),
            answers[solution.answer],
            answers.total(),
            along.word_answer(mine) if mine else None,
            mine == solution.answer,
        )

    outcomes = (Outcome(each.title, [*map(count_answers, each.solutions)]) for each in reveals)
    return [outcome for outcome in outcomes if outcome.answered]


def score_readers(sight: VisibleTable) -> None:
    """For a finished game, as a visitor sees it. A repeat scores nobody twice."""
    along = find_play_along(sight)
    if along is None or not sight.table.ranked:
        return
    made = spectators.exclude_informed(Prediction.objects.filter(table=sight.table))
    readers = defaultdict[int, dict[str, str]](dict)
    for user_id, key, answer in made.values_list("user", "question", "answer"):
        readers[user_id][key] = answer
    scores = [
        Score(table=sight.table, user_id=user_id, points=round(100 * max(-1, min(score, 1))))
        for user_id, answers in readers.items()
        if (score := along.score(sight, answers)) is not None
    ]
    if scores:
        with paced_transaction():
            Score.objects.bulk_create(scores, ignore_conflicts=True)


def forget_member(user: User) -> None:
    for model in (Follow, Prediction, Score):
        model.objects.filter(user=user).delete()
