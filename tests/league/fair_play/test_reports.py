import json

import pytest

from games.exceptions import NotFound, RateLimited
from games.moderation import inspection
from games.notices import inbox
from games.talk import posts, rooms
from league.fair_play import reports
from league.fair_play.models import Report
from league.transfer.personal_data import delete_member, stream_member_data
from tests.conftest import member
from tests.dealing import LIARS_CLUE, deal
from tests.league.nights.common import told
from tests.league.views.browsing import browser, page
from tests.refusals import refused

WAITS = "A report waits for a dealer."


def report_post(table, reporter, number=1, room="table", text="That was <b>rude</b>."):
    form = {"about": f"post-{number}", "text": text}
    return browser(reporter).post(f"{table.url}report/?room={room}", form)


def read(dealer, status=200):
    return page(browser(dealer).get(Report.objects.get().get_absolute_url()), status)


def test_a_report_on_a_post_is_taken_up_and_answered(cast, dealer):
    ada, ben = cast[:2]
    table = deal(cast[:3])
    posts.post_talk(ben, table.id, "You are a fool.")
    form = page(browser(ada).get(f"{table.url}report/")).one("form", id="report")
    offered = [each["value"] for each in form.all("input", name="about")]
    assert sorted(offered) == ["player-2", "player-3", "post-1"]
    assert report_post(table, ada)["Location"] == "/reports/"
    assert (told(dealer), told(ben)) == ([WAITS], [])
    assert "1 open report" in browser(dealer).get("/desk/").text
    shown = read(dealer).one(id="report").text
    assert all(each in shown for each in ("Ada", "Ben", "<b>rude</b>", "You are a fool."))

    desk, address = browser(dealer), Report.objects.get().get_absolute_url()
    desk.post(address, {"state": "taken-up"})
    assert "Being looked into" in browser(ada).get("/reports/").text
    assert "Say what you found" in page(desk.post(address, {"state": "upheld"}), 422).text
    desk.post(address, {"state": "upheld", "answer": "He is warned."})
    assert told(ada) == [
        "A dealer is looking into your report.",
        "A dealer has answered your report.",
    ]
    assert all(each in browser(ada).get("/reports/").text for each in ("Upheld", "He is warned."))
    assert (told(dealer), told(ben)) == ([], [])
    assert "Ada on Ben" in page(desk.get("/desk/members/2/")).one(id="reports").text
    assert "He is warned" not in browser(ben).get("/desk/log/").text

    late = page(desk.post(address, {"state": "dismissed", "answer": "Second thoughts"}), 422)
    assert ("just been closed" in late.text, "Second thoughts" in late.text) == (True, True)
    assert Report.objects.get().state == "upheld"


def test_no_dealer_who_is_involved_is_told_of_it_or_can_read_it(cast, dealer):
    reporter, accused, sitting = (member(name, is_staff=True) for name in ("Rex", "Abe", "Sid"))
    table = deal([cast[0], accused, sitting])
    posts.post_talk(accused, table.id, "Something vile")
    report_post(table, reporter)
    assert [*reports.list_readers(Report.objects.get())] == [dealer]
    for involved in (reporter, accused, sitting):
        assert told(involved) == []
        read(involved, 404)
        for path in ("/desk/", "/desk/fair-play/", "/desk/reports/", accused.get_absolute_url()):
            assert (
                "/desk/reports/" + Report.objects.get().pk not in browser(involved).get(path).text
            )
        with refused(NotFound, "not_found"):
            reports.answer_report(involved, Report.objects.get().pk, "dismissed", "No")
    read(cast[0], 403)


def test_the_reporter_hears_when_no_dealer_is_free_to_read_it(cast, dealer):
    address = f"{dealer.get_absolute_url()}report/"
    shown = browser(cast[0]).post(address, {"text": "Unfair"}, follow=True).text
    assert "Every dealer is involved" in shown
    assert "Unfair" in read(member("Newly", is_staff=True)).text


