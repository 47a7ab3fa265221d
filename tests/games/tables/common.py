"""What the tests of tables, the clock and notices share."""

from contextlib import contextmanager
from datetime import timedelta

import pytest
from django.utils import timezone

from games.engine.registry import get_registry
from games.tables.models import Input
from tests.dealing import DOUBLE_BLUFF, LIARS_CLUE

SECOND, MINUTE, HOUR = timedelta(seconds=1), timedelta(minutes=1), timedelta(hours=1)
HAND_IN_AN_ERROR = "seat 0 holds AS KH"


def time_left(table):
    """As a page would show it."""
    return table.sight(None).deadline - timezone.now()


def log(table, kind=None, seat=None):
    return [event.text for event in table.sight(seat).events() if kind in (None, event.kind)]


def closings(table):
    rows = Input.objects.filter(table=table.id, seat=None).order_by("pk")
    return [*rows.values_list("phase", flat=True)]


def moves_made(table):
    return Input.objects.filter(table=table.id, seat__isnull=False).count()


def all_that_shows(sight):
    """Everything that a page or the API could make of a sight."""
    row = {name: value for name, value in vars(sight.table).items() if name[0] != "_"}
    events = [(event.number, event.at, event.text) for event in sight.events()]
    return row, sight.sitters, sight.deadline, sight.view, sight.todo, sight.ready, events


@contextmanager
def raising(method, game=DOUBLE_BLUFF):
    def fail(*_args):
        raise RuntimeError(HAND_IN_AN_ERROR)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(type(get_registry().newest()[game]), method, fail)
        yield


@contextmanager
def uninstalled(game=LIARS_CLUE):
    with pytest.MonkeyPatch.context() as patch:
        others = {key: rules for key, rules in get_registry().rulesets.items() if key[0] != game}
        patch.setattr(get_registry(), "rulesets", others)
        yield
