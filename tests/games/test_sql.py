from datetime import timedelta

import pytest

from accounts.models import User
from games.sql import fetch_models
from games.tables.models import LogEntry, Occupancy, Table
from league.nights.models import Night
from tests.dealing import deal
from tests.league.nights.common import schedule


def describe(row):
    return {name: (value, type(value)) for name, value in vars(row).items() if name[0] != "_"}


@pytest.mark.django_db
def test_rows_are_read_as_the_orm_reads_them(cast, dealer):
    deal(cast)
    schedule(dealer)
    Table.objects.update(time_left=timedelta(hours=3, microseconds=5))
    for model in (Table, Occupancy, LogEntry, User, Night):
        rows = fetch_models(model, f"SELECT *, 7 AS extra FROM {model._meta.db_table} ORDER BY id")
        wanted = [describe(each) | {"extra": (7, int)} for each in model.objects.order_by("pk")]
        assert wanted
        assert [*map(describe, rows)] == wanted
