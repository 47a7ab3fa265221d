"""A post's Markdown as safe HTML. It is rendered once, when the post is made."""

import re

import nh3
from django.utils.html import linebreaks
from linkify_it import LinkifyIt
from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline

TAGS = {"a", "br", "code", "em", "p", "pre", "s", "strong"}
SCHEMES = ("http", "https", "mailto")
# Without its scheme, an address needs one of these endings. "I lied.No" is not in Norway.
ENDINGS = ["com", "org", "net", "edu", "gov", "info", "io", "gg", "eu", "uk", "de", "fr", "nl"]
# Each of these costs the parser time, and a post with more is not prose. It is shown as typed.
MARKS = re.compile(r"[\n!#$%&*+\-:<=>@\[\\\]^_`{}~]|\.\S")
MAX_MARKS = 300
PRODUCT = re.compile(r"(?<=[^\W_]|[)\]])\*+(?=[^\W_]|[(\[]|[-+]\d)")
LINK = re.compile(r"\[[^\[\]]+\]\((?i:https?://|mailto:)")


def _keep_as_typed(state: StateInline, silent: bool) -> bool:
    """The stars of 2*3*4 are no emphasis, and a bracket that starts no link is just text.

    The parser's own search for a bracket's partner is slow, so it is spared where it can be.
    """
    source, start = state.src, state.pos
    if source[start] == "[" and not LINK.match(source, start):
        end = start + 1
    elif product := PRODUCT.match(source, start, state.posMax):
        end = product.end()
    else:
        return False
    if not silent:
        state.pending += source[start:end]
    state.pos = end
    return True


def _keep_first_line(state: StateCore) -> None:
    """What follows the ``` that opens a block names a language in Markdown, and would vanish."""
    for token in state.tokens:
        if token.type == "fence" and token.info.strip():
            token.content, token.info = f"{token.info.strip()}\n{token.content}", ""


class Parser(MarkdownIt):
    """No lists, quotes, rules or headings: they would change "3.", "- 3", "> 5" and "# 1".

    No images either, which would tell their host who is reading.
    """

    def __init__(self) -> None:
        super().__init__("zero", {"breaks": True, "linkify": True})
        self.enable(["newline", "escape", "backticks", "fence", "emphasis", "strikethrough"])
        self.enable(["link", "autolink", "linkify"])
        self.inline.ruler.after("text", "as_typed", _keep_as_typed)
        self.core.ruler.after("block", "first_line", _keep_first_line)
        self.linkify = LinkifyIt().tlds(ENDINGS).add("ftp:", None).add("//", None)

    def validateLink(self, url: str) -> bool:
        return url.lower().startswith(tuple(f"{scheme}:" for scheme in SCHEMES))


_PARSER = Parser()


def render_markdown(text: str) -> str:
    if len(MARKS.findall(text)) > MAX_MARKS:
        return linebreaks(text, autoescape=True)
    return nh3.clean(
        _PARSER.render(text),
        tags=TAGS,
        attributes={"a": {"href"}},
        url_schemes={*SCHEMES},
        link_rel="nofollow noopener noreferrer ugc",
    )
