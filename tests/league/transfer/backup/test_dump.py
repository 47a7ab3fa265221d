import errno
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.apps import apps
from django.core.management import CommandError, call_command
from django.db import connection

from games.notices.models import AccountMail
from league.transfer.backup import rows
from tests.dealing import LIARS_CLUE, deal
from tests.league.transfer.common import contents

pytestmark = pytest.mark.django_db(transaction=True)


def test_a_backup_is_private_and_holds_every_model_and_its_migrations(cast, tmp_path):
    call_command("backup", tmp_path / "league.zip")
    [file] = tmp_path.iterdir()
    manifest, tables = contents(file)
    assert (file.name, file.stat().st_mode & 0o777) == ("league.zip", 0o600)
    assert (manifest["format"], len(tables["accounts_user"])) == (1, 5)
    assert ["tables", "0001_initial"] in manifest["migrations"]
    assert {*tables} == {each._meta.db_table for each in apps.get_models(include_auto_created=True)}


def test_a_mail_that_waits_with_its_link_is_left_out(cast, client, tmp_path):
    client.post("/accounts/password/reset/", {"email": cast[0].email})
    assert "/password/reset/key/" in AccountMail.objects.get().body
    call_command("backup", tmp_path / "league.zip")
    assert "/password/reset/key/" not in str(contents(tmp_path / "league.zip"))


def test_a_game_ends_during_a_backup_which_neither_blocks_it_nor_holds_any_of_it(
    cast, tmp_path, monkeypatch
):
    table, dump, outcomes = deal(cast[:4], LIARS_CLUE), rows.dump_rows, []
    call_command("backup", tmp_path / "before.zip")

    def win():
        table.guess(0)
        connection.close()

    def dump_after_the_win(model):
        if not outcomes:
            with ThreadPoolExecutor() as another_connection:
                outcomes.append(another_connection.submit(win).result())
        return dump(model)

    monkeypatch.setattr(rows, "dump_rows", dump_after_the_win)
    call_command("backup", tmp_path / "during.zip")
    assert table.table.status == "finished"
    assert contents(tmp_path / "during.zip") == contents(tmp_path / "before.zip")


def test_a_backup_that_fails_leaves_the_last_one_and_no_draft(cast, tmp_path, monkeypatch):
    def fill_the_disk(_model):
        yield b"[]\n"
        raise OSError(errno.ENOSPC, "No space left on device")

    file = tmp_path / "league.zip"
    call_command("backup", file)
    last = file.read_bytes()
    monkeypatch.setattr(rows, "dump_rows", fill_the_disk)
    with pytest.raises(CommandError, match=r"No space left on device\. No backup was made"):
        call_command("backup", file)
    assert ([*tmp_path.iterdir()], file.read_bytes()) == ([file], last)


def test_a_backup_replaces_no_other_kind_of_file(tmp_path):
    key = tmp_path / "secret-key"
    key.write_text("precious")
    for path in (key, tmp_path):
        with pytest.raises(CommandError, match="exists and is not a backup"):
            call_command("backup", path)
    assert key.read_text() == "precious"


def test_a_folder_that_is_not_there_is_named(tmp_path):
    with pytest.raises(CommandError, match=r"nowhere/league\.zip: No such file"):
        call_command("backup", tmp_path / "nowhere" / "league.zip")


@pytest.mark.parametrize(
    ("applied", "said"), [([], "no league here"), ([("tables", "9999_later")], "newer Bluffhouse")]
)
def test_an_empty_or_newer_database_gives_no_backup(tmp_path, monkeypatch, applied, said):
    monkeypatch.setattr(rows, "list_applied", lambda: applied)
    with pytest.raises(CommandError, match=said):
        call_command("backup", tmp_path / "league.zip")
    assert [*tmp_path.iterdir()] == []
