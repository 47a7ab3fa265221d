"""The admin is no way to a hand, nor to another's account."""

import pytest
from django.contrib import admin

from accounts.models import User
from tests.conftest import member
from tests.league.views.browsing import browser


@pytest.fixture
def root(cast):
    return browser(member("Root", is_staff=True, is_superuser=True))


def test_the_admin_registers_nothing_but_members():
    assert [*admin.site._registry] == [User]
    assert not admin.site.get_model_admin(User).inlines


def test_the_admin_can_name_a_dealer_but_not_change_credentials(root, cast):
    ada, page = cast[0], f"/admin/accounts/user/{cast[0].pk}/change/"
    before = (ada.email, ada.password, ada.gambler_number, False)
    assert ada.password not in root.get(page).text
    form = {"username": "Ada", "is_active": "on", "is_staff": "on", "is_superuser": "on"}
    form |= {"email": "root@example.org", "password": "mine", "gambler_number": 99}
    assert root.post(page, form).status_code == 302
    ada.refresh_from_db()
    assert ada.is_staff
    assert (ada.email, ada.password, ada.gambler_number, ada.is_superuser) == before


def test_the_admin_has_no_form_for_anothers_password(root, cast):
    form = {"password1": "a new password", "password2": "a new password"}
    root.post(f"/admin/accounts/user/{cast[0].pk}/password/", form)
    assert User.objects.get(pk=cast[0].pk).password == cast[0].password


def test_the_admin_neither_adds_nor_deletes_a_member(root, cast):
    assert root.post("/admin/accounts/user/add/", {"username": "New"}).status_code == 403
    deletion = root.post(f"/admin/accounts/user/{cast[0].pk}/delete/", {"post": "yes"})
    assert deletion.status_code == 403


def test_a_plain_dealer_cannot_edit_members(dealer):
    assert browser(dealer).get("/admin/accounts/user/").status_code == 403


def test_the_admins_sign_in_is_the_sites_own(client, db):
    assert client.get("/admin/login/").url.startswith("/accounts/login/")
