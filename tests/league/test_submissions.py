"""What the walk of every form, in tests/promises, does not reach."""

from copy import deepcopy
from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from accounts.models import ApiToken
from games.tables.models import Table
from games.tables.timing import pauses
from games.talk import posts
from games.talk.models import Post
from league.submissions import middleware
from league.submissions.models import Submission, prune_submissions
from tests.conftest import PASSWORD
from tests.dealing import deal
from tests.league.views.browsing import browser, form_at, page, send

NEW_TABLE = "/tables/new/liars-clue/"


def form_on(client, path):
    return page(client.get(path)).one("main").all("form", method="post")[0]


def open_one(client, form):
    return send(client, form, {"seats": 4}, NEW_TABLE)


@pytest.fixture
def ada(cast):
    return browser(cast[0], enforce_csrf_checks=True)


def test_the_same_choices_on_a_page_loaded_anew_act_again(ada):
    for _time in range(2):
        open_one(ada, form_on(ada, NEW_TABLE))
    assert Table.objects.count() == 2


def test_a_program_that_sends_no_nonce_acts_each_time(ada):
    fields = form_on(ada, NEW_TABLE).fields | {"seats": 4}
    del fields["once"]
    for _time in range(2):
        ada.post(NEW_TABLE, fields)
    assert Table.objects.count() == 2


def test_a_refused_form_can_be_sent_again(cast):
    table = deal(cast[:3], pace="brisk")
    client, form = form_at(table, 0, "ready")
    pauses.pause_table(table.id)
    assert send(client, form, {"ready": "yes"}).status_code == 409
    pauses.resume_table(table.id)
    assert send(client, form, {"ready": "yes"}).status_code == 302
    assert table.sight(0).ready


def test_a_form_whose_process_died_is_not_acted_on_again(ada, monkeypatch):
    form = form_on(ada, NEW_TABLE)
    monkeypatch.setattr(middleware.Claim, "settle", lambda *_: None)
    monkeypatch.setattr(middleware, "WAIT_SECONDS", 0)
    open_one(ada, form)
    assert "That was sent already" in page(open_one(ada, form), 409).text
    assert Table.objects.count() == 1


@pytest.mark.parametrize("had_acted", [False, True])
def test_a_post_whose_process_died_can_be_sent_again_and_acts_once(cast, monkeypatch, had_acted):
    client, form = form_at(deal(cast[:3]), 0, "talk-form")
    monkeypatch.setattr(middleware, "WAIT_SECONDS", 0)
    with monkeypatch.context() as dying:
        dying.setattr(middleware.Claim, "settle", lambda *_: None)
        if not had_acted:
            dying.setattr(posts, "post_talk", lambda *_: None)
        send(client, form, {"talk": "Hello"})
    assert send(client, form, {"talk": "Hello"}).status_code == 302
    assert Post.objects.count() == 1


def test_another_file_in_the_same_form_is_another_submission(dealer):
    client = browser(dealer)
    form = form_on(client, "/desk/roster/")
    for name in ("Nia", "Omar"):
        upload = SimpleUploadedFile("roster.txt", name.encode())
        assert name in send(client, form, {"file": upload}, "/desk/roster/").text


def test_a_secret_in_an_answer_is_given_again_but_not_after_signing_out(ada):
    form = form_on(ada, "/accounts/tokens/")
    first, again = (send(ada, form, {"label": "My bot"}, "/accounts/tokens/") for _time in range(2))
    assert (again.content, ApiToken.objects.count()) == (first.content, 1)
    assert "My bot" not in Submission.objects.get().answer
    del ada.cookies["sessionid"]
    assert send(ada, form, {"label": "My bot"}, "/accounts/tokens/").url.startswith(
        "/accounts/login/"
    )


def test_another_browser_is_not_signed_in_by_a_copy_of_the_form(cast):
    own, other = browser(enforce_csrf_checks=True), browser(enforce_csrf_checks=True)
    form, fields = form_on(own, "/accounts/login/"), {"login": "Ada", "password": PASSWORD}
    before = deepcopy(own.cookies)
    assert send(own, form, fields).status_code == 302
    assert send(other, form, fields).status_code == 403
    own.cookies = before
    assert send(own, form, fields).cookies["sessionid"]["httponly"]


def test_answers_are_kept_for_a_day(ada, clock):
    open_one(ada, form_on(ada, NEW_TABLE))
    for hours, kept in ((23, 1), (2, 0)):
        clock.shift(timedelta(hours=hours))
        prune_submissions()
        assert Submission.objects.count() == kept
