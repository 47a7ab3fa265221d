import pytest
from django.db import IntegrityError

from accounts.models import NAME_TAKEN, User
from tests.accounts.common import save_profile, sign_up
from tests.conftest import member
from tests.league.pages.browsing import browser, page


def by_sign_up(_ada, name):
    return sign_up(browser(), name)


def by_rename(ada, name):
    return save_profile(browser(ada), username=name)


def by_admin(ada, name):
    root = browser(member("Root", is_staff=True, is_superuser=True))
    return root.post(f"/admin/accounts/user/{ada.pk}/change/", {"username": name})


ROADS = pytest.mark.parametrize("road", [by_sign_up, by_rename, by_admin])
ALIKE = [("dana", "Dana"), ("Élodie", "élodie"), ("Da na", " da  Na"), ("Dana", "Ｄa\u200dna")]


@ROADS
@pytest.mark.parametrize(("held", "wanted"), ALIKE)
def test_a_name_that_differs_only_in_case_or_spacing_is_taken(db, road, held, wanted):
    holder = User.objects.create_user(held)
    assert str(NAME_TAKEN) in road(member("Ada"), wanted).text
    assert [*User.objects.holding(wanted)] == [holder]


@pytest.mark.parametrize(("held", "wanted"), ALIKE)
def test_the_database_itself_refuses_such_a_name(db, held, wanted):
    User.objects.create_user(username=held, email="one@example.org")
    with pytest.raises(IntegrityError):
        User.objects.create_user(username=wanted, email="two@example.org")
    assert User.objects.count() == 1


@ROADS
def test_a_name_may_hold_spaces_and_any_script(db, road):
    assert road(member("Ada"), "ليلى  O'Neil 🃏").status_code == 302
    assert User.objects.filter(username="ليلى O'Neil 🃏").exists()


@pytest.mark.parametrize("road", [by_sign_up, by_rename])
@pytest.mark.parametrize(
    ("name", "sentence"),
    [
        ("＃07", "cannot hold"),
        ("a@example.org", "cannot hold"),
        ("\u3164", "visible characters"),
        ("a\u202eb", "visible characters"),
        ("W" * 31, "at most 30"),
        ("\ufdfa" * 2, "at most 30"),
    ],
)
def test_a_name_that_could_mislead_or_is_too_long_is_refused(db, road, name, sentence):
    assert sentence in page(road(member("Ada"), name)).text
    assert [user.username for user in User.objects.all()] == ["Ada"]


def test_create_user_makes_a_whole_member(db):
    made = [
        User.objects.create_user(username="One", email="one@example.org"),
        User.objects.create_user(username="Two", email="two@example.org", is_staff=True),
    ]
    assert [user.gambler for user in made] == ["#01", "#02"]
    assert page(browser(made[1]).get("/accounts/profile/")).all("a", href="/players/2/")
