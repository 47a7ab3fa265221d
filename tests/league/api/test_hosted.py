from tests.hosting import Hosted, host_game
from tests.league.api.calling import Caller, answer, error_code, seated

TERMS = {"game": "hosted", "seats": 5, "seated": False, "options": {"title": "Minority Rule"}}


def test_a_hosted_game_is_played_in_its_public_shapes(olga, cast, visitor, clock):
    opened = answer(olga.post("/tables", TERMS), 201)
    assert (opened["title"], opened["hosts"], opened["players"]) == ("Minority Rule", ["Olga"], [])
    table = Hosted(opened["id"])
    for player in cast:
        answer(Caller(player).post(f"/tables/{table.id}/join"))
    players = seated(table)
    assert olga.look(table)["phase"] == {"key": "host-0", "name": "host", "deadline": None}

    secrets = ["Wolf", "Seer", "Villager", "Villager", "Villager"]
    answer(olga.move(table, {"type": "deal", "secrets": secrets}))
    dealt = [secret for each in players for secret in each.look(table)["view"]["secrets"]]
    assert sorted(dealt) == sorted(secrets)
    assert "Wolf" not in str(visitor.look(table))

    poll = {"key": "pets", "question": "Cats?", "options": ["Yes", "No"], "reveal": "answers"}
    answer(olga.move(table, {"type": "open", "title": "Round 1", "hours": 24, "polls": [poll]}))
    for value in ("Yes", None, "No"):
        seen = answer(players[0].move(table, {"type": "answer", "poll": "pets", "value": value}))
        assert (seen["view"]["polls"][0]["answer"], seen["todo"]) == (value, value is None)
    table.expire(clock)

    assert error_code(players[0].move(table, {"type": "out", "seat": 2}), 422) == "illegal_move"
    assert answer(olga.move(table, {"type": "out", "seat": 2}))["view"]["out"] == [2]
    result = answer(olga.move(table, {"type": "finish", "places": [1, 2, 2, 4, 5]}))["result"]
    assert (result["winners"], result["chips"]) == ([0], [5, 0, 0, 0, 0])


def test_a_host_cannot_ask_for_a_seat_or_rank_a_table_unnamed(olga):
    assert error_code(olga.post("/tables", TERMS | {"seated": True}), 422) == "is_host"
    assert error_code(olga.post("/tables", TERMS | {"ranked": True}), 403) == "not_named_host"


def test_a_hosts_repeated_draw_is_made_once(olga, outsider, cast):
    table = host_game(outsider, cast[:2])
    for _repeat in range(2):
        draws = answer(olga.move(table, {"type": "roll"}, key="once"))["view"]["draws"]
    assert len(draws) == 1


def test_a_listed_format_opens_a_table(olga):
    werewolf = answer(olga.get("/formats"))["items"][1]
    terms = {"game": werewolf["game"], "seats": 7, "options": werewolf["options"]}
    assert answer(olga.post("/tables", terms), 201)["title"] == "Werewolf"


def test_cohosts_come_and_go(olga, ada, outsider, cast):
    path = f"/tables/{host_game(outsider, cast[1:3], private=True).id}"
    assert error_code(olga.post(f"{path}/add-host", {"name": "Nobody"}), 422) == "unknown_member"
    assert answer(olga.post(f"{path}/add-host", {"name": "ada"}))["hosts"] == ["Olga", "Ada"]
    left = answer(ada.post(f"{path}/remove-host", {"name": "Ada"}))
    assert (left["hosting"], left["view"]["holdings"]) == (False, None)
