"""Every release's backup must restore into this version, and its games must play on.

If this fails, mend the code or add a migration. The backups stay as they are.
"""

from datetime import timedelta
from importlib.metadata import version
from pathlib import Path
from random import Random

import pytest
from django.core.management import call_command
from django.utils import timezone

from accounts.models import ApiToken, User
from games.clock.sweep import sweep
from games.engine.phrases import Phrase
from games.engine.verification import verify_record
from games.identity.current import reload_identity
from games.tables import notes
from games.tables.history import build_record
from games.tables.models import IN_PLAY, LogEntry, Table
from games.tables.timing import pauses
from games.talk import rooms, threads
from league.standings import ledger
from tests.dealing import DOUBLE_BLUFF, LIARS_CLUE, Dealt
from tests.games.tables.common import closings, log
from tests.hosting import HOSTED, Hosted
from tests.league.transfer.backups.make import TOKEN
from tests.league.transfer.common import replays
from tests.league.views.browsing import browser, page

KEPT = sorted((Path(__file__).parent / "backups").glob("*.zip"))
MOVES = 20


def play_to_the_end(table, clock):
    """Random moves, and then silence, which is quicker."""
    random = Random(0)
    for _move in range(MOVES):
        game = table.game
        if game.todo:
            seat = game.todo[0]
            table.move(seat, game.ruleset.random_move(game.view(seat), random).as_json())
        elif game.phase:
            table.expire(clock)
    while table.table.status == "running":
        table.expire(clock)


def test_each_release_has_its_backup():
    assert {"0.1.0", "0.2.0", version("bluffhouse")} <= {file.stem for file in KEPT}


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("file", KEPT, ids=lambda file: file.stem)
def test_a_kept_backup_restores_replays_and_plays_to_the_end(file, clock, settings):
    call_command("restore", file)
    programmed = Table.objects.exclude(dealt_at=None).exclude(game=HOSTED)
    dealt = [Dealt(table.pk) for table in programmed.order_by("dealt_at")]
    playing = [table for table in dealt if table.table.status in IN_PLAY]
    assert {table.table.game for table in playing} == {DOUBLE_BLUFF, LIARS_CLUE}
    assert all(replays(table) and log(table, seat=0) for table in dealt)
    said = [sentence for table in dealt for sentence in log(table, seat=0)]
    assert not [sentence for sentence in said if "a member" in sentence or "cannot be" in sentence]
    stored = map(Phrase.model_validate, LogEntry.objects.values_list("sentence", flat=True))
    assert not [number for sentence in stored for number in sentence.gamblers()]
    assert ledger.find_standing(ApiToken.owner_of(TOKEN)).chips == 5
    sights = [table.sight(seat) for table in playing for seat in range(table.table.seats)]
    said = {
        (room.kind, post.number, post.html)
        for sight in sights
        for room in rooms.list_rooms(sight).values()
        for post in threads.get_thread(sight.table, room).posts
    }
    assert said == {
        ("table", 1, "<p>Good luck, all ♠</p>\n"),
        ("confessional", 1, "<p>I do not believe a word of it.</p>\n"),
    }
    assert any((chart := notes.read_notes(sight)) and chart.marks for sight in sights)

    settings.OUTAGE_SECONDS = 30
    closed = [closings(table) for table in playing]
    sweep()
    assert [closings(table) for table in playing] == closed
    assert not Table.objects.filter(deadline__lte=timezone.now()).exists()

    settings.OUTAGE_SECONDS = 0
    for table in playing:
        if table.table.status == "paused":
            pauses.resume_table(table.id)
        # So that no deadline passes at this table while another is played.
        pauses.pause_table(table.id)
    for table in playing:
        pauses.resume_table(table.id)
        play_to_the_end(table, clock)
        assert (table.table.status, replays(table)) == ("finished", True)
    for table in dealt:
        verify_record(build_record(table.sight(0)))


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("file", KEPT[1:], ids=lambda file: file.stem)
def test_a_kept_backup_has_the_leagues_life(file, clock):
    call_command("restore", file)
    reload_identity()
    dealer, watcher = (browser(User.objects.get(username=name)) for name in ("Dot", "Olga"))
    front = page(watcher.get("/")).text
    assert all(words in front for words in ("The Kept League", "Welcome", "Code of conduct"))
    assert "Spring Cup" in page(watcher.get("/cups/")).text
    ben = page(dealer.get("/desk/members/2/")).text
    assert ("Was ill." in ben, "Olga on Ben" in ben) == (True, True)
    anonymous = Table.objects.get(anonymous=True)
    assert "Cleo" not in page(watcher.get(anonymous.get_absolute_url())).text

    clue = Dealt(Table.objects.get(game=LIARS_CLUE, status="running").pk)
    clock.move_to(clue.table.deadline - timedelta(hours=1))
    clue.guess(0)
    ended = page(watcher.get(clue.url))
    assert "You got 1 of 1." in ended.one(id="crowd").text

    hosted = Hosted(Table.objects.get(game=HOSTED).pk)
    assert hosted.view(0).polls[0].answer == "Yes"
    assert "team" in [room.kind for room in rooms.list_rooms(hosted.sight(1)).values()]
    hosted.host("close")
    hosted.host("finish", places=[1, 2, 2])
    verify_record(build_record(hosted.sight(0)))
