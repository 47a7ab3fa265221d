import pytest

from league.competitions import mending
from league.competitions.jobs import hold_cups
from league.competitions.models import Cup
from tests.dealing import DOUBLE_BLUFF, LIARS_CLUE
from tests.league.competitions.common import begin, fresh, seeds, set_up, tables, wait, win
from tests.league.nights.common import told
from tests.league.views.browsing import browser, page, refusal, send

pytestmark = pytest.mark.slow

NAME = "<i>Cup</i> {0} & co"
TERMS = {"name": NAME, "starts_at": "2030-03-10T20:00", "final-game": f"{LIARS_CLUE}:sealed"}


def plan_of(cup):
    return [(each.game, each.table_size, each.advancing) for each in cup.stages.order_by("number")]


def test_a_dealer_sets_a_cup_up_and_changes_it_and_nothing_typed_is_lost(cast, dealer):
    client = browser(dealer)
    assert browser(cast[0]).get("/desk/cups/new/").status_code == 403
    form = page(client.get("/desk/cups/new/")).one(id="terms")
    typed = TERMS | {"members": "Ada", "round1-game": DOUBLE_BLUFF, "round2-advancing": 9}
    again = page(send(client, form, typed), 422).one(id="terms")
    assert "Fewer must go through" in again.text
    for wrong in ({"starts_at": "2030-03-01T20:00"}, {"prizes": "1, 2"}, {"final-table_size": 5}):
        page(send(client, again, {"round2-advancing": 3} | wrong), 422)
    assert not Cup.objects.exists()
    send(client, again, {"round2-advancing": 3})
    cup = Cup.objects.get()
    assert plan_of(cup) == [(DOUBLE_BLUFF, 5, 2), (DOUBLE_BLUFF, 5, 3), (LIARS_CLUE, 4, 0)]
    assert cup.stages.get(advancing=0).options == {"sealed": True}
    assert f"A dealer has entered you for {NAME}" in told(cast[0])[0]

    form = page(client.get(f"/desk/cups/{cup.pk}/change/")).one(id="terms")
    send(client, form)
    assert (len(plan_of(cup)), len(told(cast[0]))) == (3, 1)
    send(
        client,
        form,
        {
            "round1-game": "hosted:vote-out",
            "round1-table_size": "",
            "final-game": DOUBLE_BLUFF,
            "final-table_size": 6,
        },
    )
    assert plan_of(cup)[0][0] == "hosted"
    assert "have changed" in told(cast[0])[-1]
    for path in ("/", "/cups/", cup.get_absolute_url()):
        assert NAME in page(browser().get(path)).text


def test_a_member_enters_and_withdraws_until_entries_close(cast, dealer, clock):
    cup, client = set_up(dealer, cast[1:]), browser(cast[0])
    path = cup.get_absolute_url()
    assert browser().post(path, {"do": "enter"}).url.startswith("/accounts/login/")
    shown = page(client.post(path, {"do": "enter"}, follow=True))
    assert "Ada" in shown.one(id="entrants").text
    assert "1 goes through without playing" in shown.one(id="bracket").text
    assert "has entered already" in refusal(client.post(path, {"do": "enter"}), 409)
    client.post(path, {"do": "withdraw"})
    wait(clock)
    assert refusal(client.post(path, {"do": "enter"}), 409) == "Entries have closed."


def test_a_cup_on_hold_offers_no_entry_once_its_hour_has_passed(cast, dealer, clock):
    cup = set_up(dealer, [])
    mending.hold_cup(dealer, cup.pk)
    wait(clock)
    assert page(browser(cast[0]).get(cup.get_absolute_url())).all(id="own-part") == []
    assert "Enter by" not in browser().get("/cups/").text


def test_the_bracket_follows_the_cup_to_the_front_page_and_the_champions_own(dealer, clock):
    p = seeds(10)
    cup, client = begin(dealer, p), browser(p[9])

    def shown(part):
        return page(client.get(cup.get_absolute_url())).one(id=part)

    first = tables(cup)[0]
    assert shown("own-part").one("a")["href"] == first.url
    assert cup.get_absolute_url() in [link["href"] for link in page(client.get(first.url)).all("a")]
    assert shown("round-2").text == "Final Liar's Clue The final table 4 players"
    assert "Spring Cup" in page(client.get("/")).one(id="cups").text
    win(cup, p[9])
    assert "Seed 10 Player 9 Through Place 1 Seed 3 Player 2 Place 2" in shown("round-1").text
    assert "You are through" in shown("own-part").text
    win(cup, p[3])
    assert "You are in the final" in shown("own-part").text
    wait(clock)
    win(cup, p[9])
    assert shown("champions").text == "★ Champion Player 9"
    assert "Player 9Spring Cup" in page(browser().get("/")).one(id="champions").text
    assert "Champion of Spring Cup" in page(browser().get(p[9].get_absolute_url())).text


def test_the_desk_offers_the_powers_that_apply(cast, dealer, outsider):
    cup, client = set_up(dealer, cast[:4]), browser(dealer)

    def use(power, **typed):
        form = page(client.get(f"/desk/cups/{cup.pk}/")).one("details", id=power).one("form")
        return send(client, form, {f"{power}-{name}": value for name, value in typed.items()})

    assert "is not in this competition" in page(use("remove", player="Olga"), 409).text
    for power, typed in {
        "add": {"member": "Olga", "leaver": "Ada"},
        "hold": {},
        "deal": {},
    }.items():
        page(use(power, **typed), 302)
    hold_cups()
    [table] = tables(cup)
    assert {*table.players} == {*cast[1:4], outsider}
    page(use("back"), 422)
    use("back", reason="The wrong game.")
    assert (table.table.status, fresh(cup).is_held) == ("void", True)
    use("cancel", reason="No time.")
    assert "This was called off" in page(client.get(cup.get_absolute_url())).text
