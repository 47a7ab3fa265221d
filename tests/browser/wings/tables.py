"""Absence, and the desk's powers over tables, among members of their own."""

from games.moderation import tables
from games.tables.actions import rematch, resignation, seating
from games.tables.models import Table
from games.tables.timing import pauses, proposals
from games.talk import posts
from tests.browser.tour import Stop
from tests.conftest import member
from tests.dealing import LIARS_CLUE, deal, open_table, won_by


def stops(cast, awkward, dealer):
    players = [member(name) for name in ("Tess", "Uma", "Vic")]
    table, void = deal(players, pace="brisk"), deal(players, private=True)
    table.claim(0)
    posts.post_to_diary(players[0], table.id, "I have no idea what I am doing.")
    proposals.agree_to_pause(players[1], table.id, 3)
    resignation.resign_seat(players[2], table.id)
    tables.void_table(dealer, void.id, "Two of the players share a phone.")
    four = [*players, member("Wyn")]
    missed, out = deal(players, pace="brisk"), deal(four, LIARS_CLUE)
    missed.claim(1, 2)
    missed.ready(0, 1, 2)
    missed.ready(0)
    missed.vote(0, 1)
    missed.vote(0, 2)
    absentee = missed.players[0]
    out.guess(out.players.index(absentee), right=False)
    cancelled = open_table(dealer)
    seating.join_table(absentee, cancelled.id)
    seating.cancel_table(dealer, cancelled.id)
    damaged = deal(players)
    pauses.pause_table(damaged.id, "DamagedPhase")
    Table.objects.filter(pk=damaged.id).update(stored_phase=None)
    revealed, ended = deal(players, pace="brisk"), won_by(players[0], four, ranked=False)
    revealed.claim(0, 1, 2)
    revealed.ready(0, 1, 2)
    revealed.vote(0, 1)
    revealed.ready(0, 1, 2)
    rematch.play_again(players[0], ended.id)
    yield Stop("a-reveal", revealed.players[0], revealed.url)
    yield Stop("a-reveal-in-full", revealed.players[0], f"{revealed.url}moment/")
    yield Stop("invited-to-play-again", players[1], ended.url)
    yield Stop("damaged", players[0], damaged.url)
    yield Stop("missed-a-claim", absentee, missed.url)
    yield Stop("home-with-every-duty", absentee, "/")
    yield Stop("needing-time", players[0], table.url, taps=("#absence > summary",))
    yield Stop("resigned", players[2], table.url)
    yield Stop("seat-on-offer", cast[0], table.url)
    yield Stop("void", players[0], void.url)
    yield Stop("new-dealers-table", dealer, "/tables/new/double-bluff/")
    yield Stop("desk-tables", dealer, "/desk/tables/?find=Tess", taps=("#resume > summary",))
    yield Stop("desk-table", dealer, f"/desk{table.url}", taps=("#extend > summary",))
