import re

from allauth.account.models import EmailAddress

from games.notices.delivery import send_notices
from tests.conftest import PASSWORD
from tests.league.views.browsing import browser, page, send

NEW = {"password1": "queen of clubs", "password2": "queen of clubs"}


def sign_up(client, name="Nia", address="nia@example.org", **more):
    form = {"username": name, "email": address, "password1": PASSWORD}
    return client.post("/accounts/signup/", form | more)


def sign_in(client, login, password=PASSWORD, **more):
    return client.post("/accounts/login/", {"login": login, "password": password}, **more)


def signed_in_as(client):
    """A name, or None."""
    response = client.get("/accounts/profile/")
    return response.wsgi_request.user.username if response.status_code == 200 else None


def save_profile(client, **changes):
    return client.post("/accounts/profile/", {"time_zone": "UTC", "theme": "auto"} | changes)


def confirmed(user):
    EmailAddress.objects.create(user=user, email=user.email, primary=True, verified=True)
    return user


def change_address(client, address):
    client.post("/accounts/reauthenticate/", {"password": PASSWORD})
    return client.post("/accounts/email/", {"action_add": "", "email": address}, follow=True)


def delivered(mailbox):
    """What one run of the job brings, by address."""
    mailbox.letters.clear()
    send_notices()
    letters = {to: letter for [to], letter in mailbox.letters}
    assert len(letters) == len(mailbox.letters)
    return letters


def link_in(letter):
    return re.search(r"https?://\S+/accounts/\S+", letter.get_content())[0]


def submit(client, response, changes=None):
    """Sends the first form of a page, and follows where it leads."""
    form = page(response).one("main").all("form")[0]
    action = form.attributes.get("action") or response.wsgi_request.get_full_path()
    return send(client, form, changes, action, follow=True)


def tap(client, response, words):
    [link] = [each for each in page(response).one("main").all("a") if each.text == words]
    return client.get(link["href"], follow=True)


def confirm(client, letter):
    return submit(client, client.get(link_in(letter)))


def reset_password(mailbox, address):
    client = browser()
    client.post("/accounts/password/reset/", {"email": address})
    submit(client, client.get(link_in(delivered(mailbox)[address]), follow=True), NEW)
