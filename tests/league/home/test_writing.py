"""News, and the league's own pages."""

import json

import pytest

from games.exceptions import Conflict
from games.identity.models import NewsPost, Page
from games.moderation import work
from games.notices import digest, retries
from games.notices.models import Bulletin, Channel, Kind, Notice
from games.notices.webhook import services
from league.home import news, pages
from league.home.markup import render_article, summarise
from league.transfer.personal_data import stream_member_data
from tests.dealing import deal
from tests.games.notices.common import browser_of, post
from tests.games.notices.test_webhook import DISCORD
from tests.league.views.browsing import browser, page, send
from tests.refusals import refused

TYPED = {"title": "The <final>", "body": "# When\r\n\r\nOn **Friday** & no later."}


def editor(client, path):
    return page(client.get(path)).one(id="editor")


@pytest.fixture
def finals(dealer):
    return news.publish_post(dealer, "Finals", "On Friday.")


def test_a_dealer_previews_publishes_edits_pins_and_removes_a_post(dealer, client):
    desk, path = browser(dealer), "/desk/news/new/"
    shown = page(send(desk, editor(desk, path), TYPED | {"preview": ""}, path))
    assert (shown.one(id="preview").one("strong").text, NewsPost.objects.count()) == ("Friday", 0)
    address = send(desk, shown.one(id="editor"), action=path).url
    assert "The <final> On Friday & no later." in page(client.get("/")).one(id="news").text
    assert not page(client.get(address)).all(id="powers")
    assert not Notice.objects.exists()

    path = f"/desk{address}"
    send(desk, editor(desk, path), {"title": "Moved"}, path)
    news.publish_post(dealer, "Later", "Text")
    powers = page(desk.get(address)).one(id="powers")
    send(desk, powers, {"action": "pin"})
    assert [each.text for each in page(client.get("/news/")).all("strong")] == ["Moved", "Later"]
    send(desk, powers, {"action": "remove"})
    assert client.get(address).status_code == 404
    late = page(desk.post(path, {"title": "Moved", "body": "An hour's work"}), 404)
    assert late.one(id="typed").text == "An hour's work"


def test_no_dealer_overwrites_another_unawares(dealer, finals):
    desk, path = browser(dealer), f"/desk/news/{finals.pk}/"
    form = editor(desk, path)
    news.edit_post(dealer, finals.pk, "Finals", "On Saturday.", finals.version)
    warned = page(send(desk, form, {"body": "On Sunday."}, path), 409)
    assert NewsPost.objects.get().text == "On Saturday."
    send(desk, warned.one(id="editor"), action=path)
    assert NewsPost.objects.get().text == "On Sunday."


def test_a_post_is_sent_once_by_every_channel_that_a_member_wants(dealer, cast, service):
    services.connect_webhook(service.url + DISCORD)
    phone = browser_of(cast[0], service)
    digest.set_wanted_kinds(cast[1], Channel.MAIL, [Kind.LEAGUE])
    address = browser(dealer).post("/desk/news/new/", TYPED | {"is_sent": "on"}).url
    with refused(Conflict, "already_sent"):
        news.send_post(dealer, NewsPost.objects.get().pk)

    letters = post()
    assert {*letters} == {each.email for each in (*cast, dealer)} - {cast[1].email}
    assert letters[cast[0].email].subject == "[Bluffhouse] The <final>"
    assert "On **Friday** & no later." in letters[cast[0].email].body
    pushed, posted = service.calls
    assert phone.read(pushed) == {"title": "The <final>", "body": "", "path": address}
    assert "On Friday & no later." in json.loads(posted.body)["content"]
    inbox = page(browser(cast[1]).get("/notices/")).one(id="notices")
    assert ("The <final>" in inbox.text, inbox.one("a")["href"]) == (True, address)
    assert (post(), len(service.calls)) == ({}, 2)


def test_news_goes_out_a_little_at_a_time_and_holds_up_nothing_else(
    dealer, cast, finals, service, monkeypatch
):
    monkeypatch.setattr(retries, "NEWS_IN_A_ROUND", 2)
    phones = [browser_of(each, service, each.pk) for each in cast]
    news.send_post(dealer, finals.pk)
    deal(cast[2:])
    first = post()
    assert all("Double Bluff" in first[each.email].subject for each in cast[2:])
    rounds = [first, post(), post(), post()]
    told = [sum("On Friday." in each.body for each in sent.values()) for sent in rounds]
    assert told == [2, 2, 2, 0]
    assert len(service.calls) >= len(phones)


def test_a_post_that_is_removed_while_it_is_being_sent_goes_no_further(
    dealer, finals, service, monkeypatch
):
    services.connect_webhook(service.url + DISCORD)
    monkeypatch.setattr(work, "STEP_COST", 2)
    news.send_post(dealer, finals.pk)
    work.advance_work(f"news {finals.pk}", seconds=0)
    assert Notice.objects.count() == 4
    news.remove_post(dealer, finals.pk)
    assert (post(), service.calls) == ({}, [])
    work.advance_all_work()
    assert (Notice.objects.count(), Bulletin.objects.count()) == (0, 0)


def test_a_dealers_posts_are_in_their_download(dealer, finals):
    [written] = json.loads("".join(stream_member_data(dealer)))["news"]
    assert written["text"] == "On Friday."


def test_markup_is_safe_and_its_headings_begin_below_the_title():
    html = render_article(
        "### One\n\n##### Two\n\n<script>x</script> ![a](https://example.org/a.png)\n"
        "[b](javascript:x) [c](/nights/)\n\n3. three\n\n|a|\n|-:|\n|1|"
    )
    for wanted in ("<h2>One", "<h3>Two", "&lt;script", 'href="/nights/"', '<ol start="3">', "<td>"):
        assert wanted in html
    assert not any(each in html for each in ("<script", "<img", 'href="java', "style="))
    assert len(summarise(render_article("word " * 500))) == 200
    assert summarise(render_article("# Hi\n\n- one\n\nSo & so.")) == "So & so."
    assert summarise(render_article("- one")) == "one"


def test_a_page_is_linked_everywhere_and_keeps_its_address(dealer, client):
    desk = browser(dealer)
    address = desk.post("/desk/new-page/", {"title": "Code of conduct", "body": "Be kind."}).url
    path = "/desk/pages/code-of-conduct/"
    send(desk, editor(desk, path), {"title": "Manners"}, path)
    assert [each.text for each in page(client.get("/accounts/signup/")).all("a", href=address)] == [
        "Manners"
    ] * 2
    assert "Be kind." in page(client.get(address)).text
    assert page(desk.post("/desk/new-page/", {"title": "MANNERS", "body": "Again."}), 409)
    send(desk, page(desk.get(address)).one(id="powers"))
    assert not page(client.get("/")).all("a", href=address)


def test_any_title_has_an_address_and_there_is_a_limit(dealer, client):
    for title in ("🃏", "?", "Правила", "new", *"abcd"):
        assert (
            client.get(pages.add_page(dealer, title, "Text").get_absolute_url()).status_code == 200
        )
    with refused(Conflict, "too_many_pages"):
        pages.add_page(dealer, "One more", "Text")
    assert Page.objects.count() == pages.MAX_PAGES
