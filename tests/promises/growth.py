"""A league with some of everything. At a larger size it has more of everything."""

from datetime import date, timedelta
from unittest.mock import patch

from accounts.models import ApiToken
from games.engine.registry import get_registry
from games.moderation import invitations, tables
from games.notices.delivery import send_notices
from games.tables.actions import dealing, practice, resignation, seating
from games.talk import posts
from league.fair_play import members, reports, separations
from league.fair_play.models import Sighting
from league.nights import absences
from league.standings import bookings, seasons
from league.standings.bookings import Finisher
from league.transfer import placeholders
from tests.conftest import member
from tests.dealing import DOUBLE_BLUFF, LIARS_CLUE, VISITOR, Dealt, deal, open_table
from tests.league.competitions.common import begin
from tests.league.nights.common import FRIDAY, enter, schedule
from tests.league.standings.common import night_won_by
from tests.league.transfer.importing.files import HEADER, pay
from tests.promises.league import ALL_POWERS, League, played_to


class GrownLeague(League):
    # One deal at every size, so that the same seats have the same things to do.
    @patch.object(dealing, "make_secret", lambda: bytes(32))
    def __init__(self, size):
        self.size, self.crowd = size, [member(f"Player {number}") for number in range(5)]
        self.player, self.dealer = self.crowd[0], member("Dot", **ALL_POWERS)
        self.people = {
            "player": self.player,
            "dealer": self.dealer,
            "member": member("Olga"),
            "substitute": self.crowd[1],
            "visitor": VISITOR,
        }
        self.crowd += [member(f"Newcomer {number}") for number in range(2 * size - 2)]
        seasons.create_season(self.dealer, "May", date(2030, 3, 1), date(2030, 4, 30), True)
        self.tables = {
            "bluff": played_to("1-bluff", DOUBLE_BLUFF, self),
            "clue": played_to(f"turn-{1 + 4 * size}", LIARS_CLUE, self),
            "finished": self.finished(),
            "open": self.waiting(),
            "paused": self.dealt(DOUBLE_BLUFF),
            "practice": Dealt(
                practice.begin_practice(self.player, get_registry().newest()[DOUBLE_BLUFF]).pk
            ),
        }
        tables.pause_table(self.dealer, self.tables["paused"].id)
        resignation.resign_seat(self.crowd[1], self.tables["paused"].id)
        for number in range(size):
            self.add_a_past(number)
        entrants = [*self.crowd[1:], *(member(f"Entrant {number}") for number in range(4 * size))]
        self.cup = begin(self.dealer, entrants, ranked=False)
        send_notices()

    def dealt(self, game):
        players = self.crowd[:4] if game == LIARS_CLUE else self.crowd
        table = deal(players, game, pace="brisk")
        for user in players[: 1 + self.size]:
            posts.post_talk(user, table.id, "Good luck.")
            posts.post_to_diary(user, table.id, "I have a plan.")
        for _entry in range(self.size - 1):
            posts.post_to_diary(self.player, table.id, "I have another.")
        return table

    def finished(self):
        table = played_to(f"turn-{1 + 2 * self.size}", LIARS_CLUE, self)
        table.guess(table.players.index(self.player))
        for user in self.crowd[1 : 1 + self.size]:
            posts.publish_diary(user, table.id)
        return table

    def waiting(self):
        table = open_table(self.player, seats=len(self.crowd), ranked=False)
        for user in self.crowd[1:-2]:
            seating.join_table(user, table.id)
        return table

    def add_a_past(self, number):
        dealer, players, day = self.dealer, self.crowd[number:][:4], date(2029, 1 + number, 1)
        night_won_by(players[1], [self.player, *players[1:]])
        tables.extend_table(dealer, self.tables["bluff"].id, timedelta(hours=1))
        tables.pause_table(dealer, deal([self.player, *players[1:]]).id)
        open_table(self.player)
        season = seasons.create_season(dealer, f"Season {number}", day, day)
        finishers = [Finisher(user, place) for place, user in enumerate(self.crowd, start=1)]
        bookings.enter_result(dealer, f"Poker {number}", day, finishers)
        bookings.correct_chips(dealer, self.player, 1, "A slip")
        seasons.close_season(dealer, season)
        pay(f"{HEADER}Old hand {number},5,2024-03-04", dealer=dealer)
        placeholders.make_links(dealer)
        invitations.create_invitation(dealer, 2)
        ApiToken.issue(self.player, "A bot")
        for user in players[1:3]:
            reports.make_report(self.player, reports.Subject(user.pk), "They cheat.")
            members.add_note(dealer, user, "Warned once.")
            Sighting.objects.create(mark=str(number), member=user, day=date(2030, 3, 1))
        separations.keep_apart(dealer, member(f"Rival {number}"), member(f"Foe {number}"), "Feud")
        self.night = schedule(dealer, day=FRIDAY + timedelta(number))
        enter(self.night, self.crowd)
        for user in (self.player, players[1]):
            absences.add_absence(user, *[date(2030, 3, 20 + 2 * number)] * 2)
