"""Who may read the coach, and when. What it says is each game's own matter."""

from games.engine.registry import get_registry
from games.moderation import tables
from games.tables.actions import practice
from tests.dealing import LIARS_CLUE, deal, won_by
from tests.games.bots.common import practise, with_bots
from tests.league.views.browsing import browser


def coaching(user, table):
    """The coach's answer, and whether the table's page leads there."""
    client, path = browser(user), f"{table.url}coach/"
    return client.get(path).status_code, path in client.get(table.url).text


def test_the_coach_is_open_during_practice_to_its_player_alone(cast, dealer):
    private, public = practise(cast[0], LIARS_CLUE), with_bots(cast[:1], 3, LIARS_CLUE)
    assert coaching(cast[0], private) == coaching(cast[0], public) == (200, True)
    for other in (cast[1], dealer):
        assert coaching(other, private) == (404, False)
        assert coaching(other, public) == (403, False)
    assert coaching(None, public) == (302, False)
    practice.abandon_practice(cast[0], private.id)
    assert coaching(cast[0], private) == (409, False)


def test_it_is_closed_while_any_other_game_is_in_play_even_to_one_who_is_out(cast):
    ranked, unranked = (deal(cast[:4], LIARS_CLUE, ranked=each) for each in (True, False))
    for table in (ranked, unranked, with_bots(cast[:2], 2, LIARS_CLUE)):
        assert coaching(cast[0], table) == (409, False)
        table.guess(table.players.index(cast[0]), right=False)
        assert coaching(cast[0], table) == (409, False)


def test_a_ranked_game_does_not_become_practice_when_bots_take_the_other_seats(cast, dealer):
    table = deal(cast[:4], LIARS_CLUE)
    for leaver in cast[1:4]:
        tables.seat_bot(dealer, table.id, leaver, "weak")
    assert coaching(cast[0], table) == (409, False)
    assert coaching(cast[1], table) == (403, False)


def test_after_the_game_its_players_are_led_there_from_the_result_and_the_replay(cast):
    table = won_by(cast[0], cast[:4])
    assert coaching(cast[1], table) == (200, True)
    assert coaching(cast[4], table) == (403, False)
    assert coaching(None, table) == (302, False)
    replays = (browser(user).get(f"{table.url}replay/").text for user in (cast[1], cast[4]))
    assert [f"{table.url}coach/" in text for text in replays] == [True, False]


def test_a_game_without_a_coach_offers_none(cast, monkeypatch):
    monkeypatch.setattr(type(get_registry().newest()[LIARS_CLUE]), "coach", None)
    assert coaching(cast[0], practise(cast[0], LIARS_CLUE)) == (409, False)
