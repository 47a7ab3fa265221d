from datetime import timedelta

import pytest
from django.test import Client

from accounts.models import User
from games.moderation import invitations
from games.moderation.models import HouseRules


def sign_up(name, link=None):
    """Whether it made an account."""
    client = Client()
    if link:
        client.get(link)
    form = {"username": name, "email": f"{name}@example.org", "password1": "seven of hearts"}
    client.post("/accounts/signup/", form)
    return User.objects.holding(name).exists()


@pytest.fixture
def link(client, dealer):
    HouseRules(pk=1, registration="invitation").save()
    client.force_login(dealer)
    return client.post("/desk/invitations/", {"people": 2}).context["link"]


def test_an_invitation_admits_as_many_as_the_dealer_said(link):
    assert [sign_up(name, link) for name in ("Fay", "Gil", "Hal")] == [True, True, False]


def test_without_an_invitation_the_page_says_what_to_do(link):
    assert not sign_up("Fay")
    assert "ask one of its dealers" in Client().get("/accounts/signup/").text


def test_closed_registration_refuses_even_the_invited(link):
    HouseRules(pk=1, registration="closed").save()
    assert not sign_up("Fay", link)


def test_an_invitation_lasts_two_weeks(link, clock):
    clock.shift(timedelta(days=14))
    assert Client().get(link).status_code == 404
    assert not sign_up("Fay", link)


def test_invitations_can_be_withdrawn(link, client):
    client.post("/desk/invitations/", {"withdraw": ""})
    assert not sign_up("Fay", link)


def test_the_last_use_may_go_while_the_form_is_being_checked(link, client, monkeypatch):
    client.post("/desk/invitations/", {"withdraw": ""})
    monkeypatch.setattr(invitations, "is_invitation", lambda code: True)
    assert not sign_up("Fay", link)


def test_a_refused_form_spends_no_use(link):
    assert not sign_up("#7", link)
    assert invitations.list_invitations().get().uses_left == 2
