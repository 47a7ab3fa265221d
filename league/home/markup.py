"""A dealer's Markdown as safe HTML. Unlike table talk, it has headings, lists and tables."""

from html import unescape

import nh3
from django.utils.text import Truncator
from linkify_it import LinkifyIt
from markdown_it import MarkdownIt

from games.talk import markup as talk

TAGS = talk.TAGS | {"blockquote", "h2", "h3", "h4", "hr", "li", "ol", "ul"}
TAGS |= {"table", "tbody", "td", "th", "thead", "tr"}
SUMMARY_LENGTH = 200

# No images, which would tell their host who is reading.
_PARSER = MarkdownIt("gfm-like", {"html": False, "breaks": True}).disable(["image", "code"])
_PARSER.linkify = LinkifyIt().tlds(talk.ENDINGS).add("ftp:", None).add("//", None)


def render_article(text: str) -> str:
    tokens = _PARSER.parse(text)
    headings = [token for token in tokens if token.type in ("heading_open", "heading_close")]
    # The title is the page's h1, and a screen reader expects no level to be skipped.
    levels = sorted({token.tag for token in headings})
    for token in headings:
        token.tag = f"h{min(2 + levels.index(token.tag), 4)}"
    return nh3.clean(
        _PARSER.renderer.render(tokens, _PARSER.options, {}),
        tags=TAGS,
        attributes={"a": {"href"}, "ol": {"start"}},
        url_schemes={*talk.SCHEMES},
    )


def summarise(html: str) -> str:
    """Its first words as plain text, from its paragraphs if it has any: lists run together."""
    prose = _strip_tags(html, dropping=TAGS - talk.TAGS) or _strip_tags(html, dropping={"table"})
    return Truncator(prose).chars(SUMMARY_LENGTH)


def _strip_tags(html: str, dropping: set[str]) -> str:
    text = nh3.clean(html, tags=set(), attributes={}, clean_content_tags=dropping)
    return " ".join(unescape(text).split())
