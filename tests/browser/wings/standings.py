from datetime import timedelta

from league.standings import bookings, scope, seasons
from league.standings.bookings import Finisher
from league.standings.ratings import update_ratings
from tests.browser.tour import Stop
from tests.dealing import won_by


def stops(cast, awkward, dealer):
    # Long ago, so that no other stop's games or seasons fall in it.
    first = scope.get_today() - timedelta(days=2000)
    season = seasons.create_season(dealer, "The Long Winter", first, first + timedelta(days=60))
    players = [*cast, *awkward[:3]]
    for week in range(6):
        seated = [players[(week * week + seat * 3) % len(players)] for seat in range(4)]
        finishers = [Finisher(player, place) for place, player in enumerate(seated, start=1)]
        entry = bookings.enter_result(dealer, "Poker", first + timedelta(weeks=week), finishers)
    bookings.reverse_booking(dealer, entry.pk, "Entered twice.")
    own = bookings.correct_chips(dealer, dealer, 1, "Won the raffle.", first)
    bookings.correct_chips(dealer, cast[1], -1, "Paid twice in the first week.", first)
    table = won_by(cast[1], cast[:4], ranked=False)
    update_ratings()
    query = f"?season={season.slug}"
    yield Stop("season", cast[1], f"/standings/{query}")
    yield Stop("seasons", None, "/standings/seasons/")
    yield Stop("results", None, f"/standings/results/{query}")
    yield Stop("export", None, f"/standings/export/{query}")
    yield Stop("export-result", None, f"{table.url}export/")
    yield Stop("career", None, cast[1].get_absolute_url())
    yield Stop("ledger", None, f"{cast[1].get_absolute_url()}ledger/")
    yield Stop("desk-seasons", dealer, "/desk/seasons/")
    yield Stop("desk-season", dealer, f"/desk/seasons/{season.slug}/")
    yield Stop("desk-result", dealer, "/desk/results/")
    yield Stop("desk-chips", dealer, "/desk/chips/")
    yield Stop("desk-reversal", dealer, f"/desk/reverse/{own.pk}/")
