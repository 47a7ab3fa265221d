"""Two leagues in one database, by savepoints, and all that one viewer gets from each.

The clock stands still, and chance is seeded afresh for each request, so nothing but the ids
of new rows has to be masked: PostgreSQL does not roll a sequence back.
"""

import json
import re
from contextlib import contextmanager
from copy import deepcopy
from datetime import timedelta
from itertools import zip_longest
from random import Random
from unittest.mock import patch

import time_machine
from django.contrib.contenttypes.models import ContentType
from django.core import mail
from django.core.cache import caches
from django.db import transaction

from accounts import addresses
from accounts.models import ApiToken
from games.notices.delivery import send_notices
from games.notices.models import Feed
from games.tables import access, revisions
from games.tables.actions import dealing
from games.talk.models import Post
from tests.conftest import PASSWORD
from tests.downloads import read_whole
from tests.promises.moves import phase_key
from tests.promises.routes import requests_to

NEW_IDS = re.compile(
    r"(?<=/accounts/tokens/)\d+|(?<=/accounts/confirm-email/)[-:%\w]+"
    r'|(?<="challenge": ")[-\w]+'  # A passkey's comes straight from the operating system.
)
VERSIONS = re.compile(r'data-versions="([^"]+)"')
SHELVES = {"paused": "running"}


class Leak(AssertionError):
    pass


@contextmanager
def undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


@contextmanager
def seeded_chance(seed=3):
    random = Random(seed)
    with (
        patch("secrets.choice", random.choice),
        patch("secrets.token_bytes", random.randbytes),
        patch.object(dealing, "make_secret", lambda: bytes(32)),
    ):
        yield


class Watcher:
    """One viewer, with a browser, an API token and a mailbox, who also reads the server's log."""

    def __init__(self, league, kind, caplog, client):
        self.kind, self.user, self.caplog, self.client = kind, league.people[kind], caplog, client
        self.address = getattr(self.user, "email", "nobody@example.org")
        self.table, self.token = league.table, None
        client.cookies.clear()
        if self.user.is_authenticated:
            client.force_login(self.user)
            client.post("/accounts/reauthenticate/", {"password": PASSWORD})
            self.token = ApiToken.issue(self.user, "Mine")
            Feed.objects.get_or_create(user=self.user, code=f"feed-{self.user.pk}")
        self.cookies = deepcopy(client.cookies)
        self.sight = access.get_visible_table(self.user, self.table.id)
        other = league.people["substitute"]
        self.parts = {
            "table_id": self.table.id,
            "game": self.sight.table.game,
            "phase": phase_key(self.sight),
            "shelf": SHELVES.get(self.sight.table.status, self.sight.table.status),
            "poll_token": revisions.make_token(self.sight),
            "number": league.members_but(self.user)[0].gambler_number,
            "other_name": other.username,
            "cup_id": league.cup.pk,
            "night_id": league.night.pk,
            "object_id": other.pk,
            "content_type_id": ContentType.objects.get_for_model(Post).pk,
            "address": self.address,
            "feed_code": f"feed-{self.user.pk}",
            "token_id": ApiToken.objects.order_by("pk").values_list("pk", flat=True).last() or 0,
            "code": addresses.make_unsubscribe_link(self.user if self.token else other).split("/")[
                -2
            ],
        }

    def requests(self, routes, by=("cookie", "token"), **parts):
        """Each as (credential, method, path, data). A page takes no token."""
        return [
            (credential, *request)
            for request in requests_to(routes, self.sight, self.parts | parts)
            for credential in (by if self.token and "/api/" in request[1] else ["cookie"])
        ]

    def scripted(self, routes):
        """Requests from a page that is open now, and is answered with the regions that it lacks."""
        with undone():
            shown = self.send("cookie", "GET", self.table.url, {})
        self.versions = VERSIONS.search(shown.text)[1]
        return [("script", *request) for request in requests_to(routes, self.sight, self.parts)]

    def compare(self, requests, change, otherwise=lambda: None):
        """Fails if the viewer can tell that the change was made. Gives what they got."""
        before, after = self._gather(requests, otherwise), self._gather(requests, change)
        for what in before:
            if before[what] != after[what]:
                shown = difference(before[what], after[what])
                raise Leak(f"The {self.kind} can tell by {what}:\n{shown}")
        return before

    def _gather(self, requests, change):
        self._lines_read = len(self.caplog.records)
        with undone():
            mail.outbox.clear()
            change()
            got = {"the mail and log of the change": self._mail_and_log()}
            for credential, method, path, data in requests:
                with undone(), seeded_chance():
                    answer = self._call(credential, method, path, data)
                    got[f"{method} {path} {data} by {credential}"] = answer + self._mail_and_log()
            if self.sight.deadline:
                with time_machine.travel(self.sight.deadline - timedelta(hours=1), tick=False):
                    send_notices()
                got["the reminder"] = self._mail_and_log()
        return got

    def send(self, credential, method, path, data):
        caches["rates"].clear()
        caches["template_fragments"].clear()  # Or a twin could be given the other's page.
        client = self.client
        client.cookies = deepcopy(self.cookies)
        headers = {}
        if credential == "token":
            client.cookies.clear()
            headers = {"Authorization": f"Bearer {self.token}"}
        elif credential == "script":
            headers = {"HX-Request": "true", "X-Versions": self.versions}
        if method == "GET":
            return read_whole(client.get(path, data, headers=headers))
        if path.startswith("/api/"):
            return client.post(path, json.dumps(data), "application/json", headers=headers)
        return client.post(path, data, headers=headers)

    def _call(self, credential, method, path, data):
        response = self.send(credential, method, path, data)
        if method == "POST" and response.status_code < 400:
            send_notices()
        assert "no-store" in response["Cache-Control"], f"{path} may be cached."
        text = response.content.decode(errors="backslashreplace")  # It may be a picture.
        masked = NEW_IDS.sub("ID", text)
        if masked != text:
            del response["Content-Length"]
        # The body before the headers, or the first difference would always be its length.
        return f"{response.status_code}\n{masked}\n{response.headers}\n{response.cookies.output()}"

    def _mail_and_log(self):
        letters = [
            NEW_IDS.sub("ID", f"{letter.subject}\n{letter.extra_headers}\n{letter.body}")
            for letter in mail.outbox
            if self.address in letter.to
        ]
        lines = self.caplog.records[self._lines_read :]
        self._lines_read += len(lines)
        mail.outbox.clear()
        return "\n".join([*letters, *(line.getMessage() for line in lines)])


def difference(one, other):
    """The place where two texts first part."""
    at = next(n for n, (a, b) in enumerate(zip_longest(one, other)) if a != b)
    start = max(at - 80, 0)
    return f"- {one[start : start + 200]!r}\n+ {other[start : start + 200]!r}"
