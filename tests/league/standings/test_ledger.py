from games.clock.sweep import sweep
from games.tables.actions import substitution
from league.standings import ledger
from league.standings.models import LedgerRow
from tests.dealing import LIARS_CLUE, deal, won_by
from tests.games.tables.common import HOUR


def lines(standings):
    return [(line.rank, line.username, line.chips) for line in standings]


def test_a_ranked_game_pays_each_seat_its_result_once(cast, clock):
    table = deal(cast[:3])
    table.play_out(clock)
    clock.shift(100 * HOUR)
    sweep()
    result, rows = table.table.result, LedgerRow.objects.all()
    assert sorted((table.players.index(r.player), r.chips, r.place, r.won) for r in rows) == [
        (seat, result.chips[seat], result.places[seat], seat in result.winners) for seat in range(3)
    ]
    assert sum(result.chips) > 0


def test_only_a_finished_ranked_game_pays(cast):
    won_by(cast[0], cast[:4], ranked=False)
    deal(cast[:3])
    assert lines(ledger.list_standings()) == []
    assert ledger.find_standing(cast[0]) is None


def test_equal_chips_share_a_rank_and_are_listed_by_gambler_number(cast):
    for winner in (3, 2, 1, 3):
        won_by(cast[winner], cast[:4])
    expected = [(1, "Dev", 10), (2, "Ben", 5), (2, "Cleo", 5), (4, "Ada", 0)]
    assert lines(ledger.list_standings()) == expected
    assert lines(ledger.find_standing(cast[each]) for each in (3, 1, 2, 0)) == expected
    assert (lines(ledger.list_standings()[2:]), ledger.list_standings().count()) == (
        expected[2:],
        4,
    )


def test_the_last_player_in_a_seat_is_paid(cast, outsider):
    table = deal(cast[:4], LIARS_CLUE)
    substitution.replace_player(table.id, cast[0], outsider)
    table.guess(table.players.index(outsider))
    assert ledger.find_standing(outsider).chips == 5
    assert ledger.find_standing(cast[0]) is None


def test_a_private_game_pays_chips_but_is_in_no_count(cast):
    won_by(cast[0], cast[:4], private=True)
    won_by(cast[0], cast[:4])
    won_by(cast[1], cast[:4])
    standing = ledger.find_standing(cast[0])
    assert (standing.chips, standing.games, standing.wins) == (10, 2, 1)
