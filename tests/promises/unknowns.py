"""Changing all that one viewer may not know, and nothing else."""

from random import Random
from unittest.mock import patch

from accounts.models import ApiToken
from games.engine.events import SPECTATOR
from games.notices.delivery import send_notices
from games.tables import access, news
from games.tables.actions import play
from games.tables.models import Snapshot, Table
from games.talk import posts
from games.talk.models import PublishedDiary
from tests.dealing import DOUBLE_BLUFF, LIARS_CLUE, deal, open_table, save_notes, won_by


def change_the_table(table, viewer):
    row, random = table.table, Random(2)
    Snapshot.objects.filter(table=row).update(invitation="another")
    others = {seat: user for seat, user in enumerate(table.players) if user != viewer}
    if row.phase:
        seat = access.get_visible_table(viewer, table.id).seat
        state = row.ruleset.redraw(table.game.state, SPECTATOR if seat is None else seat, random)
        assert state != table.game.state
        Snapshot.objects.filter(table=row).update(state=state.as_json(), secret="5e" * 32)
    if row.status == "running" and row.phase.uses_ready:
        _move_in_secret(table, {s: others[s] for s in row.phase.playing if s in others}, random)
    for user in others.values():
        _keep_to_themselves(row, user)


def _move_in_secret(table, players, random):
    key = table.key
    for seat, user in players.items():
        game = table.game
        if move := game.ruleset.random_move(game.view(seat), random):
            play.submit_moves(user, table.id, key, [move.as_json()])
    # One holds back, since the last Ready is no secret.
    for user in [*players.values()][1:]:
        play.set_ready(user, table.id, key, True)


def _keep_to_themselves(table, user):
    sight = access.get_visible_table(user, table.pk)
    news.record_visit(sight, sight.events())
    news.mark_watched(user, table.pk, sight.event_count())
    if table.dealt_at and not PublishedDiary.objects.filter(diary=sight.mine).exists():
        posts.post_to_diary(user, table.pk, "I have been lying all along.")
    if table.game == LIARS_CLUE:
        save_notes(user, table.pk, {"marks": {"hidden": {"QD": "yes"}}})


def meet_in_private(others, table_id):
    """Private tables that are open, running and finished. The running one gets the given id."""
    for user in others:
        ApiToken.issue(user, "A secret bot")
    open_table(others[0], private=True)
    # Unranked, since a private game's chips are public.
    won_by(others[0], others[:4], private=True, ranked=False)
    with _next_table_called(table_id):
        running = deal(others[:3], DOUBLE_BLUFF, private=True)
    assert running.id == table_id
    running.claim(0)
    posts.post_talk(others[0], running.id, "Just between us.")
    # The status page counts the mail that waits, whichever table it is about.
    send_notices()


def _next_table_called(table_id):
    return patch.dict(vars(Table._meta.pk), _get_default=lambda: table_id)
