"""The manual's pages for players, shown on the site from the same Markdown."""

from dataclasses import dataclass
from functools import cache
from itertools import pairwise

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe
from django.utils.text import slugify
from markdown_it import MarkdownIt
from markdown_it.token import Token

PAGES = ("playing", "talk", "practice", "hosting", "fair-play", "collusion")


@dataclass(frozen=True)
class Page:
    title: str
    sections: dict[str, str]
    """Each heading by its anchor."""
    html: SafeString


def guide(request: HttpRequest, name: str = PAGES[0]) -> HttpResponse:
    if name not in PAGES:
        raise Http404
    return render(request, "guide.html", {"page": read_page(name)})


@cache
def read_page(name: str) -> Page:
    markdown = MarkdownIt("commonmark", {"html": False}).enable("table")
    text = (settings.MANUAL / f"{name}.md").read_text(encoding="utf-8")
    _opening, title, _closing, *tokens = markdown.parse(text)
    sections = {}
    for token, following in pairwise(tokens):
        if token.type == "heading_open":
            token.attrs["id"] = anchor = slugify(following.content)
            if token.tag == "h2":
                sections[anchor] = following.content
        _redirect_links(following.children or [])
    html = markdown.renderer.render(tokens, markdown.options, {})
    return Page(title.content, sections, mark_safe(html))


def _redirect_links(inline: list[Token]) -> None:
    """A link to a page of the manual that the site does not show becomes plain text."""
    is_hidden = False
    for token in inline:
        if token.type == "link_open":
            file, mark, anchor = str(token.attrs["href"]).partition("#")
            name = file.removesuffix(".md")
            is_hidden = name != file and name not in PAGES
            if name in PAGES:
                token.attrs["href"] = reverse("guide", args=[name]) + mark + anchor
        token.hidden = is_hidden and token.type in ("link_open", "link_close")
