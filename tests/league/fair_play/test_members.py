import json
from datetime import timedelta

from django.test import Client

from accounts.models import User
from games.moderation import invitations
from league.fair_play import browsers, separations
from league.fair_play.models import Arrival, Note, Separation, Sighting
from league.runtime.jobs import do_chores
from league.transfer import placeholders
from league.transfer.personal_data import delete_member, stream_member_data
from tests.conftest import PASSWORD, member
from tests.dealing import deal
from tests.league.transfer.importing.files import HEADER, pay
from tests.league.views.browsing import browser, page


def desk_page(dealer, about):
    return page(browser(dealer).get(f"/desk/members/{about.gambler_number}/"))


def sign_in(client, *members):
    for each in members:
        form = {"login": each.username, "password": PASSWORD}
        answer = client.post("/accounts/login/", form, REMOTE_ADDR="203.0.113.9")
        assert answer.status_code == 302
        client.post("/accounts/logout/")


def test_the_page_says_when_and_by_whose_link_they_came(cast, dealer, client):
    client.get(f"/accounts/invited/{invitations.create_invitation(dealer, 1)}/")
    form = {"username": "Nia", "email": "nia@example.org", "password1": PASSWORD}
    client.post("/accounts/signup/", form)
    pay(f"{HEADER}Old hand,5,2024-03-04", dealer=dealer)
    placeholders.make_links(dealer)
    placeholders.claim_placeholder(placeholders.list_valid_links()[0].code, "o@example.org", "pw")
    for name in ("Nia", "Old hand"):
        known = desk_page(dealer, User.objects.get(username=name)).one(id="known").text
        assert "Joined on 4 Mar 2030, by a link from Dot." in known
    assert "No invitation is on record" in desk_page(dealer, cast[0]).one(id="known").text


def test_it_counts_whom_they_play_with_but_not_in_private_or_behind_aliases(cast, dealer):
    deal(cast[:3])
    deal([cast[0], cast[1], cast[3]], ranked=False)
    deal([cast[0], cast[1], cast[4]], anonymous=True)
    deal([cast[0], cast[1], cast[4]], private=True)
    rows = desk_page(dealer, cast[0]).one(id="companions").all("tr")
    assert [[cell.text for cell in (*row.all("th"), *row.all("td"))] for row in rows] == [
        ["Plays with", "Of 2 public games", "Ranked"],
        ["Ben", "2", "1"],
        ["Cleo", "1", "1"],
        ["Dev", "1", "0"],
    ]


def test_notes_are_for_the_other_dealers(dealer):
    sid = member("Sid", is_staff=True)
    address = f"/desk/members/{sid.gambler_number}/notes/"
    browser(dealer).post(address, {"note-text": "Often <late>."})
    assert "Often <late>." in desk_page(dealer, sid).one(id="notes").text
    assert "Often" not in desk_page(sid, sid).text + "".join(stream_member_data(sid))
    assert browser(sid).post(address, {"note-text": "A saint."}).status_code == 422
    browser(sid).post(address, {"remove": Note.objects.get().pk})
    browser(dealer).post(address, {"remove": Note.objects.get().pk})
    assert not Note.objects.exists()


def test_accounts_that_share_a_browser_are_shown_by_a_random_mark(cast, dealer, clock):
    shared, sid = Client(), member("Sid", is_staff=True)
    sign_in(shared, cast[0], cast[1], cast[0])
    sign_in(Client(), cast[2])
    sign_in(Client(), cast[3], sid)

    def groups(viewer):
        found = page(browser(viewer).get("/desk/fair-play/")).one(id="browsers").all("li")
        return sorted(sorted(link.text for link in each.all("a")) for each in found)

    assert groups(dealer) == [["Ada", "Ben"], ["Dev", "Sid"]]
    assert groups(sid) == [["Ada", "Ben"]]
    assert "Shares a browser with Ben" in desk_page(dealer, cast[0]).text
    assert "Shares a browser" not in desk_page(sid, cast[3]).text + desk_page(dealer, cast[2]).text
    cookie, stored = shared.cookies[browsers.COOKIE], str([*Sighting.objects.values()])
    assert (cookie["httponly"], cookie.value in stored, "203.0" in stored) == (True, False, False)
    clock.shift(browsers.KEPT_FOR + timedelta(days=1))
    do_chores()
    assert not Sighting.objects.exists()


def test_it_is_in_their_download_and_goes_with_their_account(cast, dealer):
    ada = cast[0]
    sign_in(Client(), ada)
    Arrival.objects.create(member=ada, invited_by=dealer)
    separations.keep_apart(dealer, ada, cast[1], "A feud")
    browser(dealer).post("/desk/members/1/notes/", {"note-text": "Warned."})
    own = json.loads("".join(stream_member_data(ada)))
    assert (own["invited_by"], own["kept_apart_from"]) == (["Dot"], ["Ben"])
    assert own["browsers"] == [{"day": "2030-03-04"}]
    delete_member(ada)
    assert not any(model.objects.exists() for model in (Arrival, Note, Separation, Sighting))
