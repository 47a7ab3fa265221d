import re

from tests.conftest import PASSWORD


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


def link_in(letter):
    return re.search(r"https?://\S+/accounts/\S+", letter.body)[0]
