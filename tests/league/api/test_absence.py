from games.tables.models import Occupancy
from tests.dealing import DOUBLE_BLUFF
from tests.league.api.calling import Caller, answer, error_code, refusal, seated

TERMS = {"game": DOUBLE_BLUFF, "seats": 3}


def test_an_extension_is_used_once(bluff, ada):
    route, body = f"/tables/{bluff.id}/extension", {"phase": bluff.key}
    assert ada.look(bluff)["can_extend"]
    table = answer(ada.post(route, body))
    assert (table["phase"]["deadline"], table["can_extend"]) == ("2030-03-07T12:00:00Z", False)
    assert error_code(ada.post(route, body), 409) == "extension_used"


def test_the_players_pause_and_play_on(bluff):
    at, (first, *others) = f"/tables/{bluff.id}", seated(bluff)
    proposal = answer(first.post(f"{at}/pause", {"days": 3}))["proposal"]
    assert proposal == {"days": 3, "lapses_at": "2030-03-06T12:00:00Z", "awaited": [1, 2]}
    assert answer(first.post(f"{at}/decline"))["proposal"] is None
    assert "days" in refusal(first.post(f"{at}/pause", {"days": 8}), 422)
    for player in (first, *others):
        table = answer(player.post(f"{at}/pause", {"days": 1}))
    assert (table["status"], table["resumes_at"]) == ("paused", "2030-03-05T12:00:00Z")
    for player in (first, *others):
        table = answer(player.post(f"{at}/play-on"))
    assert (table["status"], table["resumes_at"]) == ("running", None)


def test_a_seat_is_offered_and_taken(bluff, olga):
    at, leaver = f"/tables/{bluff.id}", seated(bluff)[1]
    offers = [answer(leaver.post(f"{at}/{each}")) for each in ("resign", "stay", "resign")]
    assert [table["offered_seats"] for table in offers] == [[1], [], [1]]
    assert error_code(olga.post(f"{at}/take-seat", {"seat": 0}), 409) == "not_on_offer"
    assert answer(olga.post(f"{at}/take-seat", {"seat": 1}))["you"] == 1


def test_reading_the_table_is_a_return(bluff, ada):
    Occupancy.objects.update(is_absent=True)
    ada.look(bluff)
    assert Occupancy.objects.get(is_absent=False).user.username == "Ada"


def test_the_terms_come_back_and_only_a_dealer_opens_a_dealers_table(ada, dealer):
    terms = TERMS | {"least_reliability": 75, "allows_extensions": False, "by_dealer": True}
    assert error_code(ada.post("/tables", terms), 403) == "not_dealer"
    assert error_code(ada.post("/tables", TERMS | {"seated": False}), 422) == "not_dealer"
    table = answer(Caller(dealer).post("/tables", terms | {"seated": False, "private": True}), 201)
    assert terms.items() <= table.items()
    assert (table["players"], len(table["invitation"])) == ([], 16)
