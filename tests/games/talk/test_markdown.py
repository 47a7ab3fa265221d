import re
from html import unescape

import pytest
from django.utils.html import strip_tags
from hypothesis import given, settings
from hypothesis import strategies as st

from games.talk.markup import MAX_MARKS, render_markdown


def read(text):
    return unescape(strip_tags(render_markdown(text))).strip()


def links_in(text):
    return [unescape(each) for each in re.findall(r'href="(.*?)"', render_markdown(text))]


def test_emphasis_code_and_line_breaks_are_kept():
    html = render_markdown("**a** *2* ~~b~~\n`c`\n\n```\nd\n```")
    assert html == (
        "<p><strong>a</strong> <em>2</em> <s>b</s><br>\n<code>c</code></p>\n"
        "<pre><code>d\n</code></pre>\n"
    )


@pytest.mark.parametrize(
    "text",
    [
        *("3. Ada\n7. Ben", "1) no\n1) yes", "> 5 cards", ">= 5", "- 3", "+ 2", "+2", "* 4", "# 1"),
        *("2*3*4", "2**3**4", "(1+2)*(3)*4", "5*-1*2", "1_000_000", "7\n---", "7\n==="),
        *("[5](6)", "[1]: 2", "&#51;", "3.14", "1.2.3.4", "<3", "007."),
    ],
)
def test_numbers_stay_as_typed(text):
    assert read(text) == text
    assert not links_in(text)


SUM = st.from_regex(r"([-+>#] ?)?[0-9]{1,3}([-+*/.=<>x][0-9]{1,2}){0,4}[.)]?", fullmatch=True)


@settings(derandomize=True, max_examples=40)
@given(st.lists(SUM, min_size=1, max_size=4).map("\n".join))
def test_any_lines_of_sums_stay_as_typed(text):
    assert read(text) == text


def test_the_first_line_of_a_block_is_not_lost():
    assert read("``` 5 cards\nK Q\n```") == "5 cards\nK Q"


@pytest.mark.parametrize(
    ("text", "links"),
    [
        ("See https://example.se/a_b_c?x=1&y=2.", ["https://example.se/a_b_c?x=1&y=2"]),
        ("(www.example.org), example.com", ["http://www.example.org", "http://example.com"]),
        ("[the rules](https://example.org)", ["https://example.org"]),
        ("ada@example.org", ["mailto:ada@example.org"]),
        ("I lied.No really, @Ada", []),
        ("`https://example.org`", []),
    ],
)
def test_an_address_becomes_a_link(text, links):
    assert links_in(text) == links


def test_a_link_passes_on_neither_the_page_nor_its_standing():
    assert 'rel="nofollow noopener noreferrer ugc"' in render_markdown("https://example.org")


@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script>",
        '<b onclick="x">bold</b>',
        "[a](javascript:alert(1))",
        "# Result",
        "[Ben]: liar",
        "{{ sight.view }} 🃏 مرحبا",
    ],
)
def test_other_markup_stays_text(text):
    assert render_markdown(text) == f"<p>{text.replace('<', '&lt;').replace('>', '&gt;')}</p>\n"


@pytest.mark.parametrize(
    "text", ["![a](https://example.org/a.png)", "[a](data:image/png;base64,A)"]
)
def test_nothing_is_fetched_for_the_reader(text):
    assert "<img" not in render_markdown(text)
    assert '"data:' not in render_markdown(text)


def test_a_post_that_is_mostly_marks_is_not_parsed():
    text = "*a* <b> " + "[" * MAX_MARKS
    assert render_markdown(text) == f"<p>*a* &lt;b&gt; {'[' * MAX_MARKS}</p>"
