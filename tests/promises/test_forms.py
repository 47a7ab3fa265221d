"""Every form that the tour finds acts once, however often it is sent."""

from copy import deepcopy
from random import Random
from urllib.parse import urljoin, urlsplit

import pytest
from django.apps import apps
from django.core import mail
from django.core.cache import caches
from django.urls import resolve

from league.submissions.models import Submission
from tests.browser import tour
from tests.conftest import PASSWORD, member
from tests.league.views.browsing import browser, page
from tests.promises.twins import undone

pytestmark = [pytest.mark.django_db, pytest.mark.slow]

# By the last word of a field's name. A new form that needs more says so in the test's failure.
TYPED = {
    "username": "Stranger",
    "login": "Ada",
    "email": "ada.new@example.org",
    "again": "ada.new@example.org",
    **dict.fromkeys(["password", "oldpassword", "password1", "password2"], PASSWORD),
    "address": "ada.new@example.org",
    "substitute": "Stand In",
    "member": "Stand In",
    "keep_for": "Stand In",
    "starts_at": "2030-04-10T19:00",
    "name": "Omar",
    "old": "Old Hand",
    "new": "Ada",
    "price": "5",
    "url": f"https://discord.com/api/webhooks/{'1' * 18}/{'a' * 68}",
    "chips": "1",
    "place": "1",
    "player": "Ada",
    "game": "Poker",
    "text": "player,chips,date\nAda,5,2024-03-04",
}
# One would call the service, and the tour's webhook has no address. The others need a file.
ALWAYS_REFUSED = {"desk-webhook: Send a test", "desk-crest: Upload", "formats: Add it to mi"}
# Menus are chosen from at random, until the form is accepted.
TRIES = 6
BY_TYPE = {"number": "1", "date": "2030-04-10", "time": "19:00", "checkbox": "on"}


def filled(form, outside, random):
    """As a member would send it: with a choice in each group, and each needed field typed in."""
    sent = form.fields
    for field in [*form.all(), *outside]:
        about, name = field.attributes, field.attributes.get("name")
        if not name or field.tag == "button" or sent.get(name) or "disabled" in about:
            continue
        word = name.rpartition("-")[2]
        if field.tag == "select":
            options = [*field.all("option", selected=None), *field.all("option")]
            sent[name] = options[0]["value"]
            if "required" in about and not sent[name]:
                sent[name] = random.choice([each["value"] for each in options if each["value"]])
        elif about.get("type") == "radio":
            sent[name] = about["value"]
        elif name == "held":  # The last player's, since it goes to the first.
            sent[name] = form.all("input", name=name)[-1]["value"]
        elif "required" in about or name.startswith("1-") or word in ("text", "price"):
            sent[name] = TYPED.get(word) or BY_TYPE.get(about.get("type"), "Some words")
    return {name: value for name, value in sent.items() if name}


def presses(stop, client):
    """For each button of each form that is posted: what to call it, its address and its fields."""
    response = client.get(stop.path, follow=True)
    here = response.wsgi_request.get_full_path()
    shown = page(response, stop.status)
    for form in shown.all("form", method="post"):
        outside = shown.all("input", form=form.attributes.get("id", ""))
        for button in form.all("button"):
            about = button.attributes
            address = urljoin(here, about.get("formaction") or form.attributes.get("action"))
            own = {about["name"]: about.get("value", "")} if "name" in about else {}
            match = resolve(urlsplit(address).path)
            if about.get("type") != "button" and not getattr(match.func, "repeatable", False):
                for seed in range(TRIES):
                    fields = filled(form, outside, Random(seed)) | own
                    yield f"{match.view_name}: {button.text[:12]}", address, fields


def stored():
    models = (model for model in apps.get_models() if model is not Submission)
    rows = {model: [*model._base_manager.order_by("pk").values()] for model in models}
    return rows, len(mail.outbox)


def answer_of(response):
    cookies = {name: cookie.value for name, cookie in response.cookies.items()}
    return response.status_code, response.get("Location"), response.content, cookies


def repeats_that_differ(client, address, fields):
    """None if the form is refused. A repeat is sent before the first answer has come, and after."""
    first_cookies = deepcopy(client.cookies)
    caches["rates"].clear()
    try:
        with undone():
            first = client.post(address, fields)
            if first.status_code >= 400 or b"errorlist" in first.content:
                return None
            once, differing = stored(), []
            for when, cookies in (("late", client.cookies), ("early", first_cookies)):
                client.cookies = deepcopy(cookies)
                if answer_of(client.post(address, fields)) != answer_of(first):
                    differing.append(f"another answer to the {when} repeat")
            return differing + (["it acted again"] if stored() != once else [])
    finally:
        client.cookies = first_cookies


def walk(stops):
    """By button: what is wrong with its repeats, or None if it was refused wherever it stood."""
    found = {}
    for stop in stops:
        client = browser(stop.user, enforce_csrf_checks=True)
        for name, address, fields in [*presses(stop, client)]:
            if found.get(name) is None:
                found[name] = repeats_that_differ(client, address, fields)
    return found


@pytest.mark.timeout(900)
def test_a_form_sent_twice_leaves_the_database_as_if_sent_once_and_gets_the_first_answer(settings):
    stops = tour.stops()
    member("Stand In")
    found = walk(stops)
    assert {name: faults for name, faults in found.items() if faults} == {}
    refused = {name for name, faults in found.items() if faults is None} - ALWAYS_REFUSED
    assert not refused, f"These were never accepted. Add what they need to TYPED: {refused}"

    # The control: without the middleware, the same walk sees the second table.
    settings.MIDDLEWARE = [name for name in settings.MIDDLEWARE if "Submission" not in name]
    unguarded = walk(stop for stop in stops if stop.name == "new-table")
    assert "it acted again" in unguarded["new-table: Open the tab"]
