import pytest
from allauth.account.forms import SignupForm
from allauth.account.views import SignupView
from django.db import IntegrityError
from django.test import Client

from accounts.models import NAME_TAKEN, User
from accounts.views import Signup
from tests.conftest import PASSWORD, member
from tests.races.racing import Finish, before_calling, race


class TestTwoSignUpWithOneName:
    def sign_up(self, name, address):
        form = {"username": name, "email": address, "password1": PASSWORD}
        response = Client(raise_request_exception=False).post("/accounts/signup/", form)
        return response.status_code, str(NAME_TAKEN) in response.text

    def race(self):
        return race(
            lambda: self.sign_up("Dana", "one@example.org"),
            lambda: self.sign_up("dana", "two@example.org"),
            stop=before_calling(SignupForm, "save"),
        )

    def test_the_slower_is_told_that_the_name_is_taken(self):
        assert self.race() == Finish((200, True), (302, False), second_waited=False)
        assert [user.username for user in User.objects.all()] == ["dana"]

    def test_with_only_the_forms_check_the_slower_meets_an_error(self, monkeypatch):
        monkeypatch.setattr(Signup, "form_valid", SignupView.form_valid)
        assert self.race().first == (500, False)


class TestTwoNewcomersAtOnce:
    @pytest.fixture
    def racers(self, cast):
        def number_of(name):
            try:
                return member(name).gambler_number
            except IntegrityError:
                return "taken"

        return lambda: number_of("Fay"), lambda: number_of("Gus")

    def test_they_get_the_next_two_gambler_numbers(self, racers):
        assert race(*racers) == Finish(6, 7, second_waited=True)

    def test_without_the_lock_they_reach_for_the_same_number(self, racers):
        assert race(*racers, locks=False) == Finish("taken", 6, second_waited=False)
