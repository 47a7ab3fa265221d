"""Tables for tests, played through the site's own actions."""

from dataclasses import dataclass
from random import Random

from django.contrib.auth.models import AnonymousUser

from games.clock.sweep import sweep
from games.engine.game import Game
from games.tables import access, notes
from games.tables.actions import opening, play, seating
from games.tables.models import Occupancy, Snapshot, Table

DOUBLE_BLUFF, LIARS_CLUE = "double-bluff", "liars-clue"
VISITOR = AnonymousUser()


@dataclass
class Dealt:
    id: str

    @property
    def table(self):
        return Table.objects.get(pk=self.id)

    @property
    def url(self):
        return f"/tables/{self.id}/"

    @property
    def key(self):
        return self.table.phase.key

    @property
    def players(self):
        """By seat."""
        occupancies = Occupancy.objects.filter(table=self.id, left_at=None).select_related("user")
        return [occupancy.user for occupancy in occupancies.order_by("seat", "pk")]

    @property
    def game(self):
        """With every secret in it."""
        snapshot = Snapshot.objects.get(table=self.id)
        return Game.resume(self.table.ruleset, bytes.fromhex(snapshot.secret), snapshot.state)

    def sight(self, seat):
        return access.get_visible_table(VISITOR if seat is None else self.players[seat], self.id)

    def view(self, seat):
        return self.sight(seat).view

    def move(self, seat, move, **more):
        play.submit_moves(self.players[seat], self.id, self.key, [move], **more)

    def moves(self, seat, moves):
        play.submit_moves(self.players[seat], self.id, self.key, moves)

    def ready(self, *seats):
        key = self.key
        for seat in seats:
            play.set_ready(self.players[seat], self.id, key, True)

    def claim(self, *seats, position=1):
        """Each says that their highest card is their k-th highest."""
        for seat in seats:
            card = self.view(seat).hand[-1]
            self.move(
                seat, {"type": "claim", "card": card, "kind": "highest", "position": position}
            )

    def vote(self, seat, on, verdict="truth"):
        self.move(seat, {"type": "vote", "seat": on, "verdict": verdict})

    def ask(self, seat):
        self.move(seat, {"type": "ask", "seat": (seat + 1) % 4, "question": {"any": ["QD"]}})

    def guess(self, seat, right=True):
        cards = self.game.view("dealer").hidden if right else self.view(seat).revealed
        self.move(seat, {"type": "guess", "cards": [*cards]})

    def expire(self, clock):
        clock.move_to(self.table.deadline)
        sweep()

    def play_out(self, clock, seed=0):
        """Everyone does what they have to, at random, until the game ends."""
        random = Random(seed)
        while self.table.status == "running":
            game = self.game
            if game.todo:
                seat = game.todo[0]
                self.move(seat, game.ruleset.random_move(game.view(seat), random).as_json())
            else:
                self.expire(clock)


def open_table(host, game=DOUBLE_BLUFF, seats=3, pace="official", ranked=True, **terms):
    return Dealt(opening.open_table(host, game, seats, pace, ranked=ranked, **terms).pk)


def deal(players, game=DOUBLE_BLUFF, **terms):
    host, *guests = players
    table = open_table(host, game, len(players), **terms)
    invitation = access.get_visible_table(host, table.id).invitation
    for guest in guests:
        seating.join_table(guest, table.id, invitation)
    return table


def won_by(winner, players, **terms):
    """A finished game of Liar's Clue, which pays the winner five chips."""
    table = deal(players, LIARS_CLUE, **terms)
    table.guess(table.players.index(winner))
    return table


def save_notes(user, table_id, data):
    notes.edit_notes(user, table_id, lambda _occupancy: data)
