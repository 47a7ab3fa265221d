"""Each format from sign-up to chips, by touch, with a silent player and a substitute."""

import pytest
from playwright.sync_api import expect

from tests.browser.playing import bring_up, tap
from tests.browser.screen import SMALL_PHONE, assert_on_one_screen
from tests.conftest import PASSWORD
from tests.hosting import Hosted

pytestmark = pytest.mark.timeout(900)
NAMES = ["Ida", "Jon", "Kit", "Lou", "Mae", "Ned", "Oz"]
SUBSTITUTE = "Sue"


class Evening:
    """Two phones: the host's, and one that is handed from player to player with their cookies."""

    def __init__(self, visit, dealer, clock):
        self.host, self.phone = visit(dealer, "/tables/"), visit(None, "/")
        self.clock, self.cookies = clock, {}
        for page in (self.host, self.phone):
            page.set_viewport_size(SMALL_PHONE)

    def open_table(self, title, seats):
        host = self.host
        tap(host, "[href='/tables/new/hosted/']", "text=Write or change a format")
        tap(host, f"a:has-text('Host it: {title}')")
        host.select_option("[name=seats]", str(seats))
        host.check("[name=ranked]")
        host.check("[name=pace][value=brisk]")
        tap(host, "text=Open the table")
        self.table = Hosted(host.input_value("#link").split("/")[-2])
        for name in NAMES[:seats]:
            self.sign_up(name)
            expect(self.phone.locator("#hosted-by")).to_contain_text("sees everything")
            tap(self.phone, "#take-a-seat")
            expect(self.phone.locator(".chair.mine")).to_be_visible()

    def sign_up(self, name):
        phone = self.phone
        phone.context.clear_cookies()
        phone.goto(f"/accounts/signup/?next={self.table.url}")
        phone.fill("[name=username]", name)
        phone.fill("[name=email]", f"{name}@example.org")
        phone.fill("[name=password1]", PASSWORD)
        tap(phone, "main form button")
        phone.wait_for_url(self.table.url)
        self.cookies[name] = phone.context.cookies()

    def be(self, name):
        self.phone.context.clear_cookies()
        self.phone.context.add_cookies(self.cookies[name])
        self.phone.goto(self.table.url)
        return self.phone

    def replace(self, name):
        tap(self.be(name), "#absence summary >> nth=0", "#ask-resign", "#yes-resign")
        expect(self.phone.locator("#offers")).to_be_attached()
        self.sign_up(SUBSTITUTE)
        tap(self.phone, "text=Take this seat")
        expect(self.phone.locator(".chair.mine")).to_contain_text(SUBSTITUTE)

    def press(self, label, question=None):
        """A whole round for the host: the main button, after its question if it has one."""
        host = self.host
        host.goto(self.table.url)
        expect(host.locator("#main-button")).to_contain_text(label)
        assert_on_one_screen(host)
        if question:
            host.fill("[name=question]", question)
        tap(host, "#main-button")
        expect(host.locator("#main-button")).not_to_contain_text(label)

    def answer(self, answers):
        for name, pick in answers.items():
            phone = self.be(name)
            tap(phone, f".ballot label:has(span:text-is('{pick}'), bdi:text-is('{pick}')) input")
            expect(phone.locator(".ballot .none")).to_be_attached()
            assert_on_one_screen(phone)

    def close(self):
        self.table.expire(self.clock)

    def list_out(self):
        self.host.goto(self.table.url)
        return sorted(self.host.locator(".chair.out .name").all_inner_texts())

    def finish(self):
        """Gives each player's chips, as the standings show them under the format's title."""
        host = self.host
        host.goto(self.table.url)
        tap(host, "#main-button", "#yes-main-button")
        expect(host.locator("#result-title")).to_be_in_viewport()
        host.goto(f"/standings/?game={self.table.table.title}")
        rows = host.locator("#standings tbody")
        names, chips = (rows.locator(cell).all_inner_texts() for cell in ("bdi", ".chips"))
        return {name: int(paid) for name, paid in zip(names, chips, strict=True) if int(paid)}


@pytest.fixture
def evening(visit, dealer, clock):
    return Evening(visit, dealer, clock)


def test_minority_rule(evening):
    evening.open_table("Minority Rule", 6)
    evening.press("Open Round 1", "Cats?")
    evening.press("Queue Round 2", "Tea?")
    evening.answer({"Ida": "Yes", "Jon": "Yes", "Kit": "Yes", "Lou": "Yes", "Mae": "Yes"})
    evening.host.reload()
    expect(evening.host.locator(".progress")).to_contain_text("Waiting for Ned")
    evening.close()
    assert evening.list_out() == ["Ned"]
    evening.replace("Ida")
    expect(evening.phone.locator(".ballot h2")).to_have_text("Tea?")
    evening.answer({"Sue": "No", "Jon": "No", "Kit": "Yes", "Lou": "Yes", "Mae": "Yes"})
    evening.close()
    assert evening.finish() == {"Sue": 2, "Jon": 2}


def test_werewolf(evening):
    evening.open_table("Werewolf", 7)
    evening.press("Deal the secrets")
    roles = {name: evening.be(name).locator("#own summary bdi").text_content() for name in NAMES}
    wolves, [seer], [victim, silent, leaver, villager] = (
        [name for name in NAMES if roles[name] == role] for role in ("Wolf", "Seer", "Villager")
    )
    evening.press("Open Night 1")
    expect(evening.be(villager).locator(".ballot")).to_have_count(0)
    evening.answer({wolves[0]: victim, wolves[1]: victim, seer: wolves[0]})
    evening.press("Queue Day 1")
    evening.close()
    expect(bring_up(evening.be(seer), "#own-log")).to_contain_text(f"{wolves[0]}: a wolf")
    evening.replace(leaver)
    evening.answer(dict.fromkeys([seer, villager, SUBSTITUTE], wolves[0]))
    evening.close()
    evening.press("Open Night 2")
    evening.answer({wolves[1]: seer})
    evening.close()
    evening.press("Open Day 2")
    evening.answer(dict.fromkeys([villager, SUBSTITUTE], wolves[1]))
    evening.close()
    assert evening.list_out() == sorted([victim, seer, silent, *wolves])
    assert evening.finish() == dict.fromkeys([seer, victim, silent, SUBSTITUTE, villager], 1)


def test_vote_out(evening):
    evening.open_table("Vote-out", 4)
    evening.press("Open Vote 1")
    evening.answer({"Ida": "Kit", "Jon": "Kit", "Kit": "Ida"})
    evening.close()
    evening.replace("Jon")
    evening.press("Open Vote 2")
    evening.answer({"Ida": "Lou", "Sue": "Lou"})
    evening.close()
    assert evening.list_out() == ["Kit", "Lou"]
    evening.press("Open Jury vote")
    evening.answer({"Kit": "Sue"})
    evening.close()
    assert evening.finish() == {"Sue": 5}
