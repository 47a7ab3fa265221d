import pytest

from accounts.models import User
from tests.accounts.common import confirm, delivered, sign_in, sign_up, signed_in_as
from tests.league.views.browsing import page


def test_a_newcomer_is_signed_in_with_the_next_gambler_number(client, cast):
    assert sign_up(client, "Nia  de Vries ", time_zone="Europe/Amsterdam").url == "/"
    assert signed_in_as(client) == "Nia de Vries"
    nia = User.objects.get(email="nia@example.org")
    assert (nia.gambler, nia.time_zone, nia.is_staff) == ("#06", "Europe/Amsterdam", False)


@pytest.mark.parametrize(
    ("wrong", "sentence"),
    [
        ({"password1": "short"}, "too short"),
        ({"password1": "password"}, "too common"),
        ({"time_zone": "Mars/Olympus"}, "valid choice"),
        ({"email": "nia"}, "valid email"),
        ({"email": "ada@example.org"}, "already registered"),
    ],
)
def test_a_wrong_form_is_explained_and_keeps_the_name(client, cast, wrong, sentence):
    form = page(sign_up(client, **wrong)).one("main").one("form")
    assert sentence in form.text
    assert form.fields["username"] == "Nia"
    assert User.objects.count() == len(cast)


def test_where_the_site_has_mail_the_address_is_confirmed_first(client, mailbox):
    sign_up(client)
    assert signed_in_as(client) is None
    confirm(client, delivered(mailbox)["nia@example.org"])
    assert signed_in_as(client) == "Nia"
    client.logout()
    sign_in(client, "Nia")
    assert signed_in_as(client) == "Nia"


def test_without_a_mail_server_sign_up_promises_no_mail(client, db):
    home = page(client.get(sign_up(client).url))
    assert [note.text for note in home.all("p", role="status")] == ["You are signed in as Nia."]
