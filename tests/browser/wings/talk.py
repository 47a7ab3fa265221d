"""Rooms at a hosted table, and the desk's pages for them."""

from tests.browser.tour import Stop
from tests.conftest import member
from tests.games.talk.common import host_table


def stops(cast, awkward, dealer):
    host = member("Hana")
    table = host_table(host, [member(name) for name in ("Rui", "Sam", "Tomoko")])
    team = table.form_team(0, 1)
    table.say("host", "table", "Night falls. The rules are at example.org")
    table.say(1, team, "Whom do we take?")
    table.say(2, "private-0-2", "Can I trust you?")
    table.say(2, table.confessional(2), "May I change my answer?")
    player = table.players[0]
    yield Stop("team-room", player, f"{table.url}?room={team}#talk")
    yield Stop("rooms", player, f"{table.url}#talk", taps=("#rooms > summary",))
    yield Stop("hosts-rooms", host, f"{table.url}#talk", taps=("#rooms > summary",))
    yield Stop("desk-talk", dealer, f"/desk{table.url}posts/")
