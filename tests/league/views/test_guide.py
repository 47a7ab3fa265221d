import pytest

from league.views.guide import PAGES
from tests.league.views.browsing import page

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("name", PAGES)
def test_a_page_has_the_manuals_headings_and_no_dead_link(client, settings, name):
    guide = page(client.get(f"/guide/{name}/")).one("article")
    lines = (settings.MANUAL / f"{name}.md").read_text().splitlines()
    assert [each.text for each in guide.all("h2")] == [
        line.removeprefix("## ") for line in lines if line.startswith("## ")
    ]
    for link in guide.all("a"):
        path, _mark, anchor = link["href"].partition("#")
        if not path.startswith("https://"):
            target = page(client.get(path)) if path else guide
            assert not anchor or target.one(id=anchor)


def test_the_operators_pages_are_not_shown(client):
    assert client.get("/guide/operating/").status_code == 404


def test_the_warning_about_the_database_is_on_the_page_on_fair_play(client):
    footer = page(client.get("/")).one("footer")
    assert "database" not in footer.text
    [link] = [each for each in footer.all("a") if each.text == "Fair play"]
    assert "holds the site's database" in page(client.get(link["href"])).text
