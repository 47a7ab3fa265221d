"""Work that is too long for one transaction, and is all or nothing all the same.

An action plans with no lock held. One transaction then checks the plan, and stores its steps.
Before that commit nothing has happened. After it, everything will: each step is deleted in the
transaction that does it, and any process can do the next. So a step must never refuse.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import wraps
from importlib import import_module
from math import inf
from time import monotonic
from types import ModuleType
from typing import Any, ParamSpec, TypeVar

from django.conf import settings
from django.db.models import F, QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from games.engine.phrases import Phrase
from games.exceptions import Conflict
from games.locking import Lock, lock_rows, queue_transaction
from games.moderation.models import Step, Work
from games.pacing import paced_transaction

# What one transaction may do. Writing a row of the ledger costs 1, and a step takes about 0.1 s.
STEP_COST = 250
MAX_PLANS = 5

Arguments = ParamSpec("Arguments")
Answer = TypeVar("Answer")
Call = tuple[str, list[Any], dict[str, Any]]
"""A function in `settings.WORK_STEPS`, the items that it is given, and its other arguments."""


class Outdated(Exception):
    """Something that a plan relied on has changed."""


class Draft:
    """Work that has not begun. Make it before reading what the plan relies on."""

    def __init__(self, lane: str, dealer: User | None) -> None:
        latest = Work.objects.filter(lane=lane).first() or Work()
        if latest.is_under_way:
            busy = _("Earlier work is under way, as the desk shows. Try again when it is done.")
            raise Conflict(busy, "work_under_way")
        self.lane, self.dealer, self.serial = lane, dealer, latest.serial
        self.steps: list[list[Call]] = [[]]
        self.room = STEP_COST

    def add(
        self, function: Callable[..., object], items: Sequence[Any], cost: int = 1, **named: Any
    ) -> None:
        """Has `function(work, some_items, **named)` called until it has had every item.

        `cost` is that of one item. The items and the named arguments are stored as JSON.
        """
        start = 0
        while start < len(items):
            if self.room < cost and self.room < STEP_COST:
                self.end_step()
            some = [*items[start : start + max(self.room // cost, 1)]]
            self.steps[-1].append((function.__name__, some, named))
            self.room -= cost * len(some)
            start += len(some)

    def end_step(self) -> None:
        """What is added next has a new transaction."""
        self.steps.append([])
        self.room = STEP_COST

    @contextmanager
    def begin(self, title: Phrase) -> Iterator[Work]:
        """The transaction that decides. It ends with the first step, which is all of small work."""
        _load_functions()
        with queue_transaction():
            work = lock_lane(self.lane)
            if work.serial != self.serial:
                raise Outdated
            yield work
            first, *rest = self.steps
            work.serial, work.dealer, work.stored_title = (
                self.serial + 1,
                self.dealer,
                title.as_json(),
            )
            work.done, work.steps, work.changed = 0, len(self.steps), 0
            _do_step(work, first)
            Step.objects.bulk_create(Step(work=work, calls=calls) for calls in rest)


def replanning(action: Callable[Arguments, Answer]) -> Callable[Arguments, Answer]:
    """Runs an action again if its plan is `Outdated`."""

    @wraps(action)
    def run(*arguments: Arguments.args, **named: Arguments.kwargs) -> Answer:
        for _plan in range(MAX_PLANS):
            try:
                return action(*arguments, **named)
            except Outdated:
                continue
        raise Conflict(_("The league kept changing, so nothing was done. Try again."), "outdated")

    return run


def lock_lane(lane: str) -> Work:
    return lock_rows(Lock.WORK, Work.objects.all()).get_or_create(lane=lane)[0]


def list_under_way() -> QuerySet[Work]:
    return Work.objects.filter(done__lt=F("steps")).order_by("lane")


def is_under_way(lane: str) -> bool:
    return list_under_way().filter(lane=lane).exists()


def advance_work(
    lane: str, seconds: float = inf, report: Callable[[Work], object] = lambda _work: None
) -> None:
    """Does the lane's steps until none is left, or the time is up. Others may do some too."""
    until, goes_on = monotonic() + seconds, is_under_way(lane)
    _load_functions()
    while goes_on:
        with paced_transaction():
            work = lock_lane(lane)
            if step := Step.objects.filter(work=work).order_by("pk").first():
                _do_step(work, step.calls)
                step.delete()
        report(work)
        goes_on = step is not None and work.is_under_way and monotonic() < until


def advance_all_work(seconds: float = 2) -> None:
    """For the league job. Each lane has its share of the time, even if another's step fails."""
    lanes, last_error = [*list_under_way().values_list("lane", flat=True)], None
    for lane in lanes:
        try:
            advance_work(lane, seconds / len(lanes))
        except Exception as error:
            last_error = error
    if last_error:
        raise last_error


def _load_functions() -> ModuleType:
    """Call it before taking a lock, since the first time is slow."""
    return import_module(settings.WORK_STEPS)


def _do_step(work: Work, calls: Sequence[Call]) -> None:
    for name, items, named in calls:
        getattr(_load_functions(), name)(work, items, **named)
    work.done += 1
    work.save()
