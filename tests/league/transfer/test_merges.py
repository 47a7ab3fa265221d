from datetime import date

import pytest

from accounts.models import User
from games.exceptions import ActionError, Conflict
from games.moderation import audit
from games.notices.models import Notice
from league.fair_play import members, separations
from league.fair_play.models import Note
from league.standings import bookings, ledger, seasons, titles
from league.standings.bookings import Finisher
from league.standings.models import LedgerRow, Rating
from league.standings.ratings import update_ratings
from league.transfer import merges, personal_data, placeholders
from league.transfer.importing import imports
from tests.dealing import LIARS_CLUE
from tests.league.standings.common import chips, text_of
from tests.league.transfer.importing.files import HEADER, enrol, pay

pytestmark = pytest.mark.django_db
DAY = date(2024, 3, 4)
MISSPELT = HEADER + "Adda,5,2024-03-04\nAda,2,2024-03-11\n"
GAMES = "player,chips,date,game\n"
PLAYERS_PAGE, GAMES_PAGE = "/desk/merge/players/", "/desk/merge/games/"


def called(name):
    return User.objects.get(username=name)


def merge(dealer, old, new, **how):
    merges.merge_player(dealer, called(old), called(new), **how)


def enter(dealer, game, *names):
    finishers = [Finisher(called(name), place) for place, name in enumerate(names, start=1)]
    return bookings.enter_result(dealer, game, DAY, finishers)


def public_log(outsider):
    return [line.html for line in audit.render_entries(audit.list_entries_for(outsider))]


class TestPlayers:
    def test_a_merged_name_goes_with_the_deleted_account(self, dealer, cast):
        pay(MISSPELT)
        merge(dealer, "Adda", "Ada")
        personal_data.delete_member(cast[0])
        assert not User.objects.filter(username="Adda").exists()

    def test_the_dealers_notes_follow_and_go_with_the_deleted_account(self, dealer, cast):
        enrol("Adda")
        members.add_note(dealer, called("Adda"), "Ben's sister")
        merge(dealer, "Adda", "Ada")
        assert Note.objects.get().member == cast[0]
        personal_data.delete_member(cast[0])
        assert not Note.objects.exists()

    def test_whoever_was_kept_apart_from_the_placeholder_is_from_the_member(self, dealer, cast):
        enrol("Adda")
        ada, ben, cleo = cast[:3]
        for other in (ada, ben, cleo):
            separations.keep_apart(dealer, called("Adda"), other, "One household")
        separations.keep_apart(dealer, ada, cleo, "One household")
        Notice.objects.all().delete()
        merge(dealer, "Adda", "Ada")
        assert separations.list_kept_from(ada) == [cleo, ben]
        assert separations.list_kept_from(ben) == [ada]
        told = Notice.objects.filter(key__startswith="apart")
        assert sorted(each.user.username for each in told) == ["Ada", "Ben"]

    def test_the_results_move_and_no_row_changes(self, dealer, cast):
        pay(MISSPELT)
        placeholders.make_links(dealer)
        before = [*LedgerRow.objects.order_by("pk").values()]
        merge(dealer, "Adda", "Ada")
        assert [(line.username, line.chips) for line in ledger.list_standings()] == [("Ada", 7)]
        assert [*LedgerRow.objects.order_by("pk").values()][:2] == before
        assert not placeholders.list_valid_links()
        assert not placeholders.list_unclaimed()
        assert "Merged the placeholder" in public_log(cast[1])[0]
        assert Notice.objects.get().user == cast[0]

    def test_the_old_name_and_number_mean_the_member_from_then_on(self, dealer, cast, client):
        file = "gambler,player,chips,date\n40,Adda,5,2024-03-04\n1,Ada,5,2024-03-04\n"
        pay(file)
        merge(dealer, "Adda", "Ada")
        assert chips() == {"Ada": 10}
        assert pay(file) is None
        assert pay(file.replace("Adda", "Ada")) is None
        pay(file + "40,Adda,1,2024-04-01")
        client.force_login(dealer)
        entry = {"player": "Adda", "chips": 1, "reason": "A slip", "day": DAY, "once": "a"}
        client.post("/desk/chips/", entry)
        assert chips() == {"Ada": 12}
        assert "merged into Ada" in text_of(client.get("/players/40/"))

    def test_the_import_can_still_be_reversed_after_two_merges(self, dealer, cast):
        batch = pay(MISSPELT + "Addda,1,2024-03-18")
        merge(dealer, "Addda", "Adda")
        merge(dealer, "Adda", "Ada")
        imports.reverse_import(dealer, batch.pk)
        assert chips() == {}
        pay(MISSPELT + "Addda,1,2024-03-18")
        assert chips() == {"Ada": 8}

    @pytest.mark.parametrize(("keep", "total"), [(False, 7), (True, 12)])
    def test_a_result_paid_under_both_names_counts_once(self, dealer, cast, keep, total):
        mended = MISSPELT.replace("Adda", "Ada")
        pay(MISSPELT)
        pay(mended)
        merge(dealer, "Adda", "Ada", keep_duplicates=keep)
        assert (pay(MISSPELT), pay(mended), chips()) == (None, None, {"Ada": total})

    def test_an_entry_follows_into_the_ratings_and_can_be_reversed(self, dealer, cast, client):
        enrol("Adda")
        booking = enter(dealer, "Poker", "Adda", "Ben")
        update_ratings()
        merge(dealer, "Adda", "Ada")
        update_ratings()
        assert {rating.player for rating in Rating.objects.all()} == {cast[0], cast[1]}
        client.force_login(dealer)
        assert "1. Ada +5 2. Ben Reverse" in text_of(client.get("/desk/results/"))
        bookings.reverse_booking(dealer, booking.pk, "Wrong night")
        assert chips() == {}
        with pytest.raises(Conflict):
            bookings.reverse_booking(dealer, booking.pk, "Wrong night")

    def test_a_final_table_stays_and_an_open_season_follows(self, dealer, cast):
        pay(MISSPELT + "Adda,1,2024-04-04")
        march = seasons.close_season(
            None, seasons.create_season(None, "March", DAY, date(2024, 3, 31))
        )
        april = seasons.create_season(None, "April", date(2024, 4, 1), date(2024, 4, 30))
        assert [*merges.plan_player_merge(called("Adda"), cast[0]).final_tables] == [march]
        merge(dealer, "Adda", "Ada")
        assert (chips(march), chips(april)) == ({"Adda": 5, "Ada": 2}, {"Ada": 1})

    @pytest.mark.parametrize(
        ("old", "new", "why"),
        [
            ("Ben", "Ada", "not a placeholder"),
            ("Adda", "Adda", "two different"),
            ("Adda", "Ben", "the same game"),
            ("Gone", "Ben", "merged already"),
            ("Adda", "Gone", "is closed"),
        ],
    )
    def test_what_cannot_be_merged_is_refused(self, dealer, cast, old, new, why):
        enrol("Adda\nGone")
        merge(dealer, "Gone", "Cleo")
        enter(dealer, "Poker", "Adda", "Ben")
        with pytest.raises(ActionError, match=why):
            merge(dealer, old, new)
        assert chips() == {"Adda": 5}


