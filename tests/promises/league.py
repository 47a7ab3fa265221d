"""A small league with one of each kind of viewer, and its table in each phase."""

from functools import partial
from random import Random

from games.notices.delivery import send_notices
from games.tables.actions import play, seating, substitution
from games.tables.locks import lock_table
from games.tables.timing import pauses
from games.talk import posts
from tests.conftest import member
from tests.dealing import DOUBLE_BLUFF, LIARS_CLUE, VISITOR, deal, open_table
from tests.league.competitions.common import set_up
from tests.league.nights.common import enter, schedule

SEATED = ("player", "host", "sitting dealer")
VIEWERS = ("visitor", "member", "replaced player", "watching dealer", *SEATED)
ALL_POWERS = {"is_staff": True, "is_superuser": True}


class League:
    def __init__(self, scene):
        self.people = {
            "visitor": VISITOR,
            "host": member("Ada"),
            "player": member("Ben"),
            "sitting dealer": member("Cleo", **ALL_POWERS),
            "replaced player": member("Dev"),
            "substitute": member("Eve Lyn"),
            "member": member("Olga"),
            "watching dealer": member("Dot", **ALL_POWERS),
        }
        self.night = schedule(self.people["watching dealer"])
        enter(self.night, [self.people[kind] for kind in (*SEATED, "substitute")])
        self.cup = set_up(self.people["watching dealer"], [self.people[kind] for kind in SEATED])
        self.table = SCENES[scene](self)
        posts.post_talk(self.people["host"], self.table.id, "Good luck.")
        send_notices()

    def members_but(self, viewer):
        return [user for user in self.people.values() if user not in (viewer, VISITOR)]

    def dealt(self, game, **terms):
        players = [self.people[kind] for kind in ("host", "player", "sitting dealer")]
        leaver = self.people["replaced player"]
        table = deal([*players, leaver], game, pace="brisk", **terms)
        for user in (*players, leaver):
            posts.post_to_diary(user, table.id, f"{user.username} has a plan.")
        substitution.replace_player(table.id, leaver, self.people["substitute"])
        return table


def waiting(league):
    table = open_table(league.people["host"], seats=4, pace="brisk")
    for kind in ("player", "sitting dealer"):
        seating.join_table(league.people[kind], table.id)
    return table


def played_to(key, game, league, **terms):
    """Played in memory, which is far quicker, and stored at each change of phase."""
    table, random = league.dealt(game, **terms), Random(1)
    with lock_table(table.id) as locked:
        now = locked.game
        while (now.phase and now.phase.key) != key:
            if now.todo:
                now = now.act(now.todo[0], _a_move(now, now.todo[0], random))
            else:
                now = now.expire()
            if now.step.events and (game == DOUBLE_BLUFF or key != "guess"):
                play.store_step(locked, now)
        if locked.game is not now:
            play.store_step(locked, now)
    return table


def _a_move(game, seat, random):
    if game.ruleset.slug == DOUBLE_BLUFF:
        return game.ruleset.random_move(game.view(seat), random)
    # Always the same question, so that there are still secrets when the questions run out.
    ask = {"type": "ask", "seat": (seat + 1) % 4, "question": {"any": ["QD"]}}
    return game.ruleset.read_move(ask)


def paused(league):
    table = played_to("1-bluff", DOUBLE_BLUFF, league)
    pauses.pause_table(table.id)
    return table


def after_a_wrong_guess(league):
    table = played_to("turn-4", LIARS_CLUE, league)
    guess = {"type": "guess", "cards": [*table.view(None).revealed]}
    play.submit_moves(league.people["substitute"], table.id, table.key, [guess])
    return table


def solved(league):
    table = played_to("turn-3", LIARS_CLUE, league)
    table.guess(0)
    posts.publish_diary(league.people["host"], table.id)
    return table


SEALED = {"options": {"sealed": True}}
SCENES = {
    "before the deal": waiting,
    "claims": partial(played_to, "1-claim", DOUBLE_BLUFF),
    "calls": partial(played_to, "2-bluff", DOUBLE_BLUFF),
    "exchange": partial(played_to, "2-exchange", DOUBLE_BLUFF),
    "paused": paused,
    "bluffed out": partial(played_to, None, DOUBLE_BLUFF),
    "a turn": after_a_wrong_guess,
    "last guesses": partial(played_to, "guess", LIARS_CLUE),
    "a sealed turn": partial(played_to, "turn-3", LIARS_CLUE, **SEALED),
    "sealed last guesses": partial(played_to, "guess", LIARS_CLUE, **SEALED),
    "solved": solved,
}
