"""What runs on the timer. Each job has a thread or a queue of its own, so none delays another."""

import logging
from collections.abc import Callable, Iterable

from django.db import InterfaceError, OperationalError

from games.audience.coverage import serve_audiences
from games.bots.turns import play_bots
from games.clock.sweep import sweep
from games.moderation.work import advance_all_work
from games.notices.delivery import send_notices
from games.tables.actions.practice import delete_expired_guests
from games.tables.faults import describe_error
from league.competitions.jobs import hold_cups
from league.fair_play.browsers import prune_sightings
from league.fair_play.collusion import weigh_games
from league.nights.jobs import hold_nights
from league.nights.scheduling import plan_nights
from league.standings.ratings import update_ratings
from league.submissions.models import prune_submissions

log = logging.getLogger(__name__)

# The league's own work, which can wait for one another.
CHORES: list[Callable[[], object]] = [
    hold_nights,
    plan_nights,
    advance_all_work,
    update_ratings,
    hold_cups,
    prune_submissions,
    delete_expired_guests,
    prune_sightings,
    weigh_games,
]

_failing: set[Callable[[], object]] = set()


def do_chores() -> None:
    run_each(CHORES)


def do_notices() -> None:
    """No deadline depends on it, so an error here must not end `serve`."""
    run_each([serve_audiences, send_notices])


def run_each(chores: Iterable[Callable[[], object]]) -> None:
    """One that fails stops no other, and is logged once until it has worked again."""
    last_error = None
    for chore in chores:
        try:
            chore()
        except (InterfaceError, OperationalError) as error:
            last_error = error  # The timer reports it, and connects again.
        except Exception as error:
            if chore not in _failing:
                log.error("The chore %s failed with %s", chore.__name__, describe_error(error))
            _failing.add(chore)
        else:
            _failing.discard(chore)
    if last_error:
        raise last_error


# `manage.py sweep` keeps this order, so that it also sends the notices that it caused.
JOBS: dict[str, Callable[[], None]] = {
    "sweep": sweep,
    "bots": play_bots,
    "league": do_chores,
    "notices": do_notices,
}