class TestGames:
    def test_rows_and_ratings_move_and_the_name_stays_merged(self, dealer, cast):
        pay(file := GAMES + "Cleo,2,2024-03-04,Liars Klue\n")
        enter(dealer, "Liars Klue", "Ada", "Ben")
        update_ratings()
        merges.merge_game(dealer, "Liars Klue", LIARS_CLUE)
        update_ratings()
        assert chips() == chips(game=LIARS_CLUE) == {"Ada": 5, "Cleo": 2}
        assert {rating.game for rating in Rating.objects.all()} == {LIARS_CLUE}
        assert "Merged the game Liars Klue" in public_log(cast[4])[0]
        assert (pay(file), pay(file.replace("Klue", "Clue"))) == (None, None)
        enter(dealer, "liars klue", "Ada", "Ben")
        assert chips(game=LIARS_CLUE) == {"Ada": 10, "Cleo": 2}
        assert "Liars Klue" not in titles.list_known_games()

    def test_a_result_paid_under_both_names_counts_once(self, dealer):
        for game in ("Pokre", "Poker"):
            pay(f"{GAMES}Ace,5,2024-03-04,{game}")
        merges.merge_game(dealer, "Pokre", "Poker")
        assert chips() == {"Ace": 5}

    @pytest.mark.parametrize(
        ("old", "new"), [(LIARS_CLUE, "Poker"), ("Poker", "Poker"), ("Poker", "Skull")]
    )
    def test_what_cannot_be_merged_is_refused(self, dealer, old, new):
        pay(GAMES + "Ace,5,2024-03-04,Poker")
        with pytest.raises(ActionError):
            merges.merge_game(dealer, old, new)


@pytest.mark.parametrize(
    ("path", "old", "new"), [(PLAYERS_PAGE, "adda", "#01"), (GAMES_PAGE, "Pokre", LIARS_CLUE)]
)
def test_the_page_is_a_dealers_and_asks_first(client, dealer, cast, path, old, new):
    pay(GAMES + "Adda,5,2024-03-04,Pokre")
    chosen = {"old": old, "new": new}
    client.force_login(cast[0])
    assert client.post(path, chosen | {"confirm": ""}).status_code == 403
    client.force_login(dealer)
    asked = text_of(client.post(path, chosen))
    assert "That is 5 chips." in asked
    assert "cannot be undone" in asked
    assert LedgerRow.objects.count() == 1
    assert "is merged into" in client.post(path, chosen | {"confirm": ""}, follow=True).text
    assert client.post(path, chosen | {"confirm": ""}).context["form"].errors
    assert LedgerRow.objects.count() == 3
