"""The players' polls, the host's tools and the editor of formats, without scripts."""

import json
from types import SimpleNamespace

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from games.engine.phrases import Phrase
from games.rulesets.hosted.shipped import FORMATS
from games.rulesets.hosted.web.moments import describe_moment
from games.rulesets.hosted.web.tools import TOOLS
from games.tables.formats import save_format
from games.tables.models import Input, SavedFormat
from tests.games.rulesets.hosted.table import RULES, Table
from tests.hosting import POLL, host_game
from tests.league.views.browsing import browser, form_at, page, refusal, send

pytestmark = pytest.mark.slow


@pytest.fixture
def table(dealer, cast):
    return host_game(dealer, cast[:3], ranked=True)


def use(table, name, fields=None, query=""):
    client, url = browser(table.table.host), f"{table.url}tools/{name}/{query}"
    return send(client, page(client.get(url)).one("form", id="tool"), fields, url)


def last_move(table):
    return Input.objects.filter(table=table.id).latest("pk").move


def answer(table, seat, fields):
    client, form = form_at(table, seat, "poll-1-0")
    return send(client, form, fields)


@pytest.mark.parametrize(
    ("terms", "fields", "stored"),
    [
        ({"options": ["7", "<b>"]}, {"pick": "7"}, "7"),
        ({"options": ["a", "b", "c"], "max_picks": 2}, {"pick": ["c", "a"]}, ("a", "c")),
        ({"asks": "player"}, {"pick": "2"}, 2),
        ({"asks": "number", "min": -5}, {"pick": "0"}, 0),
        ({"asks": "text"}, {"pick": "12"}, "12"),
        ({"asks": "number", "about_each": True}, {"pick-1": "4", "pick-2": ""}, {"1": 4}),
    ],
)
def test_each_kind_of_answer_is_sent_shown_and_withdrawn(table, terms, fields, stored):
    table.host("open", title="One", polls=[{"key": "q", "question": "Well?", **terms}])
    assert answer(table, 0, fields).status_code == 302
    assert table.view(0).polls[0].answer == stored
    answer(table, 0, {})
    assert table.view(0).polls[0].answer == stored
    answer(table, 0, {"withdraw": ""})
    assert table.view(0).polls[0].answer is None


def test_a_tap_about_one_player_keeps_the_answers_about_the_others(table):
    table.host("open", title="One", polls=[POLL | {"about_each": True}])
    client = browser(table.players[0])
    for row in ({"pick-1": "Yes"}, {"pick-2": "No"}):
        client.post(f"{table.url}move/", {"phase": table.key, "poll": "q", **row})
    assert table.view(0).polls[0].answer == {"1": "Yes", "2": "No"}


@pytest.mark.parametrize(("typed", "said"), [("many", "whole number"), ("", "first"), ("9", "5")])
def test_a_bad_number_is_refused_in_words(table, typed, said):
    poll = {"key": "q", "question": "Bid?", "asks": "number", "max": 5}
    table.host("open", title="One", polls=[poll])
    assert said in refusal(answer(table, 0, {"pick": typed}), 422)


def test_the_host_sees_who_has_answered_and_a_player_does_not(table):
    table.host("open", title="One", polls=[POLL])
    before = page(browser(table.players[1]).get(table.url)).one(id="at-the-table").text
    table.answer(0, "Yes")
    assert page(browser(table.players[1]).get(table.url)).one(id="at-the-table").text == before
    console = page(browser(table.table.host).get(table.url)).one(id="play").text
    assert "1 of 3 answered" in console
    assert f"Waiting for {table.players[1].username} and {table.players[2].username}" in console


def describe_from_postgresql(event):
    """Its JSON keeps an object's keys shortest first."""
    stored = json.loads(
        event.sentence.model_dump_json(),
        object_pairs_hook=lambda pairs: dict(sorted(pairs, key=lambda pair: len(pair[0]))),
    )
    return describe_moment(
        SimpleNamespace(is_host=False), event.but(sentence=Phrase.model_validate(stored))
    )


def test_a_moment_does_not_hang_on_the_order_of_a_stored_sentences_parts():
    table = Table(6).open(asks="player", then="learn").answer(3, 3, 3, 4, 4, 5).expire()
    reveal, learned, *_rest = map(describe_from_postgresql, table.game.step.events)
    assert [beat.seat for beat in reveal.beats] == [5, 4, 3]
    assert learned.beats[0].seat == 3


def test_a_player_with_only_a_team_sees_who_is_in_it(table):
    table.host("team", name="Red", seats=[0, 1])
    own = page(browser(table.players[0]).get(table.url)).one(id="own")
    assert f"Red: {table.players[0].username} and {table.players[1].username}" in own.text


