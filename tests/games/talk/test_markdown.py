import pytest

from games.talk.threads import render_markdown


def test_emphasis_lists_and_line_breaks_are_kept():
    html = render_markdown("**a** ~~b~~\nc\n\n- d")
    assert html == "<p><strong>a</strong> <s>b</s><br>\nc</p>\n<ul>\n<li>d</li>\n</ul>\n"


def test_a_link_passes_on_neither_the_page_nor_its_standing():
    assert 'rel="nofollow noopener noreferrer ugc"' in render_markdown("[a](https://example.org)")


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
