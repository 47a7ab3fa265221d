import pytest

from games.exceptions import Forbidden
from games.moderation.models import DeskEntry, HouseRules
from tests.dealing import open_table
from tests.refusals import refused

AS_THEY_ARE = {"time_zone": "UTC", "deadline_hour": "", "registration": "open"}


@pytest.fixture
def set_rules(client, dealer):
    client.force_login(dealer)
    return lambda **changes: client.post("/desk/house-rules/", AS_THEY_ARE | changes)


def test_each_change_is_saved_and_logged_for_everyone(set_rules, client):
    set_rules(time_zone="Europe/London", deadline_hour="0")
    rules = HouseRules.current()
    assert (rules.time_zone, rules.deadline_hour) == ("Europe/London", 0)
    client.logout()
    log = client.get("/desk/log/").text
    assert "Set the league’s time zone to Europe/London." in log
    assert "Had deadlines rounded up to 00:00." in log
    assert DeskEntry.objects.count() == 2


@pytest.mark.parametrize("wrong", [{"time_zone": "Mars/Olympus"}, {"deadline_hour": "24"}])
def test_a_wrong_value_changes_nothing(set_rules, wrong):
    assert "Select a valid choice" in set_rules(registration="closed", **wrong).text
    assert HouseRules.current().registration == "open"


def test_ranked_tables_can_be_kept_to_dealers(set_rules, cast, dealer):
    set_rules(ranked_by_dealers_only="on")
    with refused(Forbidden, "not_dealer"):
        open_table(cast[0], ranked=True)
    assert open_table(cast[0], ranked=False).table.status == "open"
    assert open_table(dealer, ranked=True).table.ranked
