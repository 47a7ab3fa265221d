"""The first request with a form's nonce and fields runs the view. The rest get its answer.

The view runs in no transaction of ours, so a slow one holds no lock. If its process dies, its
repeats are refused, since nothing can tell whether it acted, unless the view is `idempotent`.
"""

import hashlib
import json
import time
import zlib
from base64 import urlsafe_b64encode
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from cryptography.fernet import Fernet
from django.conf import settings
from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse, HttpResponseBase, QueryDict
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from games.locking import queue_transaction
from league.common.errors import render_error, wants_json
from league.submissions.models import Submission

View = TypeVar("View", bound=Callable[..., HttpResponseBase])
WAIT_SECONDS = 10
POLL_SECONDS = 0.05


def make_idempotency_key(form: QueryDict) -> str:
    """For a move or a post, which is stored with its key and so acts once even across a crash."""
    fields = sorted(each for each in form.lists() if each[0] != "csrfmiddlewaretoken")
    return ascii(fields) if form.get("once") else ""


def repeatable(view: View) -> View:
    """Marks a view that takes a form but changes nothing."""
    vars(view)["repeatable"] = True
    return view


def idempotent(view: View) -> View:
    """Marks a view that stores its own key or sets a value, so it may run again."""
    vars(view)["idempotent"] = True
    return view


class SubmissionMiddleware:
    """It comes before the session and CSRF middleware, to see the cookies that they set."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        response = self.get_response(request)
        if claim := vars(request).get("submission_claim"):
            # An update fits only the page that asked for it, so a repeat asks for its own.
            is_update = response.status_code == 200 and "X-Versions" in request.headers
            is_update = is_update and "HX-Redirect" not in response
            claim.settle(HttpResponse(status=204) if is_update else response)
        return response

    def process_view(self, request: HttpRequest, view: object, *_rest: Any) -> HttpResponse | None:
        # The API reads its own bodies, and has its own Idempotency-Key.
        if request.path_info.startswith("/api/") or getattr(view, "repeatable", False):
            return None
        # A page's script sends one request at a time, and repeats only one whose answer was lost.
        if getattr(view, "idempotent", False) and wants_json(request):
            return None
        if not (request.POST.get("once") and "csrfmiddlewaretoken" in request.POST):
            return None
        claim = Claim(_describe_form(request), request.COOKIES)
        give_up_at = time.monotonic() + WAIT_SECONDS
        while not claim.take():
            if answer := claim.read_answer():
                return answer
            if time.monotonic() > give_up_at:
                if getattr(view, "idempotent", False):
                    break
                unfinished = _(
                    "That was sent already, and the site has not finished with it. "
                    "Look whether it has worked before you send it anew."
                )
                return render_error(request, 409, unfinished)
            time.sleep(POLL_SECONDS)
        vars(request)["submission_claim"] = claim
        return None


class Claim:
    """One browser's right to act on one form.

    The cookies are part of it, or another site could sign a visitor in with an answer of its own.
    """

    def __init__(self, form: str, cookies: Mapping[str, str]) -> None:
        names = settings.CSRF_COOKIE_NAME, settings.SESSION_COOKIE_NAME
        self.form, self.cookies = form, {name: cookies.get(name, "") for name in names}
        secret = salted_hmac("submission", ascii((form, self.cookies)), algorithm="sha512").digest()
        self.key, self.cipher = secret[:32].hex(), Fernet(urlsafe_b64encode(secret[32:]))
        self.rows = Submission.objects.filter(key=self.key)

    def take(self, answer: str = "") -> bool:
        try:
            with queue_transaction():
                Submission.objects.create(key=self.key, answer=answer)
        except IntegrityError:
            return False
        return True

    def settle(self, response: HttpResponseBase) -> None:
        # A refusal changed nothing, and the same form may succeed in a moment.
        if response.status_code >= 400 or not isinstance(response, HttpResponse):
            with queue_transaction():
                self.rows.delete()
            return
        answer = self._encrypt(response)
        with queue_transaction():
            self.rows.update(answer=answer)
        # Signing in changes both cookies, and a second tap may carry the old ones or the new.
        changed = {name: cookie.value for name, cookie in response.cookies.items()}
        later = Claim(self.form, self.cookies | changed)
        if later.key != self.key:
            later.take(later._encrypt(response))

    def read_answer(self) -> HttpResponse | None:
        stored = self.rows.values_list("answer", flat=True).first()
        if not stored:
            return None
        status, headers, cookies, body = json.loads(zlib.decompress(self.cipher.decrypt(stored)))
        response = HttpResponse(body, status=status, headers=headers)
        for cookie in cookies:
            response.cookies.load(cookie)
        return response

    def _encrypt(self, response: HttpResponse) -> str:
        cookies = [cookie.OutputString() for cookie in response.cookies.values()]
        answer = json.dumps([response.status_code, {**response.headers}, cookies, response.text])
        return self.cipher.encrypt(zlib.compress(answer.encode())).decode()


def _describe_form(request: HttpRequest) -> str:
    files = []
    for name, uploads in request.FILES.lists():
        for upload in uploads:
            files.append((name, hashlib.sha256(upload.read()).hexdigest()))
            upload.seek(0)
    return ascii((request.path, sorted(request.POST.lists()), files))
