import json
from datetime import date

import pytest
from django.core.management import call_command

from league.nights import absences
from league.nights.models import Absence, Series, SignUp
from league.transfer import personal_data
from tests.league.nights.common import enter, hold, schedule
from tests.league.transfer.common import every_row


@pytest.fixture
def night(cast, dealer):
    night = schedule(dealer)
    enter(night, cast[:2])
    for days, member in enumerate(cast[:2]):
        absences.add_absence(member, date(2030, 4, 1), date(2030, 4, 1 + days))
    return night


def test_a_download_holds_the_members_own_sign_ups_and_away_dates(night, cast):
    data = json.loads("".join(personal_data.stream_member_data(cast[1])))
    assert [each["starts_at"] for each in data["league_nights"]] == ["2030-03-08T20:00:00Z"]
    assert data["away"] == [{"first": "2030-04-01", "last": "2030-04-02"}]


def test_deleting_an_account_removes_them(night, cast):
    personal_data.delete_member(cast[0])
    assert SignUp.objects.get().member == Absence.objects.get().member == cast[1]


@pytest.mark.django_db(transaction=True)
def test_a_backup_brings_them_back_with_their_night(night, cast, clock, tmp_path):
    hold(night, cast, clock)
    before = every_row()
    call_command("backup", tmp_path / "league.zip")
    Series.objects.all().delete()
    call_command("restore", tmp_path / "league.zip", "--replace")
    ours = [label for label in before if label.startswith("nights.")]
    after = every_row()
    assert all(before[label] and before[label] == after[label] for label in ours)
    assert "nights.Night_tables" in ours
