"""Sending pushes. A lock screen is public, so each has headlines and never a card."""

import json
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any

import httpx
from django.db import IntegrityError, InterfaceError, OperationalError
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from pywebpush import WebPusher

from games.identity.current import get_identity
from games.notices import http, retries
from games.notices.digest import Digest, build_digest
from games.notices.models import Channel, Device, Kind, Notice, Push
from games.notices.push import devices, vapid

GONE = (404, 410)
# Windows' push service says this where others say 429.
THROTTLED = 406
# Longer than a phase, since "your move" bears the date on which its phase opened.
LOOKS_BACK = timedelta(days=5)
# A line at its widest is 400 bytes, so a push is well inside the 4 KB that every service takes.
MAX_LINES = 5
MAX_LINE_LENGTH = 100
SHELF_LIFE = timedelta(days=1)


def send_due(by: datetime) -> None:
    _address_pushes(by)
    ready = devices.list_live().exclude(resting_until__gt=by)
    due = Push.objects.filter(due_at__lte=by, device__in=ready)
    due = retries.ration_news(due, Q(notice__kind=Kind.NEWS))
    waiting = ready.filter(pk__in=due.values("device"))
    for device in waiting.select_related("user").order_by("pk"):
        pushes = retries.claim_deliveries(due.filter(device=device).select_related("notice__table"))
        if pushes and not _send(device, pushes):
            return


def _address_pushes(by: datetime) -> None:
    """A push for each recent notice, to each device that its member had by then."""
    recent = Notice.objects.filter(created_at__range=(by - LOOKS_BACK, by))

    def unaddressed(device: Any, user: Any, since: Any) -> QuerySet[Notice]:
        pushed = Push.objects.filter(notice=OuterRef("pk"), device=device)
        return recent.filter(~Exists(pushed), user=user, created_at__gte=since)

    behind = unaddressed(OuterRef(OuterRef("pk")), OuterRef("user"), OuterRef("created_at"))
    for device in devices.list_live().filter(Exists(behind), user__in=recent.values("user")):
        notices = unaddressed(device.pk, device.user_id, device.created_at)
        pushes = [Push(notice=each, device=device, due_at=each.created_at) for each in notices]
        with suppress(IntegrityError):  # The member has just removed the device.
            Push.objects.bulk_create(pushes, ignore_conflicts=True)


def _send(device: Device, pushes: list[Push]) -> bool:
    """False if the service is silent, so that waiting for it holds up no other channel."""
    claimed = Push.objects.filter(pk__in=[push.pk for push in pushes])
    row, notices = Device.objects.filter(pk=device.pk), [push.notice for push in pushes]
    if not devices.name_service(device.endpoint):  # Its host has been taken off the list.
        row.delete()
        return True
    try:
        digest = build_digest(device.user, Channel.PUSH, notices)
        notices = digest.notices
        claimed.exclude(notice__in=notices).update(due_at=None)
        if not notices:
            return True
        answer = _post(device, digest)
    except (InterfaceError, OperationalError):
        raise
    except Exception as error:  # One device must not hold up the others.
        retries.log_failure("A push", notices, type(error).__name__)
        return not isinstance(error, httpx.TimeoutException)

    status = answer.status_code
    if status in GONE:
        devices.expire_device(device)
        return True
    if not answer.is_success:
        retries.log_failure("A push", notices, f"HTTP {status}")
    if not (status == THROTTLED or http.is_worth_retrying(status)):
        claimed.update(due_at=None)
    elif rest := http.read_retry_after(answer):
        until = timezone.now() + rest
        row.update(resting_until=until)
        claimed.exclude(due_at=None).update(due_at=until)
    return True


def _post(device: Device, digest: Digest) -> httpx.Response:
    # pywebpush only encrypts, since its own sender follows redirects.
    keys = {"p256dh": device.p256dh, "auth": device.auth}
    sealed = WebPusher({"endpoint": device.endpoint, "keys": keys}).encode(build_payload(digest))
    headers = build_headers(digest) | {
        "Authorization": vapid.build_authorization(device.endpoint),
        "Content-Encoding": "aes128gcm",
        "Content-Type": "application/octet-stream",
    }
    return http.post(device.endpoint, sealed["body"], headers)


def build_payload(digest: Digest) -> bytes:
    lines = [news.headline for news in digest.tables]
    paths = {news.path for news in digest.tables}
    if digest.league:
        lines.append(_("News from the league"))
        paths |= {notice.path for notice in digest.league}
    lines += [post.title for post in digest.posts.values()]
    paths |= {notice.path for notice in digest.posts}
    title, *body = (
        line[:MAX_LINE_LENGTH]
        for line in [digest.headline, *(each for each in lines if each != digest.headline)]
    )
    path = paths.pop() if len(paths) == 1 else reverse("notices")
    league = [get_identity().name] if get_identity().is_named else []
    message = {"title": title, "body": "\n".join(body[:MAX_LINES] + league), "path": path}
    return json.dumps(message, ensure_ascii=False).encode()


def build_headers(digest: Digest) -> dict[str, str]:
    """A phone that is off until after the deadline is not told to move."""
    deadline = digest.deadline
    life = max(deadline - timezone.now(), timedelta()) if deadline else SHELF_LIFE
    return {"TTL": str(int(life.total_seconds())), "Urgency": "high" if deadline else "normal"}
