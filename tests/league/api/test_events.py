from tests.league.api.calling import answer, seated


def events(caller, table, **query):
    return answer(caller.get(f"/tables/{table.id}/events", **query))


def test_an_event_says_when_and_what_with_names_in_place_of_seats(clue, visitor, clock):
    clock.shift(0.25)
    asker, before = clue.view(None).turn, events(visitor, clue)["count"]
    clue.ask(asker)
    event = events(visitor, clue, offset=before)["items"][0]
    assert list(event) == ["number", "at", "kind", "text", "private"]
    assert (event["number"], event["at"]) == (before + 1, "2030-03-04T12:00:00.250000Z")
    assert clue.players[asker].username in event["text"]


def test_others_secrets_leave_no_gap_in_the_numbers(bluff, visitor, clock):
    bluff.play_out(clock)
    public = events(visitor, bluff)
    assert not any(event["private"] for event in public["items"])
    for player in seated(bluff):
        own = events(player, bluff)
        assert own["count"] > public["count"]
        assert [event["number"] for event in own["items"]] == [*range(1, own["count"] + 1)]
        shared = [event["text"] for event in own["items"] if not event["private"]]
        assert shared == [event["text"] for event in public["items"]]


def test_events_are_paged(bluff, ada, clock):
    bluff.play_out(clock)
    whole = events(ada, bluff)
    assert whole["count"] > 5
    assert events(ada, bluff, limit=2, offset=3) == whole | {"items": whole["items"][3:5]}
    assert events(ada, bluff, offset=whole["count"]) == whole | {"items": []}
