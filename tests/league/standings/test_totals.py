"""The totals are kept apart from the ledger, and must never say anything else."""

from datetime import date, timedelta
from importlib import import_module
from random import Random

import pytest
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.models import F

from accounts.models import User
from games.moderation import tables
from games.moderation.models import HouseRules
from games.tables.models import Status, Table
from league.standings import bookings, ledger, seasons, titles, totals
from league.standings.bookings import Finisher
from league.standings.models import Booking, KnownGame, Season, Total
from league.standings.scope import PUBLIC, Scope
from league.transfer import merges, personal_data
from league.transfer.importing import imports
from league.transfer.models import Import
from tests.dealing import LIARS_CLUE, won_by
from tests.league.standings.common import MARCH, imported, night_won_by, noon
from tests.league.transfer.importing.files import pay, renumber

GAMES = ("", LIARS_CLUE, "Poker")


def by_the_ledger(scope):
    """The table as docs/standings.md words it, worked out from nothing but the rows."""
    standing, lines = {*scope.standing_rows().values_list("pk", flat=True)}, {}
    rows = [*scope.rows().annotate(private=F("table__private")).order_by("played_at", "pk")]
    for player in User.objects.all():
        own = [row for row in rows if row.player_id == player.pk]
        public = [row for row in own if not row.private]
        if any(row.pk in standing and (row.chips or not row.private) for row in own):
            games = [[row.place, row.won] for row in public if row.place and row.pk in standing]
            average = sum(place for place, _won in games) / len(games) if games else None
            wins = sum(won for _place, won in games)
            lines[player] = (sum(row.chips for row in own), len(games), wins, average, games[-5:])
    return [
        (
            1 + sum(other[0] > lines[player][0] for other in lines.values()),
            player.pk,
            *lines[player],
        )
        for player in sorted(lines, key=lambda each: (-lines[each][0], each.gambler_number))
    ]


def shown(lines):
    return [
        (line.rank, line.pk, line.chips, line.games, line.wins, line.average_place, line.form)
        for line in lines
    ]


def kept():
    columns = [field.name for field in Total._meta.fields if not field.primary_key]
    rows = Total.objects.order_by("season", "game", "player").values_list(*columns)
    return [*rows], titles.list_known_games()


def count_as_the_migrations_do():
    steps = [("0007_add_up_old_rows", "add_up"), ("0010_drop_reversed_totals", "drop_reversed")]
    for name, step in steps:
        old_models = MigrationLoader(connection).project_state(("standings", name)).apps
        getattr(import_module(f"league.standings.migrations.{name}"), step)(old_models, None)


