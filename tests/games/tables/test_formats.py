import json

import pytest

from games.engine.registry import get_registry
from games.exceptions import Conflict, Illegal, NotFound
from games.tables import formats
from games.tables.models import SavedFormat, Table
from league.transfer import personal_data
from tests.league.views.browsing import browser
from tests.refusals import refused

RULES = get_registry().newest()["hosted"]
FILE = {"kind": "bluffhouse format", "version": 1, "game": "hosted", "format": {}}


def test_a_format_is_its_owners_alone(cast):
    saved = formats.save_format(cast[0], RULES, {"title": "Auction"})
    titles = [each.title for each in formats.list_formats(cast[0], RULES)]
    assert titles == ["Minority Rule", "Werewolf", "Vote-out", "Auction"]
    for action in (formats.get_format, formats.delete_format):
        with refused(NotFound, "not_found"):
            action(cast[1], RULES, saved.key)
    with refused(NotFound, "not_found"):
        formats.save_format(cast[1], RULES, {}, saved.key)


def test_a_shipped_format_is_changed_by_way_of_a_copy(outsider):
    with refused(Conflict, "shipped"):
        formats.save_format(outsider, RULES, {}, "werewolf")
    copy = formats.save_format(
        outsider, RULES, formats.get_format(outsider, RULES, "werewolf").options
    )
    formats.save_format(outsider, RULES, copy.options | {"title": "Vampires"}, copy.key)
    assert [each.title for each in SavedFormat.objects.all()] == ["Vampires"]


def test_a_table_keeps_its_format_when_that_is_changed_or_deleted(outsider):
    saved = formats.save_format(outsider, RULES, {"title": "Auction", "rules": "Bid."})
    form = {"format": saved.key, "seats": 3, "pace": "brisk"}
    assert browser(outsider).post("/tables/new/hosted/", form).status_code == 302
    formats.save_format(outsider, RULES, {"title": "Raffle"}, saved.key)
    formats.delete_format(outsider, RULES, saved.key)
    table = Table.objects.get()
    assert (str(table.title), table.options, table.ranked) == ("Auction", saved.options, False)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_carries_a_format_whole_and_is_imported_once(outsider, encoding):
    shipped = formats.get_format(outsider, RULES, "werewolf")
    file = formats.export_format(shipped).decode().encode(encoding)
    imported = formats.import_format(outsider, RULES, file)
    assert (imported.options, imported.is_own) == (shipped.options, True)
    assert formats.import_format(outsider, RULES, file) == imported


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "damaged"),
        (b"\x89PNG", "damaged"),
        (b"[" * 5000, "damaged"),
        (b" " * (2**20 + 1), "too large"),
        ([], "not a format"),
        (FILE | {"format": 1}, "not a format"),
        (FILE | {"version": 2}, "later Bluffhouse"),
        (FILE | {"version": "1"}, "whole number"),
        (FILE | {"game": "chess"}, "another game"),
        (FILE | {"format": {"phases": [{"title": "A", "hours": 0}]}}, "phases.0.hours"),
        (FILE | {"format": {"title": "\0"}}, "title"),
        (FILE | {"format": {"title": "\ud800"}}, "title"),
    ],
    ids=range(12),
)
def test_a_bad_file_is_refused_with_its_reason(outsider, content, words):
    file = content if isinstance(content, bytes) else json.dumps(content).encode()
    with pytest.raises(Illegal, match=words):
        formats.import_format(outsider, RULES, file)
    assert not SavedFormat.objects.exists()


def test_a_member_keeps_only_so_many(outsider, monkeypatch):
    monkeypatch.setattr(formats, "MAX_FORMATS", 1)
    saved = formats.save_format(outsider, RULES, {})
    with refused(Conflict, "too_many_formats"):
        formats.save_format(outsider, RULES, saved.options)
    assert formats.save_format(outsider, RULES, {"title": "New"}, saved.key).title == "New"


def test_formats_are_in_a_members_download_and_go_with_their_account(outsider):
    saved = formats.save_format(outsider, RULES, {"title": "Auction"})
    data = json.loads("".join(personal_data.stream_member_data(outsider)))
    assert data["formats"][0]["options"] == saved.options
    personal_data.delete_member(outsider)
    assert not SavedFormat.objects.exists()
