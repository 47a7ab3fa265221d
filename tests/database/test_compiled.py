import pytest
from django.db.models import F, Subquery

from accounts.models import User
from database.compiled import compiled
from games.tables.models import Heartbeat, Occupancy, Table
from tests.dealing import LIARS_CLUE, deal


def facts(row):
    fields = {name: repr(value) for name, value in vars(row).items() if name != "_state"}
    return fields, type(row), row._state.adding, row._state.db


def test_models_come_as_django_itself_would_give_them(cast, clock):
    def places(table_id, least_seat):
        found = Occupancy.objects.filter(seat__gte=least_seat, left_at=None, table=table_id)
        found = found.annotate(beat=Subquery(Heartbeat.objects.values("at")), next=F("seat") + 1)
        return found.select_related("table", "user").order_by("-seat")

    first, second = deal(cast[:3]), deal(cast[:4], LIARS_CLUE)
    first.expire(clock)
    fetch = compiled(places)
    for arguments, count in (((first.id, 0), 3), ((second.id, 2), 2), (("%s'", 0), 0)):
        ours = fetch(*arguments)
        assert len(ours) == count
        for our, their in zip(ours, places(*arguments), strict=True):
            assert facts(our) == facts(their)
            assert (facts(our.table), facts(our.user)) == (facts(their.table), facts(their.user))


def test_the_queryset_is_built_once_and_its_rows_are_read_each_time(cast):
    built = []

    @compiled
    def themes(number):
        built.append(number)
        return User.objects.filter(gambler_number=number).values_list("theme", "is_active")

    assert themes(cast[0].gambler_number) == [("auto", True)]
    User.objects.update(theme="dark")
    assert themes(cast[0].gambler_number) == [("dark", True)]
    assert len(built) == 1


def test_a_prefetch_is_refused_rather_than_dropped(db):
    with pytest.raises(TypeError, match="cannot prefetch"):
        compiled(lambda: Table.objects.prefetch_related("occupancies"))()
