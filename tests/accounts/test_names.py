from importlib import import_module

import pytest
from django.apps import apps
from django.db import IntegrityError

from accounts.models import NAME_ALIKE, NAME_TAKEN, User
from tests.accounts.common import save_profile, sign_in, sign_up, signed_in_as
from tests.conftest import PASSWORD, member
from tests.league.views.browsing import browser, page


def by_sign_up(_ada, name):
    return sign_up(browser(), name)


def by_rename(ada, name):
    return save_profile(browser(ada), username=name)


def by_admin(ada, name):
    root = browser(member("Root", is_staff=True, is_superuser=True))
    return root.post(f"/admin/accounts/user/{ada.pk}/change/", {"username": name})


ROADS = pytest.mark.parametrize("road", [by_sign_up, by_rename, by_admin])
ALIKE = [
    ("dana", "Dana"),
    ("Élodie", "élodie"),
    ("Da na", " da  Na"),
    ("Dana", "Ｄa\u200dna"),
    ("Ace", "Ace\U000e0100"),
    ("Ace", "A\u180bce\u2800"),
]


@ROADS
@pytest.mark.parametrize(("held", "wanted"), ALIKE)
@pytest.mark.slow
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
@pytest.mark.slow
def test_a_name_that_could_mislead_or_is_too_long_is_refused(db, road, name, sentence):
    assert sentence in page(road(member("Ada"), name)).text
    assert [user.username for user in User.objects.all()] == ["Ada"]


@ROADS
@pytest.mark.parametrize(
    ("held", "wanted"),
    [
        ("Ace", "A\u0441e"),
        ("Ace", "\u0410\u0421\u0415"),
        ("Ace", "a\u1d04e"),
        ("Hans", "\u0397ans"),
        ("Bill", "BiII"),
        ("O'Neil", "O’Neil"),
        ("Ольга", "O\u043b\u044c\u0433a"),
    ],
)
@pytest.mark.slow
def test_a_name_that_looks_like_a_members_is_refused(db, road, held, wanted):
    User.objects.create_user(held)
    assert str(NAME_ALIKE) in road(member("Ada"), wanted).text
    assert not User.objects.filter(username=wanted).exists()


def test_names_that_only_sound_alike_or_are_in_other_scripts_are_welcome(db):
    names = ["Olga", "Ольга", "Όλγα", "Ace", "Эйс", "エース", "Jose", "José", "李明", "अर्जुन", "דנה"]
    for number, name in enumerate(names):
        sign_up(browser(), name, f"{number}@example.org")
    assert [user.username for user in User.objects.order_by("pk")] == names


def test_a_member_may_respell_their_own_name(db):
    assert by_rename(member("Ace"), "A\u0441e").status_code == 302


OLD_NAMES = ["Ace\U000e0100", "Ace", "A\u0441e", "葛\U000e0100城", "\U000e0101"]


@pytest.fixture
def old_members(db):
    """With the keys that the first release gave them, and then migrated."""
    for number, name in enumerate(OLD_NAMES):
        made = User.objects.create_user(f"Member {number}", password=PASSWORD)
        User.objects.filter(pk=made.pk).update(username=name, name_key=name.casefold())
    migration = import_module("accounts.migrations.0005_keys_without_variation_selectors")
    migration.shorten_keys(apps, None)


@pytest.mark.parametrize("name", OLD_NAMES)
def test_a_name_from_before_these_rules_keeps_working(old_members, client, name):
    sign_in(client, name)
    assert signed_in_as(client) == name
    assert save_profile(client, username=name, theme="dark").status_code == 302
    user = User.objects.get(theme="dark")
    user.save()
    assert [*User.objects.holding(name)] == [user]


def test_such_a_name_is_found_without_its_mark(old_members):
    assert User.objects.holding("葛城").get().username == "葛\U000e0100城"


def test_create_user_makes_a_whole_member(db):
    made = [
        User.objects.create_user(username="One", email="one@example.org"),
        User.objects.create_user(username="Two", email="two@example.org", is_staff=True),
    ]
    assert [user.gambler for user in made] == ["#01", "#02"]
    assert page(browser(made[1]).get("/accounts/profile/")).all("a", href="/players/2/")
