from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from threading import Event

import pytest
from allauth.account.models import EmailAddress
from django.contrib.auth.models import Permission
from django.core.management import call_command
from django.db import connection
from django.db.models import JSONField, Value

from accounts.models import ApiToken, User
from games.clock.sweep import sweep
from games.tables.locks import lock_table
from games.tables.models import Heartbeat, Occupancy
from games.tables.timing import pauses
from games.talk import posts
from league.transfer.backup import restore, rows
from tests.conftest import member
from tests.dealing import LIARS_CLUE, deal, won_by
from tests.games.bots.common import practise
from tests.games.tables.common import HOUR, closings, time_left
from tests.league.transfer.common import every_row, replays

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def file(tmp_path):
    return tmp_path / "league.zip"


def test_a_restore_brings_back_every_row_exactly_and_play_goes_on(cast, clock, file):
    clock.shift(timedelta(microseconds=123_456))
    running, paused = deal(cast[:3]), deal(cast[:4], LIARS_CLUE)
    won_by(cast[0], cast[:4])
    practise(cast[4])
    running.claim(0)
    posts.post_talk(cast[0], running.id, "100% 'sure' \\ ♠ \U0001f0a1\n\u2028%s")
    clock.shift(timedelta(microseconds=654_321))
    pauses.pause_table(paused.id)
    ApiToken.issue(cast[0], "phone")
    cast[0].user_permissions.add(Permission.objects.first())
    json_null = Occupancy.objects.first()
    Occupancy.objects.filter(pk=json_null.pk).update(notes=Value(None, JSONField()))
    sweep()
    before = every_row()
    assert paused.table.time_left.microseconds % 1000

    call_command("backup", file)
    running.claim(1)
    member("Late")
    call_command("restore", file, "--replace")

    assert every_row() == before
    assert [*Occupancy.objects.filter(notes__isnull=False)] == [json_null]
    assert member("Next").gambler_number == 6
    running.claim(2)
    running.expire(clock)
    assert replays(running)


def test_the_time_since_a_backup_without_a_heartbeat_is_given_back(cast, clock, file, settings):
    settings.OUTAGE_SECONDS = 30
    table = deal(cast[:3])
    clock.shift(44 * HOUR)
    call_command("backup", file)
    assert not Heartbeat.objects.exists()
    clock.shift(30 * HOUR)
    sweep()
    assert closings(table) == ["1-claim"]
    call_command("restore", file, "--replace")
    sweep()
    assert (table.key, time_left(table)) == ("1-claim", 4 * HOUR)


def test_a_site_that_runs_through_a_restore_gives_the_time_back(
    cast, clock, file, settings, monkeypatch
):
    settings.OUTAGE_SECONDS = 30
    table = deal(cast[:3])
    clock.shift(44 * HOUR)
    sweep()
    call_command("backup", file)
    clock.shift(30 * HOUR)
    sweep()
    table.claim(0)
    holding, loading, loaded = Event(), Event(), Event()

    def run_the_site():
        try:
            with lock_table(table.id) as locked:
                holding.set()
                # A writer that goes on to more tables, as a move does, while the restore begins.
                loading.wait(0.5)
                locked.publish()
                assert locked.seated
            assert loaded.wait(120)
            sweep()
        finally:
            connection.close()

    def load_and_tell(*args, load=restore._load):
        loading.set()
        load(*args)
        loaded.set()

    monkeypatch.setattr(restore, "_load", load_and_tell)
    with ThreadPoolExecutor() as pool:
        site = pool.submit(run_the_site)
        assert holding.wait(120)
        call_command("restore", file, "--replace")
        site.result()
    assert (table.table.deadline, time_left(table)) == (table.sight(0).deadline, 4 * HOUR)
    assert (Heartbeat.objects.get().at, table.sight(0).todo) == (
        table.table.deadline - 4 * HOUR,
        True,
    )


def test_an_older_backup_is_loaded_as_it_was_and_then_migrated(cast, file):
    """allauth's sixth migration puts addresses in lower case, and later ones alter their table."""
    EmailAddress.objects.create(user=cast[0], email="ADA@example.org")
    today = rows.list_applied()
    try:
        call_command("migrate", "account", "0005", verbosity=0)
        call_command("migrate", "talk", "zero", verbosity=0)
        Permission.objects.filter(content_type__app_label="talk").delete()
        call_command("backup", file)
        call_command("restore", file, "--replace")
        assert rows.list_applied() == today
        assert Permission.objects.filter(content_type__app_label="talk").exists()
    finally:
        call_command("migrate", verbosity=0)
    assert (EmailAddress.objects.get().email, User.objects.count()) == ("ada@example.org", 5)
    posts.post_talk(cast[0], deal(cast[:3]).id, "Talk has its tables.")
