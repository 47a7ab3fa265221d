"""The cells of a Markdown table, as its reader sees them."""

import re

from markdown_it import MarkdownIt

PARSER = MarkdownIt()
BAR = re.compile(r"(?<!\\)\|")
RULE = re.compile(r"(?=.*-)(?=.*\|)[-:|\s]+")
MARKUP = re.compile(r"[*_`\[\\<&]")
MAX_CELL = 500


def is_table(line: str, following: str) -> bool:
    """Whether this line can be the header of one."""
    return line.lstrip().startswith("|") or ("|" in line and bool(RULE.fullmatch(following)))


def split_row(line: str) -> list[str]:
    return [_plain_text(cell.strip()) for cell in BAR.split(line.strip().removeprefix("|"))]


def _plain_text(cell: str) -> str:
    if len(cell) > MAX_CELL or not MARKUP.search(cell):
        return cell
    [inline] = PARSER.parseInline(cell)
    parts = inline.children or []
    return "".join(part.content for part in parts if part.type in ("text", "code_inline"))