class Life:
    """Whatever can change the standings, done at random."""

    def __init__(self, random, cast, dealer, client):
        self.random, self.cast, self.dealer, self.client = random, cast, dealer, client
        client.force_login(dealer)

    def one_of(self, rows):
        return self.random.choice([*rows.order_by("pk")])

    def day(self):
        return date(2030, 2, 25) + timedelta(self.random.randrange(8))

    def play(self):
        players, play = self.random.sample(self.cast, 4), self.random.choice([won_by, night_won_by])
        play(players[0], players, private=self.random.random() < 0.4)

    def void(self):
        finished = Table.objects.filter(status=Status.FINISHED).order_by("dealt_at")
        tables.void_table(self.dealer, self.random.choice([*finished]).pk, "Cheating")

    def enter(self):
        players = self.random.sample(self.cast, 3)
        finishers = [Finisher(player, place) for place, player in enumerate(players, start=1)]
        bookings.enter_result(self.dealer, self.random.choice(GAMES[1:]), self.day(), finishers)

    def correct(self):
        chips = self.random.choice([-5, -2, 3])
        bookings.correct_chips(
            self.dealer, self.random.choice(self.cast), chips, "A slip", self.day()
        )

    def take_back(self):
        bookings.reverse_booking(self.dealer, self.one_of(Booking.objects).pk, "A slip")

    def bring_in(self):
        choice = self.random.choice
        lines = (
            f"{name},{choice([0, 2])},{self.day()},{choice(GAMES)},{choice(['', 'Winter'])}"
            for name in ("Ada", "Ben", "Zed")
        )
        pay("\n".join(["player,chips,date,game,season", *lines]))

    def reverse_import(self):
        imports.reverse_import(self.dealer, self.one_of(Import.objects).pk)

    def move_the_season(self):
        last = self.random.choice([date(2030, 3, 1), MARCH[1]])
        terms = date(2030, 3, 1), last, self.random.random() < 0.5
        seasons.edit_season(self.dealer, Season.objects.get(name="March"), "March", *terms)

    def move_the_league(self):
        """Noon in either zone is another day in the other."""
        was = HouseRules.current().time_zone
        zone = "Pacific/Pago_Pago" if was == "Pacific/Kiritimati" else "Pacific/Kiritimati"
        rules = {"time_zone": zone, "registration": "open"}
        assert self.client.post("/desk/house-rules/", rules).status_code == 302

    def renumber(self):
        one, other = self.random.sample([*User.objects.order_by("pk")], 2)
        renumber({one: other.gambler_number, other: one.gambler_number})
        for player in (*self.cast, self.dealer):
            player.refresh_from_db()

    def merge(self):
        pay(f"player,chips,date,game\nAdda,2,{self.day()},Pokre\nBen,1,{self.day()},Pokre")
        merges.merge_game(self.dealer, "Pokre", LIARS_CLUE)
        merges.merge_player(self.dealer, User.objects.get(username="Adda"), self.cast[0])

    def close(self):
        seasons.close_season(self.dealer, Season.objects.get(name="Winter"), early=True)

    def leave(self):
        personal_data.delete_member(self.cast.pop())

    def steps(self):
        first = [self.play, self.enter, self.correct, self.bring_in]
        again = [*first, self.play, self.void, self.take_back, self.reverse_import]
        once = [self.move_the_season, self.move_the_league, self.renumber, self.close, self.leave]
        later = [*again, *once, self.merge, self.move_the_season, self.move_the_league]
        return [*first, self.play, *self.random.sample(later, len(later))]


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.slow
def test_the_totals_equal_the_ledger_whatever_happens(seed, cast, dealer, client, clock):
    life = Life(Random(seed), cast, dealer, client)
    both = [("Winter", date(2030, 1, 1), date(2030, 2, 28)), ("March", *MARCH)]
    for terms in both:
        seasons.create_season(dealer, *terms)
    for step in life.steps():
        clock.shift(60)
        step()
        for season in [None, *Season.objects.order_by("pk")]:
            scope = Scope(season, life.random.choice(("", *GAMES)))
            assert shown(ledger.list_standings(scope)) == by_the_ledger(scope), (step, scope)
            results = sum(total.results for total in scope.totals())
            assert results == scope.standing_rows().filter(PUBLIC).count()

    before = kept()
    for count_afresh in (totals.rebuild_totals, count_as_the_migrations_do):
        Total.objects.update(chips=99)
        KnownGame.objects.all().delete()
        count_afresh()
        assert kept() == before


def test_a_rank_is_the_same_on_whichever_page_it_falls(cast):
    for player, chips in zip(cast, (3, 2, 2, 2, 1), strict=True):
        imported(player, chips)
    for start in range(6):
        assert [line.rank for line in ledger.list_standings()[start:]] == [1, 2, 2, 2, 5][start:]


def test_a_season_takes_in_earlier_rows_and_leaves_no_totals_behind(cast):
    imported(cast[0], 3, noon(3, 2))
    season = seasons.create_season(None, "March", *MARCH)
    assert ledger.find_standing(cast[0], Scope(season)).chips == 3
    seasons.remove_season(None, season)
    assert [total.season for total in Total.objects.all()] == [""]
