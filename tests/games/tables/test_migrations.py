from importlib import import_module

from django.apps import apps

from games.tables.actions import substitution
from games.tables.models import Occupancy
from tests.dealing import LIARS_CLUE, deal, open_table, won_by


def test_an_upgrade_marks_the_seats_in_play_as_play_itself_does(cast, outsider):
    open_table(cast[0])
    won_by(cast[0], cast[:4])
    table = deal(cast[:4], LIARS_CLUE)
    table.guess(2, right=False)
    substitution.replace_player(table.id, table.players[1], outsider)
    playing = Occupancy.objects.filter(is_playing=True)
    expected = {*playing.all()}
    playing.update(is_playing=False)
    import_module("games.tables.migrations.0009_seats_in_play").mark_seats_in_play(apps, None)
    assert ({*playing.all()}, len(expected)) == (expected, 3)
