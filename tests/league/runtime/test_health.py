import pytest
from django.core.management import call_command
from django.core.management.base import SystemCheckError
from django.db import connection


@pytest.mark.parametrize(
    ("command", "options"), [("check", {}), ("serve", {"only": "web", "skip_checks": False})]
)
def test_too_old_an_sqlite_is_refused(monkeypatch, command, options):
    monkeypatch.setattr(connection, "vendor", "sqlite")
    monkeypatch.setattr(connection, "get_database_version", lambda: (3, 34, 1))
    with pytest.raises(SystemCheckError, match=r"needs SQLite 3\.35 or later"):
        call_command(command, **options)


@pytest.mark.parametrize(("vendor", "version"), [("sqlite", (3, 35, 0)), ("postgresql", (3, 7, 0))])
def test_one_that_is_new_enough_or_unused_passes(monkeypatch, capsys, vendor, version):
    monkeypatch.setattr(connection, "vendor", vendor)
    monkeypatch.setattr(connection, "get_database_version", lambda: version)
    call_command("check")
    assert "no issues" in capsys.readouterr().out
