from datetime import date, timedelta
from unittest.mock import Mock, patch

import pytest
from django.core.management import call_command
from openskill.models import PlackettLuce

from league.standings import bookings
from league.standings import ratings as rating_job
from league.standings.bookings import Finisher
from league.standings.models import Rating
from league.standings.ratings import update_ratings
from tests.dealing import LIARS_CLUE, deal, won_by
from tests.league.standings.common import imported, take_back


def ratings(game=LIARS_CLUE):
    update_ratings()
    rated = Rating.objects.filter(game=game)
    return {each.player.username: (each.mu, each.sigma, each.games) for each in rated}


def test_ratings_are_openskills_and_equal_places_share_alike(cast):
    won_by(cast[0], cast[:4])
    model = PlackettLuce()
    [first], [second], *_ = model.rate([[model.rating()] for _ in range(4)], ranks=[1, 2, 2, 2])
    rated = ratings()
    assert rated["Ada"] == pytest.approx((first.mu, first.sigma, 1))
    for name in ("Ben", "Cleo", "Dev"):
        assert rated[name] == pytest.approx((second.mu, second.sigma, 1))
    assert first.mu > 25 > second.mu
    assert Rating.objects.get(player=cast[0]).figure == pytest.approx(first.ordinal())


def test_a_void_game_leaves_no_trace(cast):
    won_by(cast[0], cast[:4])
    before = ratings()
    void = won_by(cast[4], cast[1:])
    assert ratings()["Ben"][2] == 2
    take_back(table=void.id)
    assert ratings() == before


def test_a_result_is_rated_alone_and_comes_to_the_same_as_rating_afresh(cast, clock):
    dealt_first = deal(cast[:4], LIARS_CLUE)
    for winner in cast[1:]:
        clock.shift(timedelta(minutes=1))
        won_by(winner, cast[1:])
        update_ratings()
    clock.shift(timedelta(minutes=1))
    dealt_first.guess(0)
    model = Mock(wraps=PlackettLuce())
    with patch.object(rating_job, "PlackettLuce", return_value=model):
        one_by_one = ratings()
    assert model.rate.call_count == 1
    assert [one_by_one[name][2] for name in ("Ada", "Ben", "Eve Lyn")] == [1, 5, 4]

    take_back(table=won_by(cast[0], cast[:4]).id)
    assert ratings() == one_by_one


def test_a_worker_that_is_overtaken_counts_no_game_twice(cast, monkeypatch):
    won_by(cast[0], cast[:4])
    games_in = rating_job._group_games

    def after_another_worker(rows):
        monkeypatch.setattr(rating_job, "_group_games", games_in)
        update_ratings()
        return games_in(rows)

    monkeypatch.setattr(rating_job, "_group_games", after_another_worker)
    assert ratings()["Ada"][2] == 1


def test_unranked_private_and_imported_games_are_not_rated(cast):
    won_by(cast[0], cast[:4], ranked=False)
    won_by(cast[0], cast[:4], private=True)
    imported(cast[0], 5, game=LIARS_CLUE, place=1)
    imported(cast[1], 0, game=LIARS_CLUE, place=2)
    assert ratings() == {}


def test_games_played_elsewhere_are_rated_in_the_order_of_their_days(cast, dealer):
    for day, (winner, loser) in ((2, cast[:2]), (1, cast[1::-1])):
        both = [Finisher(winner, 1), Finisher(loser, 2)]
        bookings.enter_result(dealer, "Poker", date(2030, 3, day), both)
    rated = ratings("Poker")
    assert rated["Ada"][0] > rated["Ben"][0]


def test_the_timer_rates_and_then_only_looks(cast, django_assert_num_queries):
    won_by(cast[0], cast[:4])
    call_command("sweep")
    assert Rating.objects.count() == 4
    with django_assert_num_queries(2):
        update_ratings()
