"""Makes this version's kept backup: `python -m tests.league.transfer.backups.make`.

Run it once for each release. A released backup is never made again.
"""

import os
from datetime import UTC, datetime, timedelta
from importlib.metadata import version
from pathlib import Path
from unittest.mock import patch

import django
import time_machine

TOKEN = "bh_kept-for-tests"
FOUNDED = datetime(2026, 1, 5, 12, 0, 0, 123_456, tzinfo=UTC)


def play(clock):
    from accounts.models import ApiToken
    from games.clock.sweep import sweep
    from games.tables.actions import substitution
    from games.tables.timing import pauses
    from games.talk import posts
    from tests.conftest import member
    from tests.dealing import LIARS_CLUE, deal, open_table, save_notes, won_by

    cast = [member(name) for name in ("Ada", "Ben", "Cleo", "Dev", "Eve Lyn")]
    with patch("secrets.token_urlsafe", return_value=TOKEN.removeprefix("bh_")):
        ApiToken.issue(cast[0], "Kept for tests")
    won_by(cast[0], cast[:4])

    bluff = deal(cast[:4], pace="brisk")
    for _phase in range(4):
        if bluff.table.phase.name == "claim":
            bluff.claim(0, 1, 2, 3)
        elif bluff.table.phase.name == "bluff":
            for seat in range(4):
                for other in bluff.view(seat).polls:
                    bluff.vote(seat, other, "lie" if other == (seat + 1) % 4 else "truth")
        bluff.expire(clock)
    bluff.vote(0, on=1)
    bluff.ready(0)
    posts.post_talk(cast[0], bluff.id, "Good luck, all ♠")
    posts.post_to_diary(cast[1], bluff.id, "I do not believe a word of it.")

    clue = deal(cast[:4], LIARS_CLUE)
    clue.ask(0)
    clue.guess(3, right=False)
    save_notes(cast[0], clue.id, {"marks": {"hidden": {"QD": "maybe"}}})
    clock.shift(timedelta(hours=1))
    substitution.replace_player(clue.id, cast[1], cast[4])

    sealed = deal(cast[1:], LIARS_CLUE, options={"sealed": True}, private=True)
    sealed.ask(0)
    pauses.pause_table(sealed.id)
    open_table(cast[2])
    add_league_life(cast, clue)
    sweep()


def add_league_life(cast, clue):
    from PIL import Image

    from games.audience import follows, predictions
    from games.talk import posts
    from league.fair_play import members, reports, separations
    from league.home import crests, looks, news, pages
    from tests.conftest import member
    from tests.dealing import deal
    from tests.hosting import POLL, host_game
    from tests.league.competitions.common import set_up

    dealer, watcher = member("Dot", is_staff=True), member("Olga")
    looks.set_identity(dealer, "The Kept League", "Nothing is lost", "#7a2740")
    looks.set_crest(dealer, crests.write_png(Image.new("RGB", (64, 64), "teal")))
    news.publish_post(dealer, "Welcome", "We have *moved*.", is_pinned=True)
    pages.add_page(dealer, "Code of conduct", "Be kind.")
    set_up(dealer, cast)

    deal(cast[2:], anonymous=True, people_only=True)
    hosted = host_game(dealer, cast[:3])
    hosted.host("team", name="Wolves", seats=[0, 1])
    hosted.host("open", title="Round 1", polls=[POLL])
    hosted.answer(0, "Yes")
    follows.follow_table(watcher, clue.id)
    predictions.predict(watcher, clue.id, {"hidden": " ".join(clue.game.view("dealer").hidden)})
    posts.post_talk(watcher, clue.id, "I have it.", room="spectators")
    reports.make_report(watcher, reports.Subject(cast[1].pk), "They went missing.")
    members.add_note(dealer, cast[1], "Was ill.")
    separations.keep_apart(dealer, cast[0], watcher, "They share a flat")


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    from django.core.management import call_command

    with time_machine.travel(FOUNDED, tick=False) as traveller:
        call_command("migrate", verbosity=0)
        play(traveller)
        call_command("backup", Path(__file__).with_name(f"{version('bluffhouse')}.zip"))