def test_a_post_in_a_private_room_stays_sealed_until_a_logged_look_or_the_end(cast, dealer):
    table = deal(cast[:4], LIARS_CLUE, allows_private_talks=True)
    room, (writer, reader, third, _fourth) = rooms.make_private_key([0, 1]), table.players
    posts.post_talk(writer, table.id, "Tell me your hand.", room=room)
    assert report_post(table, third, room=room).status_code == 404
    report_post(table, reader, room=room)
    secrets = ("Tell me your hand.", writer.username, reader.username)
    assert not any(each in read(dealer).one("main").text for each in secrets)
    assert not page(browser(dealer).get(f"/desk/members/{writer.gambler_number}/")).all(
        id="reports"
    )
    looker = member("Lou", is_staff=True)
    inspection.inspect_hands(looker, table.id, "A report")
    assert all(each in read(looker).text for each in secrets)
    table.guess(0)
    assert all(each in read(dealer).text for each in secrets)


def test_at_an_anonymous_table_it_names_an_alias(cast, dealer):
    table = deal(cast[:4], LIARS_CLUE, anonymous=True)
    accused, reporter, alias = *table.players[:2], table.sight(None).players[0]
    form = {"about": f"player-{alias.gambler_number}", "text": "Slow"}
    own = page(browser(reporter).post(f"{table.url}report/", form, follow=True)).one("main").text
    for shown in (own, read(dealer).one("main").text, "".join(stream_member_data(reporter))):
        assert (alias.name in shown, accused.username in shown) == (True, False)
    table.guess(0)
    assert accused.username in read(dealer).text


def test_a_refusal_keeps_what_was_typed(cast, dealer, clock):
    table = deal(cast[:3])
    posts.post_talk(cast[1], table.id, "Boo")
    report_post(table, cast[0])
    for reporter, number, why in [
        (cast[0], 1, "reported that post already"),
        (cast[1], 1, "cannot report yourself"),
        (cast[0], 2, "no such post"),
        (cast[0], "x", "Choose a player or a post"),
    ]:
        shown = page(report_post(table, reporter, number, text="A long story"), 422).text
        assert (why in shown, "A long story" in shown) == (True, True)
    for _report in range(reports.MAX_A_DAY - 1):
        reports.make_report(cast[0], reports.Subject(cast[1].pk), "Again")
    with refused(RateLimited, "rate_limited"):
        reports.make_report(cast[0], reports.Subject(cast[1].pk), "Again")
    clock.shift(24 * 3600)
    reports.make_report(cast[0], reports.Subject(cast[1].pk), "Again")


def test_its_maker_is_told_of_each_word_while_it_is_looked_into(cast, dealer):
    report = reports.make_report(cast[0], reports.Subject(cast[1].pk), "Hm")
    for answer in ("One moment.", "Which game was it?"):
        reports.answer_report(dealer, report.pk, "taken-up", answer)
        assert inbox.count_unread(cast[0]) == 1
        browser(cast[0]).get("/notices/")


def test_only_its_maker_can_withdraw_it(cast, dealer):
    report = reports.make_report(cast[0], reports.Subject(cast[1].pk), "Hm")
    assert browser(cast[1]).post("/reports/", {"withdraw": report.pk}).status_code == 409
    browser(cast[0]).post("/reports/", {"withdraw": report.pk})
    assert (Report.objects.get().state, told(dealer)) == ("withdrawn", [])
    assert not read(dealer).all(id="answer")


@pytest.mark.parametrize("leaver", [0, 1])
def test_it_is_in_its_makers_download_alone_and_goes_with_either_account(cast, dealer, leaver):
    reports.make_report(cast[0], reports.Subject(cast[1].pk), "Hm")
    made = [json.loads("".join(stream_member_data(each)))["reports"] for each in cast[:2]]
    assert [[(each["about"], each["text"]) for each in own] for own in made] == [
        [("Ben", "Hm")],
        [],
    ]
    delete_member(cast[leaver])
    assert (Report.objects.exists(), told(dealer)) == (False, [])
