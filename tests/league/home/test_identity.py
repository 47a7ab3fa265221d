import email
import email.policy

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import OperationalError, connection

from games.exceptions import Forbidden
from games.identity import current
from games.identity.current import fetch_crest, get_identity
from games.identity.models import League
from games.moderation.models import DeskEntry
from games.notices import feed
from games.notices.webhook import delivery, services
from league.home import looks, news, pages
from league.transfer.backup.dump import back_up
from league.transfer.backup.restore import restore_backup
from tests.dealing import deal
from tests.games.notices.common import post
from tests.games.notices.test_webhook import DISCORD, bodies
from tests.league.home.common import RED, flag, opened, saved
from tests.league.views.browsing import browser, page, send
from tests.refusals import refused

NAME = 'Zoë’s <b>"Club"</b>, Ltd; =?a'


@pytest.fixture
def named(dealer):
    looks.set_identity(dealer, NAME, "Trust nobody", "#7a2740")


def upload(client, data):
    return client.post("/desk/league/crest/", {"picture": SimpleUploadedFile("a.png", data)})


def test_a_dealer_names_the_league_and_can_take_the_colour_back(dealer):
    client = browser(dealer)
    form = page(client.get("/desk/league/")).one(id="identity")
    send(client, form, {"name": " The\n Club "})
    assert (get_identity().name, get_identity().accent) == ("The Club", "")
    send(client, form, {"name": "The Club", "accent": "#FFFF00"})
    assert get_identity().accent == "#ffff00"
    send(client, form, {"name": "The Club", "accent": "#ffff00", "house_colours": ""})
    assert (get_identity().accent, DeskEntry.objects.count()) == ("", 3)


@pytest.mark.parametrize(
    "bad", [{"name": "\u200b"}, {"name": "a\u202eb"}, {"name": "W" * 41}, {"accent": "red;}a{"}]
)
def test_a_bad_field_is_refused_and_the_rest_is_kept(dealer, bad):
    typed = {"name": "The Club", "motto": "Trust nobody", "accent": "#7a2740"}
    again = page(browser(dealer).post("/desk/league/", typed | bad), 422).one(id="identity")
    assert (again.fields["motto"], League.objects.count()) == ("Trust nobody", 0)


def test_only_a_dealer_changes_anything(cast):
    for path in ("league/", "league/crest/", "new-page/", "news/new/", "news/1/act/"):
        assert browser(cast[0]).post(f"/desk/{path}").status_code == 403
    with refused(Forbidden, "not_dealer"):
        looks.set_identity(cast[0], "Mine", "", "")


def test_every_kind_of_page_has_the_name_and_the_colour(named, cast, client):
    answers = [
        *map(client.get, ["/", "/accounts/login/", "/nowhere/", deal(cast).url]),
        client.post("/accounts/login/", {"login": "long" * 40_000}),
        browser(cast[0]).get("/"),
    ]
    assert [each.status_code for each in answers] == [200, 200, 404, 200, 413, 200]
    for answer in answers:
        shown = page(answer, answer.status_code)
        assert shown.one("title", id="title").text.endswith(f"· {NAME}")
        [sheet] = [each["href"] for each in shown.all("link") if "colours" in each["href"]]
    assert "light-dark(#7a2740, " in client.get(sheet).text
    assert "Trust nobody" in shown.one("footer").text


def test_a_crest_is_in_every_icon_and_only_its_own_address_is_cached(named, dealer, client):
    spade = get_identity().icons["512"]
    assert opened(client.get(spade).content).getpixel((0, 0)) == (
        *bytes.fromhex(get_identity().palette.banner[1:]),
    )
    assert upload(browser(dealer), saved(flag((300, 300)))).status_code == 302
    manifest, home = client.get("/manifest.webmanifest").json(), page(client.get("/"))
    assert (manifest["name"], manifest["description"]) == (NAME, "Trust nobody")
    paths = [each["src"] for each in [*manifest["icons"], *home.all("img")]]
    for answer in map(client.get, paths):
        icon = opened(answer.content)
        assert icon.getpixel((icon.width // 3, icon.width // 2)) == (*RED, 255)
        assert "immutable" in answer["Cache-Control"]
        assert not answer.cookies
    assert paths[0] in client.get("/service-worker.js").text
    assert "no-store" in client.get(spade)["Cache-Control"]
    browser(dealer).post("/desk/league/crest/", {"remove": ""})
    assert (get_identity().icons["512"], fetch_crest()) == (spade, b"")


def test_a_bad_upload_says_why(dealer):
    assert "SVG" in page(upload(browser(dealer), b"<svg/>"), 422).one(id="upload").text
    assert "picture is over 5 MB" in page(upload(browser(dealer), bytes(6_000_000)), 413).text


def test_it_costs_no_query_until_it_is_due_and_outlasts_the_database(
    named, settings, monkeypatch, django_assert_num_queries
):
    def wait():
        later = current.monotonic() + settings.IDENTITY_SECONDS
        monkeypatch.setattr(current, "monotonic", lambda: later)

    def fail(*_query):
        raise OperationalError

    League.objects.update(name="Renamed elsewhere")
    with django_assert_num_queries(0):
        assert get_identity().name == NAME
    wait()
    with connection.execute_wrapper(fail):
        assert get_identity().name == NAME
    wait()
    assert get_identity().name == "Renamed elsewhere"


def test_mail_and_the_calendar_have_the_name_as_text(named, cast, outsider, client, settings):
    deal(cast)
    client.post("/accounts/password/reset/", {"email": outsider.email})
    letters, shown = post(), NAME.replace("=?", "= ?")
    for to in (cast[0].email, outsider.email):
        read = email.message_from_bytes(letters[to].message().as_bytes(), policy=email.policy.SMTP)
        [sender] = read["From"].addresses
        assert (sender.display_name, sender.username) == (shown, "bluffhouse")
        assert read["Subject"].lstrip().startswith(f"[{shown}] ")
        assert NAME in letters[to].body
    assert r'X-WR-CALNAME:Zoë’s <b>"Club"</b>\, Ltd' in feed.build_calendar(cast[0]).decode()
    settings.DEFAULT_FROM_EMAIL = "The Operator <op@example.org>"
    deal(cast)
    assert post()[cast[0].email].from_email == settings.DEFAULT_FROM_EMAIL


@pytest.mark.parametrize(("name", "sender"), [("The Club", "The Club"), ("Discord Liars", None)])
def test_the_webhook_posts_as_the_league_if_discord_allows_its_name(
    dealer,
    service,
    settings,
    name,
    sender,
):
    settings.SITE_URL = "https://club.example.org"
    looks.set_identity(dealer, name, "", "#7a2740")
    services.connect_webhook(service.url + DISCORD)
    delivery.post_test()
    [body] = bodies(service)
    assert body.get("username") == sender
    assert body["avatar_url"].startswith("https://club.example.org/looks/")


@pytest.mark.django_db(transaction=True)
def test_all_of_it_is_in_the_backup(named, dealer, tmp_path):
    looks.set_crest(dealer, saved(flag()))
    pages.add_page(dealer, "About", "Since 2004.")
    news.publish_post(dealer, "Finals", "On Friday.")
    before = get_identity(), fetch_crest(), [*news.list_posts().values()]
    back_up(tmp_path / "league.zip")
    looks.remove_crest(dealer)
    restore_backup(tmp_path / "league.zip", replace=True)
    assert (current.reload_identity(), fetch_crest(), [*news.list_posts().values()]) == before
