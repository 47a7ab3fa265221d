from django.utils import timezone

from games.audience import predictions
from games.tables import access
from games.talk import posts, rooms
from league.fair_play import collusion, members, reports, separations
from league.fair_play.models import Sighting, Weighing
from tests.browser.tour import Stop, play_until
from tests.conftest import member
from tests.dealing import LIARS_CLUE, deal, won_by


def stops(cast, awkward, dealer):
    players = [member(name) for name in ("Lucky Lou", "Mo", "Nell", "Otto")]
    lou, mo, nell, _otto = players
    for _game in range(3):
        won_by(lou, players)
    Weighing.objects.all().delete()
    collusion.weigh_games()
    table, masked = deal(players), deal(players, anonymous=True)
    posts.post_talk(lou, table.id, "You could not bluff a goldfish.")
    posts.post_talk(lou, masked.id, "Guess who.")
    sight = access.get_visible_table(nell, table.id)
    report = reports.make_report(nell, reports.choose_post(sight, rooms.TABLE_TALK, 1), "Rude.")
    reports.answer_report(dealer, report.pk, "taken-up", "I will have a word.")
    members.add_note(dealer, lou, "Guesses early, and is always right.")
    separations.keep_apart(dealer, lou, awkward[0], "They share a flat")
    for each in (lou, mo):
        Sighting.objects.create(mark="one", member=each, day=timezone.now().date())

    yield Stop("report-at-table", mo, f"{table.url}report/")
    yield Stop("report-member", mo, f"{lou.get_absolute_url()}report/")
    yield Stop("own-reports", nell, "/reports/")
    yield Stop("desk-fair-play", dealer, "/desk/fair-play/")
    yield Stop("desk-report", dealer, report.get_absolute_url())
    yield Stop("desk-suspect", dealer, f"/desk/members/{lou.gambler_number}/")
    yield Stop("anonymous", mo, masked.url, taps=("#tab-talk",))

    watcher, clue = member("Wes"), deal(players, LIARS_CLUE)
    yield Stop("play-along-clue", watcher, clue.url, taps=("#open-guess",))
    calling = play_until(deal(players, pace="brisk"), "1-bluff")
    yield Stop("play-along-calls", watcher, calling.url)
    called = play_until(deal(players, pace="brisk"), "1-bluff")
    predictions.predict(watcher, called.id, {"1-bluff 0": "lie", "1-bluff 1": "truth"})
    yield Stop("crowd", watcher, play_until(called, "2-exchange").url)
    told = deal(players, pace="brisk")
    for each in players:
        posts.post_to_diary(each, told.id, "I am going to lie, and they will never know.")
        posts.post_talk(each, told.id, "Trust me.")
    play_until(told, None)
    posts.publish_diary(lou, told.id)
    posts.publish_diary(mo, told.id)
    yield Stop("story", None, f"{told.url}replay/")
    yield Stop("readers", watcher, "/standings/readers/")
