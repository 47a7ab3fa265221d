from datetime import timedelta

import pytest
from django.db import IntegrityError
from django.utils import timezone

from database import rows
from games.tables.models import Input, Table
from tests.dealing import deal

MANY = 2 * rows.ROWS_AT_ONCE + 1


def closings(table, count):
    return [Input(table_id=table.id, at=timezone.now(), phase=f"{n}") for n in range(count)]


def test_each_inserted_row_gets_its_own_id(cast):
    made = closings(deal(cast[:3]), MANY)
    rows.insert(made)
    stored = Input.objects.filter(move__isnull=True).order_by("pk").values_list("pk", "phase")
    assert [*stored] == [(row.pk, row.phase) for row in made]


def test_duplicates_may_be_passed_over(cast):
    table = deal(cast[:3])
    rows.insert(closings(table, 2))
    rows.insert(closings(table, 3), unless_there=True)
    assert [*Input.objects.order_by("pk").values_list("phase", flat=True)] == ["0", "1", "2"]


def test_all_rows_are_inserted_or_none(transactional_db, cast):
    table = deal(cast[:3])
    with pytest.raises(IntegrityError):
        rows.insert(closings(table, MANY) + closings(table, 1))
    assert not Input.objects.exists()


def test_an_update_stores_the_named_fields_or_all_and_only_in_its_own_row(cast):
    table, other = deal(cast[:3]).table, deal(cast[:3])
    untouched = Table.objects.values().get(pk=other.id)
    table.time_left, table.options, table.deadline = timedelta(days=2), {"é": ["%s"]}, None
    changed = Table.objects.filter(pk=table.pk).values_list("time_left", "options", "deadline")
    rows.update(table, "options", "deadline")
    assert changed.get() == (None, {"é": ["%s"]}, None)
    rows.update(table)
    assert changed.get() == (timedelta(days=2), {"é": ["%s"]}, None)
    assert Table.objects.values().get(pk=other.id) == untouched
