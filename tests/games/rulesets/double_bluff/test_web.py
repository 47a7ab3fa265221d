"""The claim, the ballot and the exchange, as forms on the table's page."""

import pytest

from games.rulesets.double_bluff.web.forms import lay_out_hand
from tests.browser.tour import play_until
from tests.dealing import deal
from tests.league.views.browsing import (
    SCRIPT,
    browser,
    form_at,
    nothing_changes,
    page,
    refusal,
    send,
)

pytestmark = pytest.mark.slow


@pytest.fixture
def table(cast):
    return deal(cast[:4], pace="brisk")


def duty(table, seat):
    return page(browser(table.players[seat]).get(table.url)).one(id="duty").text


class TestTheClaim:
    @pytest.fixture
    def card(self, table):
        """The lowest in seat 0's hand."""
        return table.view(0).hand[0]

    def test_it_is_entered_and_then_shown_to_its_maker(self, table, card):
        assert "you are absent" in duty(table, 0)
        client, form = form_at(table, 0, "claim")
        shown = page(send(client, form, {"card": card, "kind": "lowest"}, follow=True))
        assert "is my lowest card.” This is true" in shown.one(id="standing-claim").text
        assert (table.view(0).claim.card, table.sight(0).todo) == (card, False)

    def test_the_main_button_sends_it_and_then_gives_way_to_ready(self, table):
        def foot():
            return page(browser(table.players[0]).get(table.url)).one(id="onward")

        assert "You haven’t claimed yet" in foot().text
        assert foot().one(id="send-claim", form="claim")["class"] == "primary unarmed"
        table.claim(0)
        assert foot().one(id="ready-button")["class"] == "primary"
        assert foot().one(id="send-claim")["class"] == "primary armed"

    def test_the_only_card_of_a_suit_takes_no_position(self, table, card):
        send(*form_at(table, 0, "claim"), {"card": card, "kind": "only_of_suit", "position": 3})
        assert (table.view(0).claim.kind, table.view(0).claim.position) == ("only_of_suit", None)

    @pytest.mark.parametrize("headers", [{}, SCRIPT])
    def test_it_is_read_back_with_its_truth_before_it_is_sent(self, table, card, headers):
        client, form = form_at(table, 0, "claim")
        claim = {"card": card, "kind": "highest", "position": "2"}
        with nothing_changes():
            shown = page(send(client, form, claim, form["data-preview"], headers=headers))
        assert "is my 2nd highest card.” This is a lie" in shown.text

    @pytest.mark.parametrize(
        ("wrong", "sentence"),
        [
            ({"card": ""}, "Choose a card"),
            ({"kind": ""}, "Choose what to say"),
            ({"position": "40"}, "Give a position from 1 to"),
            ({"position": "x"}, "malformed"),
        ],
    )
    def test_a_wrong_one_is_refused_and_the_rest_of_it_kept(self, table, card, wrong, sentence):
        claim = {"card": card, "kind": "lowest", "position": "2"}
        client, form = form_at(table, 0, "claim")
        with nothing_changes():
            response = send(client, form, claim | wrong)
        assert sentence in refusal(response, 422)
        kept = page(response, 422).one(id="claim").fields
        assert all(kept[name] == claim[name] for name in claim.keys() - wrong.keys())

    def test_a_card_of_anothers_is_refused(self, table):
        claim = {"card": table.view(1).hand[0], "kind": "lowest"}
        assert "You do not hold" in refusal(send(*form_at(table, 0, "claim"), claim), 422)


