from zipfile import ZipFile

import pytest
from django.core.management import CommandError, call_command

from league.transfer.backup import archive, rows
from league.transfer.backup.archive import BackupError
from tests.conftest import member
from tests.dealing import deal
from tests.league.transfer.common import contents, every_row, rewrite

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def file(cast, tmp_path):
    deal(cast[:3])
    call_command("backup", tmp_path / "league.zip")
    member("Late")
    return tmp_path / "league.zip"


def refusal(file, flags=("--replace",)):
    before = (every_row(), rows.list_applied())
    with pytest.raises(CommandError, match=r"\A[^\n]* Nothing was changed\.\Z") as refused:
        call_command("restore", file, *flags)
    assert (every_row(), rows.list_applied()) == before
    return str(refused.value)


def test_a_league_with_members_is_not_overwritten_without_the_flag(file):
    assert "Add --replace" in refusal(file, flags=())


def test_a_missing_truncated_or_foreign_file_is_refused(file):
    assert "No such file" in refusal(file.with_name("nowhere.zip"))
    assert "Is a directory" in refusal(file.parent)
    whole = file.read_bytes()
    for data in (b"", b"name,chips\n", whole[: len(whole) // 2], whole[:-1]):
        file.write_bytes(data)
        assert "not a Bluffhouse backup" in refusal(file)
    for name, text in [("photo.jpg", ""), (archive.MANIFEST, "[]")]:
        with ZipFile(file, "w") as foreign:
            foreign.writestr(name, text)
        assert "not a Bluffhouse backup" in refusal(file)


def test_a_wrong_byte_is_refused_or_is_one_that_holds_no_data(file):
    whole, sound, refused = file.read_bytes(), contents(file), 0
    places = range(0, len(whole), 41)
    for place in places:
        file.write_bytes(whole[:place] + bytes([whole[place] ^ 0xFF]) + whole[place + 1 :])
        try:
            with archive.open_for_reading(file):
                assert contents(file) == sound
        except BackupError:
            refused += 1
    assert refused > len(places) / 2


def test_an_edited_or_newer_backup_is_refused(file):
    whole = file.read_bytes()
    for change, said in [
        (lambda _, tables: tables["tables_occupancy"].pop(), "tables_occupancy is not as it was"),
        (lambda _, tables: tables.pop("talk_post"), "damaged"),
        (lambda manifest, _: manifest["parts"].pop("talk_post"), "do not match"),
        (lambda manifest, _: manifest["parts"]["talk_post"]["columns"].pop(), "do not match"),
        (lambda manifest, _: manifest.update(parts={}, migrations=[]), "do not match"),
        (lambda manifest, _: manifest.update(format=2, parts=None), "newer format 2"),
        (lambda manifest, _: manifest["migrations"].append(["talk", "9999"]), "talk.9999, from a"),
    ]:
        file.write_bytes(whole)
        rewrite(file, change, digests=False)
        assert said in refusal(file)


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"user_id": 999_999}, "a reference between tables"),
        ({"joined_at": "a hand: AS KH"}, "tables_occupancy"),
        ({"seat": 0}, "tables_occupancy"),
    ],
    ids=["a member who is not there", "a time that is none", "two in a seat"],
)
def test_rows_that_do_not_fit_together_are_refused(file, change, said):
    def spoil(_manifest, tables):
        next(row for row in tables["tables_occupancy"] if row["seat"] == 1).update(change)

    rewrite(file, spoil)
    assert refusal(file) == (
        f"The backup is inconsistent: the database refused {said}. Nothing was changed."
    )


def test_a_database_that_a_newer_version_has_migrated_is_left_alone(file, monkeypatch):
    later = [*rows.list_applied(), ("tables", "9999_later")]
    monkeypatch.setattr(rows, "list_applied", lambda: later)
    assert "Restore into an empty one" in refusal(file)
