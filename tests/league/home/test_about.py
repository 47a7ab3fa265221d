"""A member's lines and titles."""

import json

from accounts.models import User
from games.notices.models import Notice
from league.standings.models import MergedPlayer
from league.transfer.personal_data import delete_member, stream_member_data
from tests.conftest import member
from tests.league.standings.common import march
from tests.league.views.browsing import browser, page, send


def write(user, about):
    client = browser(user)
    form = page(client.get("/accounts/profile/")).all("form")[0]
    send(client, form, {"about": about}, "/accounts/profile/")
    user.refresh_from_db()
    return user.about


def test_the_lines_stay_text_and_are_in_the_download_until_the_account_goes(cast, dealer, client):
    ada = cast[0]
    assert write(ada, "<b>Liar</b>\r\n\r\n\r\nsince  2004") == "<b>Liar</b>\nsince 2004"
    assert page(client.get(ada.get_absolute_url())).one(id="about").raw == ada.about
    assert json.loads("".join(stream_member_data(ada)))["profile"]["about"] == ada.about
    delete_member(ada)
    assert User.objects.get(pk=ada.pk).about == ""


def test_they_are_few_and_a_suspended_member_can_only_clear_them(cast):
    ada = cast[0]
    assert (write(ada, "a" * 301), write(ada, "a\n" * 7), write(ada, "Hello")) == ("", "", "Hello")
    User.objects.update(is_suspended=True)
    assert (write(ada, "Abuse"), write(ada, "")) == ("Hello", "")


def test_a_dealer_clears_them_with_a_reason(cast, dealer):
    ada, desk, path = cast[0], browser(dealer), "/desk/members/1/"
    write(ada, "Abuse")
    form = page(desk.get(path)).one("form", id="about")
    send(desk, form, {"action": "clear", "clear-reason": "Rude"}, path)
    assert (User.objects.get(pk=ada.pk).about, Notice.objects.get().user) == ("", ada)
    assert "Rude" in page(browser(ada).get("/desk/log/")).text
    assert "Rude" not in page(browser(cast[1]).get("/desk/log/")).text


def test_a_title_won_under_a_merged_name_is_theirs(cast, client):
    old = member("Old Ada", is_active=False)
    march().champions.add(old)
    MergedPlayer.objects.create(placeholder=old, member=cast[0])
    titled = ["Champion of March" in page(client.get(e.get_absolute_url())).text for e in cast[:2]]
    assert titled == [True, False]
