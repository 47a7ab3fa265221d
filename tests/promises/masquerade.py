"""An anonymous table that can be played again with other members in its seats."""

from datetime import timedelta
from random import Random

from django.utils import timezone

from games.moderation import all_tables, tables
from games.notices.delivery import send_notices
from games.notices.models import Notice
from games.tables import access
from games.tables.actions import play, resignation, seating
from games.tables.models import Table
from games.tables.timing import extensions, proposals
from games.talk import posts, rooms
from league.fair_play import reports, separations
from league.fair_play.models import Separation
from league.nights.models import SignUp
from tests.conftest import member
from tests.dealing import VISITOR, open_table
from tests.league.competitions.common import set_up
from tests.league.nights.common import enter, schedule
from tests.promises.league import ALL_POWERS
from tests.promises.twins import seeded_chance

PARTS = ("opener", "second", "leaver", "last", "substitute")
# The two differ in every part. A viewer who plays one keeps it in both.
CASTS = (("Ada", "Ben", "Cleo", "Dev", "Eve Lyn"), ("Ben", "Flo", "Ada", "Gus", "Cleo"))
DEALERS = ("Cleo", "Dot", "Sid")
# Who they are, and which part they play.
VIEWERS = {
    "visitor": (None, None),
    "member": ("Olga", None),
    "opener": ("Vic", "opener"),
    "player": ("Vic", "second"),
    "replaced player": ("Vic", "leaver"),
    "sitting dealer": ("Sid", "last"),
    "watching dealer": ("Dot", None),
}


class Masquerade:
    def __init__(self, scene, kind):
        names = sorted({*CASTS[0], *CASTS[1], *DEALERS, "Olga", "Vic"})
        self.members = {
            name: member(name, **ALL_POWERS if name in DEALERS else {}) for name in names
        }
        name, self.part = VIEWERS[kind]
        self.viewer, self.scene = self.members.get(name, VISITOR), scene
        self.people = {kind: self.viewer, "substitute": self.members["Ada"]}
        self.night = schedule(self.members["Dot"], anonymous=True)
        self.cup = set_up(self.members["Dot"], [])
        self.stage(0)

    def members_but(self, viewer):
        return [user for user in self.members.values() if user != viewer]

    def stage(self, cast):
        """From the start, with the same id and the same deal."""
        for model in (Table, Notice, SignUp, Separation):
            model.objects.all().delete()
        self.cast = {
            part: self.members[name] for part, name in zip(PARTS, CASTS[cast], strict=True)
        }
        if self.part:
            self.cast[self.part] = self.viewer
        enter(self.night, self.cast.values())
        with seeded_chance(seed=4):  # Or a table that a request opens would get this one's id.
            self.scene(self)
        # Whether Olga may sit down must not tell her that Dev is there.
        separations.keep_apart(*map(self.members.get, ("Dot", "Olga", "Dev")), "Feud")
        send_notices()


def waiting(show):
    show.table = open_table(
        show.cast["opener"], seats=4, pace="brisk", anonymous=True, allows_private_talks=True
    )
    for part in ("second", "leaver"):
        seating.join_table(show.cast[part], show.table.id)
        posts.post_talk(show.cast[part], show.table.id, f"The {part} is here, @Olga.")


def in_play(show):
    """Everything happens that puts a player's name into a log, a notice or a post."""
    waiting(show)
    table, dealer = show.table, show.members["Dot"]
    opener, second, leaver, last, substitute = show.cast.values()
    seating.join_table(last, table.id)
    seat_of = {user: seat for seat, user in enumerate(table.players)}
    everyone = " ".join(f"@{each.name}" for each in table.sight(None).players)
    for user in (opener, second, leaver, last):
        posts.post_talk(user, table.id, f"{everyone} @Ada @Olga")
        posts.post_to_diary(user, table.id, "I have a plan.")
        move = table.game.ruleset.random_move(table.view(seat_of[user]), Random(1))
        play.submit_moves(user, table.id, table.key, [move.as_json()], by_token=user == opener)
    between = rooms.make_private_key([seat_of[opener], seat_of[second], seat_of[last]])
    posts.post_talk(opener, table.id, "Trust me.", room=between)
    posts.hide_post(dealer, table.id, rooms.TABLE_TALK, 3, "Rude")
    confessional = rooms.make_confessional_key(access.get_table_for_dealer(table.id), opener.pk)
    posts.post_as_dealer(dealer, table.id, "Is all well?", room=confessional)
    posts.post_to_diary(opener, table.id, "It is.")
    sight = access.get_visible_table(second, table.id)
    accused = reports.choose_player(sight, sight.players[seat_of[opener]])
    for subject in (accused, reports.choose_post(sight, rooms.get_room(sight, between), 1)):
        reports.make_report(second, subject, "They are rude.")
    extensions.use_extension(opener, table.id, table.key)
    resignation.resign_seat(leaver, table.id)
    resignation.take_seat(substitute, table.id, seat_of[leaver])
    posts.post_talk(substitute, table.id, "Hello.")
    # Cleo deals, and has a seat in both casts, but not the same one.
    all_tables.extend_all_tables(show.members["Cleo"], timedelta(hours=1), "A storm")
    resignation.resign_seat(opener, table.id)
    proposals.agree_to_pause(second, table.id, 2)
    assert table.table.deadline > timezone.now()


def voided(show):
    in_play(show)
    tables.seat_bot(show.members["Dot"], show.table.id, show.cast["opener"], "weak", "Gone")
    tables.void_table(show.members["Dot"], show.table.id, "A mistake")
    posts.publish_diary(show.cast["second"], show.table.id)
