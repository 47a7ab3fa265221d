"""Posting to the webhook: one message at a time, in order, and no faster than it allows."""

import json
from datetime import timedelta
from itertools import takewhile
from typing import Any

import httpx
from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from games.engine.phrases import phrase
from games.exceptions import Conflict, RateLimited
from games.identity.current import get_identity
from games.notices import http, outbox, retries
from games.notices.models import Bulletin, Webhook
from games.notices.webhook import mentions
from games.notices.webhook.services import Service, find_service
from games.tables.rendering.names import name_table
from games.tables.rendering.sentences import TextRenderer, load_sentences, make_renderer

BETWEEN_MESSAGES = timedelta(seconds=1)
# The waits double up to about an hour.
MAX_DOUBLINGS = 6
OLD_NEWS = timedelta(days=2)
MAX_LINES = 40
MAX_HEADING_LENGTH = 60
NO_ANSWER = 0
DEAD = (401, 403, 404, 410)


def post_due() -> None:
    waiting = Bulletin.objects.filter(is_waiting__in=[True])  # So that SQLite uses the index.
    hook = _claim() if waiting.exists() else None
    if hook is None:
        return
    service = find_service(hook.url)
    if service is None:  # Its host has been taken off the list.
        _mark_dead(hook)
        return
    waiting.filter(at__lt=timezone.now() - OLD_NEWS).update(is_waiting=False)
    queue = [*waiting.select_related("table").order_by("pk")[:MAX_LINES]]
    if not queue:
        return
    message, count = _build_message(service, queue)
    status = _post(hook, service, message)
    if status == NO_ANSWER or http.is_worth_retrying(status):
        return
    waiting.filter(pk__in=[each.pk for each in queue[:count]]).update(is_waiting=False)


def post_test() -> None:
    """Tries even a dead webhook, and revives it if it answers."""
    hook = Webhook.objects.first()
    service = find_service(hook.url) if hook else None
    if hook is None or service is None:
        raise Conflict(_("Set a webhook first."), "no_webhook")
    if hook.failure == 429 and timezone.now() < hook.due_at:
        raise RateLimited(_("%s has asked us to wait. Try again shortly.") % service.name)
    lines = service.fitting([_("This is a test. The league’s public news will appear here.")])
    _post(hook, service, service.message(get_identity().name, f"{settings.SITE_URL}/", lines))


def _claim() -> Webhook | None:
    now = timezone.now()
    due = Webhook.objects.filter(is_dead=False, due_at__lte=now)
    if not due.exists():
        return None
    with transaction.atomic():
        if hook := due.select_for_update().first():
            hook.attempts = min(hook.attempts + 1, MAX_DOUBLINGS)
            hook.due_at = retries.schedule_retry(now, hook.attempts)
            hook.save()
    return hook


def _build_message(service: Service, queue: list[Bulletin]) -> tuple[dict[str, Any], int]:
    """The first bulletin and those of its table that follow it, and how many that is."""
    first, table = queue[0], queue[0].table
    said, names = load_sentences((each.sentence for each in queue), "a line for the webhook")
    if table is None:
        heading, path = _("News from the league"), first.path
        sentences = [TextRenderer(others=names).say(said[0])]
    else:
        heading, path = name_table(table), table.get_absolute_url()
        sitters = make_renderer(table).sitters
        # A line with mentions is a message by itself, which leaves room for them.
        run = (
            [first]
            if first.phase
            else takewhile(lambda each: each.table == table and not each.phase, queue)
        )
        sentences = [
            TextRenderer(sitters, each.at, names).say(sentence)
            for each, sentence in zip(run, said, strict=False)
        ]
    lines = service.fitting(sentences)
    message = service.message(heading[:MAX_HEADING_LENGTH], settings.SITE_URL + path, lines)
    if table and first.phase:
        message = service.mention(message, mentions.list_mentioned(table, first.phase))
    return message, len(lines)


def _post(hook: Webhook, service: Service, message: dict[str, Any]) -> int:
    """Notes on the webhook how it went, and gives the status."""
    url, message = service.build_url(hook.url), service.sign(message, get_identity())
    try:
        answer = http.post(url, json.dumps(message).encode(), {"Content-Type": "application/json"})
    except httpx.HTTPError:
        _select_row(hook).update(failure=NO_ANSWER)
        return NO_ANSWER
    now, status = timezone.now(), answer.status_code
    _select_row(hook).update(failure=None if answer.is_success else status)
    if status in DEAD or answer.is_redirect:
        _mark_dead(hook)
    elif not http.is_worth_retrying(status):
        _select_row(hook).update(attempts=0, due_at=now + _find_pause(answer))
    elif rest := http.read_retry_after(answer):
        _select_row(hook).update(due_at=now + rest)
    if answer.is_success:
        _select_row(hook).update(sent_at=now, is_dead=False)
    return status


def _find_pause(answer: httpx.Response) -> timedelta:
    is_spent = answer.headers.get("X-RateLimit-Remaining") == "0"
    rest = http.read_retry_after(answer, "X-RateLimit-Reset-After") if is_spent else None
    return max(rest or BETWEEN_MESSAGES, BETWEEN_MESSAGES)


def _mark_dead(hook: Webhook) -> None:
    with transaction.atomic():
        if _select_row(hook).filter(is_dead=False).update(is_dead=True):
            Bulletin.objects.filter(is_waiting=True).update(is_waiting=False)
            outbox.notify(
                User.objects.dealers(),
                f"webhook {timezone.now().timestamp()}",
                phrase("The league’s Discord or Slack webhook has stopped working. Set a new one."),
                reverse("desk-webhook"),
            )


def _select_row(hook: Webhook) -> QuerySet[Webhook]:
    """Matches no row if a dealer has set another address meanwhile."""
    return Webhook.objects.filter(url=hook.url)