def test_every_tool_makes_its_move(table):
    steps = {
        "say": ({"text": "Hello", "seats": ["1"]}, {"type": "say", "seats": [1]}),
        "out": ({"seat": "2"}, {"type": "out", "seat": 2}),
        "back": ({"seat": "2"}, {"type": "back", "seat": 2}),
        "team": ({"name": "Red", "seats": ["0", "1"]}, {"seats": [0, 1]}),
        "secrets": ({"secrets": "Spy, Cook, Cook", "teamed": "Spy"}, {"teams": {"Spy": "Spy"}}),
        "cards": ({"seats": ["0"], "cards": "7♠ qh"}, {"cards": ["7S", "QH"]}),
        "deck": (
            {"name": "Clues", "cards": "Rope, long\nKnife"},
            {"cards": ["Rope, long", "Knife"]},
        ),
        "give": ({"items": "An idol", "seats": ["1"]}, {"type": "give", "items": ["An idol"]}),
        "move": ({"held": ["1 0 An idol"], "receiver": "2"}, {"giver": 1, "items": ["An idol"]}),
        "show": ({"held": ["2 1 An idol"]}, {"type": "show", "seat": 2}),
        "take": ({"held": ["2 0 An idol"]}, {"type": "take", "seats": [2]}),
        "counter": ({"name": "Coins", "start": "9"}, {"start": 9, "public": True}),
        "count": ({"change-0": "-2", "change-2": "-2"}, {"type": "take", "seats": [0, 2]}),
        "pay": ({"giver": "1", "receiver": "0", "amount": "3"}, {"giver": 1, "amount": 3}),
        "roll": ({"dice": "2", "public": []}, {"dice": 2, "sides": 6, "public": False}),
        "pick": ({}, {"type": "pick", "seats": None}),
        "shuffle": ({"items": "a,b"}, {"items": ["a", "b"]}),
        "turn-up": ({}, {"type": "turn_up", "count": 1}),
        "finish": ({"place-0": "2", "chips-1": "4"}, {"places": [2, 1, 1], "chips": [0, 4, 0]}),
    }
    assert steps.keys() == TOOLS.keys()
    for name, (fields, made) in steps.items():
        sent = use(table, name, fields)
        assert sent.status_code == 302, (name, page(sent, sent.status_code).one("main").text)
        assert made.items() <= last_move(table).items(), name
    assert table.view(0).counters[0].values == (10, 6, 7)


def test_a_refused_tool_keeps_what_was_typed(table):
    refused = use(table, "secrets", {"secrets": "Spy\nCook"})
    assert "3, not 2" in refusal(refused, 422)
    assert page(refused, 422).one("form", id="tool").fields["secrets"] == "Spy\nCook"
    assert "one line" in page(use(table, "team", {"name": "a\x07b"})).one("main").text


def test_only_a_host_has_tools(table):
    assert browser(table.players[0]).get(f"{table.url}tools/take/").status_code == 403
    assert browser(table.table.host).get(f"{table.url}tools/cheat/").status_code == 404


def test_a_phase_is_written_poll_by_poll_and_the_next_begins_as_the_last(table):
    client, url = browser(table.table.host), f"{table.url}tools/phase/"
    first = {"plan-polls-0-question": "Cats?", "add": "plan-polls"}
    form = page(use(table, "phase", first)).one("form", id="tool")
    assert (table.key, form.all(**{"class": "errorlist"})) == ("host-0", [])
    second = {"question": "Who?", "asks": "player", "to": "seats", "means": "answer"}
    fields = {f"plan-polls-1-{name}": value for name, value in second.items()}
    assert "at least one player" in page(send(client, form, fields, url)).text
    fields |= {
        "plan-polls-1-to_seats": ["0"],
        "plan-polls-1-answer": table.players[2].username.upper(),
    }
    assert send(client, form, fields, url).status_code == 302
    opened = last_move(table)
    cats, who = opened["polls"]
    assert (cats["options"], who["to"], who["silence"]["answer"]) == (["Yes", "No"], [0], 2)
    use(table, "phase")
    assert last_move(table) == opened | {"type": "queue", "title": "Round 2"}


def test_a_phase_written_to_open_is_not_queued_behind_a_co_hosts(table):
    client, url = browser(table.table.host), f"{table.url}tools/phase/"
    form = page(client.get(url)).one("form", id="tool")
    table.host("open", title="Theirs")
    refused = send(client, form, {"plan-polls-0-question": "Cats?"}, url)
    again = page(refused, 409).one("form", id="tool")
    assert again.one(id="send").text == "Queue a phase"
    send(client, again, {}, url)
    assert (last_move(table)["type"], last_move(table)["polls"][0]["question"]) == (
        "queue",
        "Cats?",
    )


