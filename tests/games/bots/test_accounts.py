import pytest
from django.core.exceptions import ValidationError
from django.core.management import CommandError, call_command

from accounts import bots, names
from accounts.models import User
from tests.conftest import member
from tests.league.transfer.importing.files import enrol, numbers
from tests.league.views.browsing import browser


@pytest.fixture
def bot(db):
    return bots.get_bot_account(0)


def test_members_numbers_stay_consecutive_and_a_roster_still_gives_them(bot):
    member("Ada")
    enrol("#2 Ben\n#3 Cleo")
    member("Dev")
    assert numbers() == {"Ada": 1, "Ben": 2, "Cleo": 3, "Dev": 4}


def test_a_bot_cannot_sign_in_or_get_a_token(bot):
    assert (bot.is_active, bot.has_usable_password(), bot.email) == (False, False, "")
    with pytest.raises(CommandError):
        call_command("token", bot.username)
    assert browser(bot).get("/accounts/tokens/").status_code == 302


def test_a_bot_is_in_no_list_of_members_and_has_no_page(bot):
    dealer = browser(member("Dot", is_staff=True, is_superuser=True))
    assert [user.username for user in User.objects.all()] == ["Dot"]
    for path in ("/desk/members/", "/admin/accounts/user/", "/standings/"):
        response = dealer.get(path)
        assert (response.status_code, bot.username in response.text) == (200, False)
    assert dealer.get(bot.get_absolute_url()).status_code == 404


@pytest.mark.parametrize("name", ["Ash #bot", "Ash \uff03bot", "Ash \u266fbot", "Ash \u2317bot"])
def test_no_member_can_have_a_bots_name_or_its_likeness(name):
    with pytest.raises(ValidationError):
        names.validate(name)


def test_there_are_as_many_bots_as_are_wanted(db):
    indexes = (0, len(bots.NAMES), 0)
    assert [bots.get_bot_account(each).username for each in indexes] == [
        "Ash #bot",
        "Ash 2 #bot",
        "Ash #bot",
    ]
