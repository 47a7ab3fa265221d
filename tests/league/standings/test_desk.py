import pytest

from games.moderation import audit
from games.moderation.models import DeskEntry
from games.notices.models import Notice
from league.standings import bookings, ledger, scope
from league.standings.models import Booking, LedgerRow, Season
from tests.dealing import LIARS_CLUE, VISITOR, deal
from tests.league.standings.common import as_dealers, chips, imported, march, noon, text_of

SPRING = {"name": "Été ♠", "starts_on": "2030-03-01", "ends_on": "2030-03-31"}
CORRECTION = {
    "once": "a",
    "player": "ada",
    "chips": -3,
    "reason": "Paid twice",
    "day": "2030-03-02",
}


@pytest.fixture
def desk(client, dealer):
    client.force_login(dealer)
    return client


def game(*finishers, **more):
    fields = {"once": "a", "game": "liar’s clue", "day": "2030-03-02"} | more
    for line, finisher in enumerate(finishers, start=1):
        names = (f"{line}-player", f"{line}-place", f"{line}-chips")
        fields |= zip(names, finisher, strict=False)
    return fields


def log_of(user):
    return [str(entry.sentence) for entry in audit.list_entries_for(user)]


def test_a_dealer_adds_changes_and_removes_a_season(desk):
    assert "The season is added" in text_of(desk.post("/desk/seasons/", SPRING, follow=True))
    clash = desk.post("/desk/seasons/", SPRING | {"name": "Clash"})
    assert "Seasons cannot overlap" in text_of(clash)
    assert 'value="Clash"' in clash.text
    assert 'value="2030-03-31"' in desk.get("/desk/seasons/été/").text
    desk.post("/desk/seasons/été/", SPRING | {"action": "edit", "counts_all_ranked": "on"})
    assert Season.objects.get().counts_all_ranked
    desk.post("/desk/seasons/été/", {"action": "remove"})
    assert [line.split()[0] for line in log_of(VISITOR)] == ["Removed", "Changed", "Added"]


def test_closing_early_shows_what_is_lost_and_must_be_meant(desk, cast):
    march()
    table, path = as_dealers(deal(cast[:3])), "/desk/seasons/march/"
    private = as_dealers(deal(cast[:3], private=True))
    page = desk.get(path).text
    assert (table.url in page, private.url in page) == (True, False)
    assert "has not passed" in text_of(desk.post(path, {"action": "close", "sure": "on"}))
    desk.post(path, {"action": "close-early"})
    assert Season.objects.get().closed_at is None
    closed = desk.post(path, {"action": "close-early", "sure": "on"}, follow=True)
    assert "Final table" in text_of(closed)


def test_a_game_played_elsewhere_pays_the_leagues_prize_once(desk, cast, outsider):
    season, sent = march(), game(("ada", 1), ("#02", 1), ("Cleo", 2), ("Dev", 3, -1))
    for _twice in range(2):
        assert "counts for March" in text_of(desk.post("/desk/results/", sent, follow=True))
    assert chips(season, LIARS_CLUE) == {"Ada": 2, "Ben": 2, "Dev": -1}
    rows = LedgerRow.objects.order_by("pk").values_list("place", "won", "played_at")
    assert [*rows] == [(place, place == 1, noon(3, 2)) for place in (1, 1, 3, 4)]
    assert [notice.user for notice in Notice.objects.order_by("user")] == cast[:4]
    assert log_of(cast[2])[0].endswith("+0 for place 3 in Liar's Clue, played elsewhere.")
    assert len(log_of(cast[2])) == len(log_of(outsider)) + 1
    desk.post("/desk/results/", sent | {"once": "b"})
    assert chips()["Ada"] == 4


def test_a_game_that_nobody_won_pays_nothing(desk):
    desk.post("/desk/results/", game(("Ada", 2), ("Ben", 2)))
    assert [(line.chips, line.games, line.wins) for line in ledger.list_standings()] == [
        (0, 1, 0)
    ] * 2


@pytest.mark.parametrize(
    ("sent", "why"),
    [
        (game(("Ada", 1)), "at least two players"),
        (game(("Ada", 1), ("ADA", 2)), "only one place"),
        (game(("Ada", 1), ("Nobody", 2)), "No member is called Nobody"),
        (game(("Ada", 1), ("#" + "9" * 30, 2)), "No member is called"),
        (game(("Ada", 1), ("Ben",)), "required"),
        (game(("Ada", 2), ("Ben", 3)), "Give someone place 1"),
        (game(("Ada", 1, 10**20), ("Ben", 2)), "at most 10000 chips"),
        (game(("Ada", 1), ("Ben", 2), day="2030-03-05"), "Check the day"),
        (game(("Ada", 1), ("Ben", 2), day="0001-01-01"), "Check the day"),
    ],
)
def test_a_bad_result_is_explained_and_kept_in_the_form(desk, sent, why):
    page = desk.post("/desk/results/", sent)
    assert why in text_of(page)
    assert 'name="1-player" value="Ada"' in page.text
    assert not Booking.objects.exists()
    assert not DeskEntry.objects.exists()


def test_a_reversed_result_is_no_game_and_is_reversed_once(desk, cast):
    desk.post("/desk/results/", game(("Ada", 1), ("Ben", 2)))
    path = f"/desk/reverse/{Booking.objects.get().pk}/"
    assert "required" in text_of(desk.post(path, {"reason": " "}))
    assert "Reversed Wrong night" in text_of(
        desk.post(path, {"reason": "Wrong night"}, follow=True)
    )
    assert "reversed already" in text_of(desk.post(path, {"reason": "Wrong night"}))
    assert [*ledger.list_standings()] == []
    assert log_of(cast[0])[0].endswith("a reversal of -5. Reason: Wrong night")
    assert Notice.objects.filter(user=cast[0]).count() == 2


def test_a_correction_needs_a_reason_and_pays_once(desk, cast):
    season = march()
    assert "required" in text_of(desk.post("/desk/chips/", CORRECTION | {"reason": " "}))
    assert "Give chips" in text_of(desk.post("/desk/chips/", CORRECTION | {"chips": 0}))
    for _twice in range(2):
        desk.post("/desk/chips/", CORRECTION)
    assert (chips(season), ledger.find_standing(cast[0]).games) == ({"Ada": -3}, 0)
    assert "Paid twice Entered by Dot" in text_of(desk.get(Notice.objects.get(user=cast[0]).path))


def test_everyone_sees_what_a_dealer_pays_themselves(desk, dealer):
    desk.post("/desk/chips/", CORRECTION | {"player": "Dot", "chips": 9})
    desk.logout()
    assert log_of(VISITOR) == ["Wrote in their own ledger: a correction of +9. Reason: Paid twice"]
    assert "for themselves" in text_of(desk.get(f"{dealer.get_absolute_url()}ledger/"))


def test_a_member_can_do_none_of_it(cast, client):
    march()
    client.force_login(cast[0])
    for path in ("seasons", "seasons/march", "results", "chips", "reverse/1"):
        assert client.post(f"/desk/{path}/", CORRECTION | SPRING).status_code == 403


@pytest.mark.parametrize("typed", ["Liars Clue", "liar’s  clue", "LIARS-CLUE", "LiarsClue!"])
def test_punctuation_makes_no_new_game(dealer, cast, typed):
    # As an earlier release would have kept it.
    imported(cast[2], 1, game="Liars Clue")
    finishers = [bookings.Finisher(cast[0], 1), bookings.Finisher(cast[1], 2)]
    booking = bookings.enter_result(dealer, typed, scope.get_today(), finishers)
    assert {row.game for row in booking.rows.all()} == {"liars-clue"}