def test_the_main_button_removes_a_held_phase_that_no_longer_fits(dealer, cast):
    phases = [{"title": "Vote", "min_in": 3}]
    table = host_game(dealer, cast[:3], options={"phases": phases})
    table.host("open", title="One")
    table.host("queue", title="Vote", format_phase=0)
    table.host("out", seat=2)
    table.host("close")
    client = browser(dealer)
    console = page(client.get(table.url))
    assert "Remove Vote" in console.text
    step = console.one("form", id="next-step")
    assert step.text == "Vote is not meant for the number of players who are still in."
    send(client, step)
    assert last_move(table) == {"type": "unqueue", "index": 0}


def save_polls(user, count):
    polls = [POLL | {"key": str(key)} for key in range(count)]
    saved = save_format(user, RULES, {"phases": [{"title": "Quiz", "polls": polls}]})
    return saved, f"/formats/hosted/{saved.key}/"


def test_the_editor_adds_no_more_than_its_form_can_send(outsider, settings):
    settings.DATA_UPLOAD_MAX_NUMBER_FIELDS = 60
    client, (_saved, url) = browser(outsider), save_polls(outsider, 1)
    form = page(client.get(url)).one("form", id="editor")
    press = {"format-title": "Typed", "add": "format-phases-0-polls"}
    form = page(send(client, form, press, url)).one("form", id="editor")
    assert "no room for more" in form.one(role="alert").text
    assert form.fields["format-phases-0-polls"] == "0"
    send(client, form, {}, url)
    assert SavedFormat.objects.get().title == "Typed"


def test_a_format_too_large_for_the_editor_can_still_be_copied(outsider, settings):
    settings.DATA_UPLOAD_MAX_NUMBER_FIELDS = 60
    client, (saved, _url) = browser(outsider), save_polls(outsider, 3)
    url = f"/formats/hosted/new/?copy={saved.key}"
    form = page(client.get(url)).one("form", id="editor")
    assert "too many parts" in form.text
    send(client, form, {}, url)
    assert [each.options for each in SavedFormat.objects.all()] == [saved.options] * 2


@pytest.mark.parametrize("key", FORMATS)
def test_a_format_comes_through_the_editor_unchanged(outsider, key):
    client, url = browser(outsider), f"/formats/hosted/new/?copy={key}"
    assert send(client, page(client.get(url)).one("form", id="editor"), {}, url).status_code == 302
    saved, shipped = SavedFormat.objects.get().options, FORMATS[key].as_json()
    assert saved == shipped


def test_the_editor_reorders_and_removes_and_names_what_is_wrong(outsider):
    client, url = browser(outsider), "/formats/hosted/new/?copy=werewolf"
    form = page(client.get(url)).one("form", id="editor")
    for press in ({"raise": "format-phases-1"}, {"remove": "format-secrets-2"}):
        form = page(send(client, form, press, url)).one("form", id="editor")
    assert "A table of 7 would be dealt 3 secrets" in page(send(client, form, {}, url)).text
    send(client, form, {"format-secrets-1-count": ""}, url)
    saved = SavedFormat.objects.get().options
    assert [each["title"] for each in saved["phases"]] == ["Day {n}", "Night {n}"]
    assert [each["name"] for each in saved["secrets"]] == ["Wolf", "Seer"]


def test_a_formats_file_may_be_larger_than_other_requests(outsider, settings):
    client, url = browser(outsider), "/formats/hosted/"
    file = client.get(f"{url}vote-out/download/").content + b" " * settings.LARGEST_REQUEST
    client.post(url, {"file": SimpleUploadedFile("vote-out.json", file)})
    assert SavedFormat.objects.get().options == FORMATS["vote-out"].as_json()


def test_a_format_moves_to_another_member_as_a_file_and_can_be_deleted(outsider):
    client, url = browser(outsider), "/formats/hosted/"
    file = client.get(f"{url}vote-out/download/").content
    assert "not a format" in refusal(client.post(url, {"file": SimpleUploadedFile("a", b"1")}), 422)
    client.post(url, {"file": SimpleUploadedFile("vote-out.json", file)})
    saved = SavedFormat.objects.get()
    assert saved.options == FORMATS["vote-out"].as_json()
    client.post(url, {"delete": saved.pk})
    assert not SavedFormat.objects.exists()
