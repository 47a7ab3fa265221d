"""Discord and Slack: connecting one, what it takes, and keeping text from becoming its markup."""

import html
import re
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any

import httpx
from django.conf import settings
from django.utils import timezone
from django.utils.translation import gettext as _

from games.exceptions import Illegal
from games.identity.current import Identity
from games.notices import http
from games.notices.models import Bulletin, Webhook

MAX_URL_LENGTH = 500


class Service(ABC):
    name: str
    hosts: tuple[str, ...]
    path: str
    room: int
    """The most characters that a message's lines may take, once they are escaped."""
    can_mention = False

    @abstractmethod
    def escape(self, text: str) -> str: ...

    @abstractmethod
    def message(self, heading: str, link: str, lines: Sequence[str]) -> dict[str, Any]:
        """The heading is plain text, and the lines come from `fitting`."""

    def mention(self, message: dict[str, Any], ids: Sequence[str]) -> dict[str, Any]:
        """The message, made to call these accounts and no others."""
        return message

    def build_url(self, address: str) -> str:
        """Where to post, for the address that a dealer gave."""
        return address

    def sign(self, message: dict[str, Any], league: Identity) -> dict[str, Any]:
        """As sent by the league, where the service lets a webhook say so. Slack does not."""
        return message

    def fitting(self, sentences: Sequence[str]) -> list[str]:
        """As many of the first sentences as one message holds, escaped. At least one."""
        lines: list[str] = []
        for sentence in sentences:
            line = self._line(sentence)
            if _measure("\n".join([*lines, line])) > self.room:
                break
            lines.append(line)
        return lines

    def _line(self, sentence: str) -> str:
        text = " ".join(sentence.split())
        while _measure(self.escape(text)) > self.room:
            text = text[: len(text) * 9 // 10] + "…"
        return self.escape(text)


class Discord(Service):
    name = "Discord"
    hosts = ("discord.com", "ptb.discord.com", "canary.discord.com", "discordapp.com")
    path = r"/api(/v\d+)?/webhooks/\d+/[\w-]+(\?thread_id=\d+)?"
    # Discord takes 2,000. The rest is for the heading and its link.
    room = 1400
    can_mention = True

    MAX_LENGTH = 2000
    SUPPRESS_EMBEDS = 1 << 2
    # Markdown and mentions; the stops inside an address; the stop that would number a list.
    MARKUP = re.compile(r"[\\*_~`|<>\[\]#@/+-]|[.:](?=\S)|(?<=\d)\.(?= )")
    # It refuses a whole message if its sender has such a name.
    REFUSED_NAME = re.compile(r"(?i)discord|clyde|[@#:]|```|^(everyone|here)$")

    def build_url(self, address: str) -> str:
        # With no version Discord answers as v6, whose Retry-After is in milliseconds.
        versioned = re.sub(r"/api(/v\d+)?/webhooks/", "/api/v10/webhooks/", address, count=1)
        # Without `wait`, it reports no error for a message that it did not save.
        return str(httpx.URL(versioned).copy_merge_params({"wait": "true"}))

    def sign(self, message: dict[str, Any], league: Identity) -> dict[str, Any]:
        signed = {**message}
        if league.is_named and not self.REFUSED_NAME.search(league.name):
            signed["username"] = league.name
        # Discord fetches the picture, so the site must be a public one.
        if league.has_own_looks and re.match(r"https://[^/]+\.", settings.SITE_URL):
            signed["avatar_url"] = settings.SITE_URL + league.icons["maskable"]
        return signed

    def escape(self, text: str) -> str:
        return self.MARKUP.sub(r"\\\g<0>", text)

    def message(self, heading: str, link: str, lines: Sequence[str]) -> dict[str, Any]:
        return {
            "content": "\n".join([f"**{self.escape(heading)}** <{link}>", *lines]),
            "allowed_mentions": {"parse": []},
            "flags": self.SUPPRESS_EMBEDS,
        }

    def mention(self, message: dict[str, Any], ids: Sequence[str]) -> dict[str, Any]:
        content = message["content"]
        named: list[str] = []
        for each in filter(str.isdecimal, ids):
            if _measure(longer := f"{content} <@{each}>") <= self.MAX_LENGTH:
                content, named = longer, [*named, each]
        return message | {"content": content, "allowed_mentions": {"parse": [], "users": named}}


class Slack(Service):
    name = "Slack"
    hosts = ("hooks.slack.com",)
    path = r"/services(/\w+){3}"
    room = 3000

    def escape(self, text: str) -> str:
        return html.escape(text, quote=False)

    def message(self, heading: str, link: str, lines: Sequence[str]) -> dict[str, Any]:
        title = self.escape(heading)
        texts = [
            {"type": "mrkdwn", "text": f"*<{self.escape(link)}|{title}>*", "verbatim": True},
            {"type": "plain_text", "text": "\n".join(lines), "emoji": False},
        ]
        return {"text": title, "blocks": [{"type": "section", "text": text} for text in texts]}


def find_service(url: str) -> Service | None:
    """None for an address that we do not call."""
    if len(url) > MAX_URL_LENGTH:
        return None
    for service in (Discord(), Slack()):
        is_listed = http.match_host(url, [*service.hosts, *settings.WEBHOOK_HOSTS])
        if is_listed and re.fullmatch(f"https://[^/]+{service.path}", url):
            return service
    return None


def _measure(text: str) -> int:
    """In UTF-16, where an emoji counts twice: the stricter way to count characters."""
    return len(text.encode("utf-16-le")) // 2


def connect_webhook(url: str) -> Service:
    service = find_service(url)
    if service is None:
        raise Illegal(
            _(
                "That is not a webhook’s address. Discord’s start with "
                "https://discord.com/api/webhooks/ and Slack’s with "
                "https://hooks.slack.com/services/."
            ),
            "webhook_address",
        )
    posts = Webhook.objects.values_list("posts", flat=True).first() or Webhook.Posts.ALL
    Webhook(pk=1, url=url, posts=posts, due_at=timezone.now()).save()
    return service


def disconnect_webhook() -> bool:
    """Returns whether there was a webhook to remove."""
    Bulletin.objects.filter(is_waiting=True).update(is_waiting=False)
    removed, _by_model = Webhook.objects.all().delete()
    return bool(removed)