class TestTheBallot:
    @pytest.fixture(autouse=True)
    def claims_are_published(self, table):
        table.claim(0, 1, 2)
        table.ready(0, 1, 2, 3)

    def test_it_has_a_poll_on_each_other_claim(self, table):
        _client, form = form_at(table, 0, "ballot-1-bluff")
        assert [name for name in form.fields if name.startswith("vote-")] == ["vote-1", "vote-2"]
        assert "2 random cards" in duty(table, 0)
        assert "You are absent" in duty(table, 3)

    def test_each_claim_is_at_its_seat_and_only_a_player_can_call_it_there(self, table, client):
        seen, watched = (page(each.get(table.url)) for each in (browser(table.players[0]), client))
        for shown in (seen, watched):
            assert "is my highest card" in shown.one(id="chair-1").text
            assert "No claim" in shown.one(id="chair-3").text
        assert seen.one(id="chair-1").all(id="lie-1")
        assert watched.one(id="felt").all("input") == watched.all(id="my-calls") == []

    def test_the_confessional_lists_the_calls_and_ready_counts_those_left(self, table):
        table.vote(0, 2, "lie")
        shown = page(browser(table.players[0]).get(table.url))
        first, second = (table.players[seat].username for seat in (1, 2))
        calls = [each.text for each in shown.one(id="my-calls").all("summary")]
        assert calls == [f"{first} No call yet", f"{second} You call lie"]
        assert "1 claim left to call" in shown.one(id="ready").text

    def test_a_seat_keeps_its_record_of_truths_lies_and_silences(self, table, client):
        table.ready(0, 1, 2, 3)
        shown = page(client.get(table.url))
        records = [shown.one(id=f"chair-{seat}").one(**{"class": "record"}) for seat in (0, 3)]
        assert [each["aria-label"].strip() for each in records] == ["true", "silent"]

    def test_votes_are_cast_changed_and_withdrawn(self, table):
        for changes, votes in (
            ({"vote-1": "truth", "vote-2": "lie"}, {1: "truth", 2: "lie"}),
            ({"vote-1": "lie"}, {1: "lie", 2: "lie"}),
            ({"vote-2": ""}, {1: "lie"}),
        ):
            send(*form_at(table, 0, "ballot-1-bluff"), changes)
            assert table.view(0).votes == votes

    def test_one_wrong_vote_refuses_the_whole_ballot_which_is_kept(self, table):
        client, form = form_at(table, 0, "ballot-1-bluff")
        with nothing_changes():
            response = send(client, form, {"vote-1": "lie", "vote-3": "lie"})
        assert "has no claim to call" in refusal(response, 422)
        assert page(response, 422).one(id="ballot-1-bluff").fields["vote-1"] == "lie"

    def test_a_stale_ballot_does_not_fill_in_the_next_rounds(self, table):
        client, form = form_at(table, 0, "ballot-1-bluff")
        play_until(table, "2-bluff")
        with nothing_changes():
            shown = page(send(client, form, {"vote-1": "lie"}), 409)
        assert shown.one(id="ballot-2-bluff").fields["vote-1"] == ""
        assert "Round 1:" in shown.one(id="my-calls").text


class TestTheExchange:
    @pytest.fixture(autouse=True)
    def seat_0_has_called_two_lies_true(self, table):
        table.claim(0, 1, 2, 3, position=2)
        table.ready(0, 1, 2, 3)
        for seat, verdict in ((1, "truth"), (2, "truth"), (3, "lie")):
            table.vote(0, seat, verdict)
        table.ready(0, 1, 2, 3)

    def test_a_card_is_picked_for_a_creditor_and_taken_back(self, table):
        card = table.view(0).hand[0]
        assert "chance picks 2 cards" in duty(table, 0)
        send(*form_at(table, 0, "pay"), {"pay": card, "creditor": 2})
        assert table.view(0).picks == {2: card}
        client, form = form_at(table, 0, "pay")
        assert "disabled" in form.one("input", value=card).attributes
        with nothing_changes():
            again = send(client, form, {"pay": card, "creditor": 1})
        assert "picked for someone else" in refusal(again, 422)
        send(client, form, {"withdraw": 2})
        assert table.view(0).picks == {}

    def test_a_creditor_without_a_card_is_refused(self, table):
        response = send(*form_at(table, 0, "pay"), {"creditor": 1})
        assert "Choose a card first" in refusal(response, 422)

    def test_a_card_for_someone_who_is_owed_none_is_refused_and_stays_chosen(self, table):
        card = table.view(0).hand[0]
        response = send(*form_at(table, 0, "pay"), {"pay": card, "creditor": 3})
        assert "no card to choose for" in refusal(response, 422)
        assert page(response, 422).one(id="pay").fields["pay"] == card

    def test_the_reveal_shows_who_called_what(self, table, client):
        calls = page(client.get(table.url)).one(id="reveal-1").one("tbody").all("tr")[0]
        assert [cell.text for cell in calls.all("td")] == ["", "truth", "truth", "lie"]


def test_of_two_copies_of_a_card_one_can_be_taken_and_the_other_chosen():
    held = lay_out_hand(("2S", "2S", "3S"), chosen="2S", taken=["2S"])
    assert [(each.is_taken, each.is_chosen) for each in held] == [
        (True, False),
        (False, True),
        (False, False),
    ]
    assert len({each.key for each in held}) == 3
