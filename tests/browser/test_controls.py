"""Building a move, and looking back over a game."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.playing import choose_guess, tap
from tests.browser.tour import play_until
from tests.dealing import LIARS_CLUE, deal


def test_a_claim_is_read_back_as_true_or_a_lie_before_it_is_sent(visit, cast):
    table = deal(cast)
    page = visit(table.players[0], table.url)
    said = page.locator("#claim output")
    tap(page, "[name=card] >> nth=-1")
    expect(said).to_have_text("Choose what to say about the card.")
    tap(page, "#kind-highest")
    expect(said).to_contain_text("is my highest card.” This is true")
    tap(page, "#position-2")
    expect(said).to_contain_text("is my 2nd highest card.” This is a lie")
    assert table.view(0).claim is None


def test_half_a_claim_is_refused_until_it_is_put_right(visit, cast, console):
    console.allow_failed_requests(422)
    page = visit(cast[0], deal(cast).url)
    tap(page, "[name=card] >> nth=-1", "#send-claim")
    expect(page.get_by_role("alert")).to_have_text("Choose what to say about the card.")
    tap(page, "#kind-highest")
    expect(page.get_by_role("alert")).to_have_count(0)
    expect(page.locator("#claim output")).to_contain_text("This is true")


@pytest.mark.parametrize(
    ("taps", "question"),
    [
        ("#common-diamond", {"any": ["JD", "QD", "KD"]}),
        (
            "#shape-lists #first-AS #first-3H #joint-xor #second-none #second-QD",
            {"xor": [{"any": ["AS", "3H"]}, {"not": {"any": ["QD"]}}]},
        ),
        (
            "#shape-hands #hand-2S-JC #hand-5H-JC",
            {"and": [{"any": ["2S", "5H"]}, {"any": ["JC"]}]},
        ),
    ],
    ids=["common", "lists", "hands"],
)
def test_a_question_is_asked_as_read_back_and_its_answer_comes_into_view(
    visit, cast, taps, question
):
    table = deal(cast[:4], LIARS_CLUE)
    page = visit(table.players[0], table.url)
    tap(page, "#seat-3", *taps.split())
    expect(page.locator("#ask output:not([aria-busy]) .words")).to_be_visible()
    words = re.search("Do you.*[?]|Is your.*[?]", page.locator("#ask output").text_content())[0]
    tap(page, "#send-question")
    expect(page.locator("#latest-answers li")).to_contain_text(words)
    expect(page.locator("#chair-3 .clue-answer")).to_be_in_viewport()
    (asked,) = table.view(0).questions
    assert (asked.seat, asked.question.as_json()) == (3, question)


def test_got_it_asks_once_for_confirmation(visit, cast):
    table = deal(cast[:4], LIARS_CLUE)
    page = visit(table.players[2], table.url)
    hidden = table.game.view("dealer").hidden
    choose_guess(page, hidden)
    expect(page.locator("#guess output")).to_contain_text("The hidden hand is")
    expect(page.locator("#yes-send-guess")).to_be_hidden()
    tap(page, "#send-guess")
    expect(page.locator("#onward").get_by_text("If it is wrong, you are out.")).to_be_visible()
    assert table.table.result is None
    tap(page, "#yes-send-guess")
    expect(page.locator("#result")).to_be_in_viewport()
    assert table.table.result.winners == (2,)


def test_the_log_filters_by_player(visit, cast):
    table = deal(cast[:4], LIARS_CLUE)
    for seat in range(3):
        table.ask(seat)
    first, second, third, fourth = (user.username for user in table.players)
    page = visit(None, table.url)
    tap(page, "#tab-log")
    entries = page.locator("#log li:visible")
    everything = entries.count()
    tap(page, "#about-1")
    expect(entries).to_have_count(2)
    expect(entries).to_contain_text([f"{second} asked {third}", f"{first} asked {second}"])
    tap(page, "#about-all")
    expect(entries).to_have_count(everything)
    expect(entries.first).to_contain_text(f"{third} asked {fourth}")


def test_a_visitor_steps_through_a_replay_with_all_hands_open(visit, cast):
    table = play_until(deal(cast[:4], pace="brisk"), None)
    rounds = table.view(None).rounds
    page = visit(None, table.url)
    tap(page, "text=Replay with every secret open")
    for round in rounds:
        expect(page.locator(".pager h2")).to_have_text(f"Round {round.number} / {len(rounds)}")
        shown = sum(map(len, round.hands)) + len(round.claims)  # And each card as it turns over.
        expect(page.locator(".hand .card")).to_have_count(shown)
        if round is not rounds[-1]:
            tap(page, "[rel=next]")
    expect(page.locator("[rel=next]")).to_have_count(0)
    expect(page.locator(".chart polyline")).to_have_count(4)
    tap(page, "[rel=prev]")
    expect(page).to_have_url(f"{table.url}replay/?step={len(rounds) - 1}")
