from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from accounts.models import ApiToken, User
from tests.accounts.common import sign_in, signed_in_as
from tests.conftest import PASSWORD


def run(*arguments):
    printed = StringIO()
    call_command(*arguments, stdout=printed)
    return printed.getvalue()


def create_dealer(name):
    run("createsuperuser", "--noinput", f"--username={name}", "--email=Boss@example.org")


def test_the_first_dealer_signs_in_without_waiting_for_a_mail(db, client, settings, monkeypatch):
    settings.ACCOUNT_EMAIL_VERIFICATION = "mandatory"
    monkeypatch.setenv("DJANGO_SUPERUSER_PASSWORD", PASSWORD)
    create_dealer("The Boss")
    sign_in(client, "the boss")
    assert (signed_in_as(client), User.objects.get().gambler) == ("The Boss", "#01")
    assert [client.get(path).status_code for path in ("/status/", "/admin/")] == [200, 200]


@pytest.mark.parametrize(("name", "sentence"), [("ADA", "already taken"), ("#9", "cannot hold")])
def test_a_dealers_name_is_checked_like_any_other(cast, name, sentence):
    with pytest.raises(CommandError, match=sentence):
        create_dealer(name)


def test_token_prints_a_token_and_nothing_else(cast):
    [token] = run("token", "eve lyn").splitlines()
    assert ApiToken.owner_of(token) == cast[4]


def test_token_names_a_member_who_does_not_exist(cast):
    with pytest.raises(CommandError, match="No member is called Zed"):
        run("token", "Zed")
