import re

import pytest
from django.utils.text import slugify

from tests import CHECKOUT

PAGES = [CHECKOUT / "README.md", *sorted((CHECKOUT / "docs").glob("*.md"))]


def list_links(page):
    found = re.findall(r'\]\((?!https://)([^)]+)\)|src="([^"]+)"', page.read_text(encoding="utf-8"))
    for file, _mark, anchor in ("".join(each).partition("#") for each in found):
        yield (page.parent / file).resolve() if file else page, anchor


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_no_link_is_dead(page):
    for target, anchor in list_links(page):
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.+)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in map(slugify, headings), target.name


def test_every_page_is_one_link_from_a_page_to_start_at():
    starts = {target for target, _anchor in list_links(PAGES[0]) if target in PAGES}
    reached = {target for page in starts for target, _anchor in list_links(page)}
    assert {*PAGES[1:]} - starts - reached == set()
