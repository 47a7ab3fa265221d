"""A hosted table with rooms, and what one member finds in them."""

from games.tables import access
from games.tables.actions import play, seating
from games.talk import posts, rooms, threads, unread
from tests.dealing import Dealt, open_table


class Hosted(Dealt):
    def order(self, kind, **fields):
        play.submit_moves(self.table.host, self.id, self.key, [{"type": kind, **fields}])

    def form_team(self, *seats, name="Wolves"):
        """Gives its room's key."""
        self.order("team", name=name, seats=[*seats])
        known = rooms_of(self.table.host, self).values()
        return next((room.key for room in known if str(room.title) == name), None)

    def say(self, seat, room, text="Psst"):
        user = self.table.host if seat == "host" else self.players[seat]
        return posts.post_talk(user, self.id, text, room=room)

    def confessional(self, seat):
        return rooms.make_confessional_key(self.sight(seat), self.players[seat].pk)


def host_table(host, players, options=None, **terms):
    options = {"title": "Wolves and all", **(options or {})}
    terms = {"ranked": False, "allows_private_talks": True, **terms}
    table = Hosted(open_table(host, "hosted", len(players), options=options, **terms).id)
    invitation = access.get_visible_table(host, table.id).invitation
    for player in players:
        seating.join_table(player, table.id, invitation)
    return table


def rooms_of(user, table):
    return rooms.list_rooms(access.get_visible_table(user, table.id))


def read(user, table, key):
    sight = access.get_visible_table(user, table.id)
    return [post.text for post in threads.get_thread(sight.table, rooms.get_room(sight, key)).posts]


def count_unread(user, table):
    return unread.count_unread(user.pk, [table.id]).get(table.id, 0)
