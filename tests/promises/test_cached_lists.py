"""A page that is drawn from cached fragments is the page that would be drawn afresh."""

import re
from datetime import timedelta

import pytest
from django.core.cache import caches
from django.utils import timezone

from accounts.models import User
from games.moderation import tables
from games.tables.actions import seating
from league.standings import ratings, seasons
from league.standings.models import Season
from tests.dealing import deal, open_table, won_by
from tests.league.standings.common import MARCH, imported, march, noon, take_back
from tests.league.views.browsing import browser

PAGES = ["/", "/tables/", "/tables/?show=finished", "/standings/?season=march", "/players/1/"]


@pytest.mark.slow
def test_after_any_change_and_for_any_viewer(cast, dealer):
    ada, ben = cast[:2]
    User.objects.filter(pk=ben.pk).update(time_zone="Pacific/Kiritimati")
    viewers = [browser(each) for each in (ada, ben, dealer, None)]
    march(counts_all_ranked=True)
    imported(ada, 2, noon(3, 1))
    waiting = open_table(ada, seats=4, starts_at=timezone.now() + timedelta(days=1))
    changes = [
        lambda: won_by(ada, cast[:4]),
        lambda: (won_by(ada, [ada, *cast[2:]], private=True), ratings.update_ratings()),
        lambda: seating.join_table(ben, waiting.id),
        lambda: User.objects.filter(pk=ada.pk).update(username="Adeline"),
        lambda: (take_back(kind="import"), imported(ada, 2, noon(3, 2))),
        lambda: seasons.edit_season(None, Season.objects.get(), "March", *MARCH),
        lambda: tables.pause_table(dealer, deal(cast[:3]).id),
    ]

    def read(viewer, path):
        return re.sub(r'name="(csrfmiddlewaretoken|once)" value="[^"]*"', "", viewer.get(path).text)

    for change in changes:
        change()
        for path in PAGES:
            cached = [read(viewer, path) for viewer in viewers]
            with pytest.MonkeyPatch.context() as patch:
                patch.setattr(
                    caches["template_fragments"], "get", lambda _key, default=None, **_: default
                )
                patch.setattr(caches["template_fragments"], "set", lambda *_fragment: None)
                assert cached == [read(viewer, path) for viewer in viewers], path
