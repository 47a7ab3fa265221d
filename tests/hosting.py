"""Hosted tables for tests, played through the site's own actions."""

from games.tables import access
from games.tables.actions import play, seating
from tests.dealing import Dealt, open_table

HOSTED = "hosted"
POLL = {"key": "q", "question": "Cats?", "options": ["Yes", "No"]}


class Hosted(Dealt):
    def host(self, type, by=None, **fields):
        play.submit_moves(by or self.table.host, self.id, self.key, [{"type": type, **fields}])

    def answer(self, seat, value, poll="q"):
        self.move(seat, {"type": "answer", "poll": poll, "value": value})


def open_hosted(host, seats=3, ranked=False, pace="brisk", **terms):
    return Hosted(open_table(host, HOSTED, seats, pace, ranked, **terms).id)


def host_game(host, players, **terms):
    table = open_hosted(host, len(players), **terms)
    invitation = access.get_visible_table(host, table.id).invitation
    for player in players:
        seating.join_table(player, table.id, invitation)
    return table
