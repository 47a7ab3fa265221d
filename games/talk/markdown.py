"""Members' Markdown as safe HTML. Any markup of their own stays text."""

import nh3
from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt

# An image would tell its host who is reading, and a heading would pass for the page's own.
# A line such as "[Ben]: liar" would be taken for a link's reference, and vanish.
_PARSER = (
    MarkdownIt("commonmark", {"html": False, "breaks": True})
    .enable("strikethrough")
    .disable(["image", "heading", "lheading", "reference"])
)
TAGS = {"a", "blockquote", "br", "code", "em", "hr", "li", "ol", "p", "pre", "s", "strong", "ul"}


def render(text: str) -> SafeString:
    return mark_safe(
        nh3.clean(
            _PARSER.render(text),
            tags=TAGS,
            attributes={"a": {"href"}, "ol": {"start"}},
            url_schemes={"http", "https", "mailto"},
            link_rel="nofollow noopener noreferrer ugc",
        )
    )
