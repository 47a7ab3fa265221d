import pytest
from django.core.management import call_command
from django.db.models import Sum

from games.clock.sweep import sweep
from games.exceptions import Conflict, Forbidden, Illegal
from games.moderation import dealers, inspection, tables
from games.moderation.models import DeskEntry
from games.tables import access
from games.tables.actions import play, resignation, substitution
from games.tables.history import build_record
from games.tables.models import Occupancy
from league.standings.careers import measure_reliability
from league.standings.models import LedgerRow
from tests.conftest import member
from tests.dealing import LIARS_CLUE, deal, won_by
from tests.games.tables.common import HOUR, closings, log, time_left
from tests.refusals import refused


@pytest.fixture
def table(cast):
    return deal(cast[:3])


def powers(dealer, table, substitute):
    """In an order in which each can be used."""
    return [
        lambda: tables.pause_table(dealer, table.id, "why"),
        lambda: tables.resume_table(dealer, table.id, "why"),
        lambda: tables.extend_table(dealer, table.id, HOUR, "why"),
        lambda: tables.replace_player(dealer, table.id, table.players[1], substitute, "why"),
        lambda: inspection.inspect_hands(dealer, table.id, "why"),
        lambda: tables.void_table(dealer, table.id, "why"),
    ]


def test_each_power_is_in_both_logs_with_its_dealer_and_reason(table, dealer, outsider):
    for power in powers(dealer, table, outsider):
        power()
        assert log(table)[-1].startswith("Dealer Dot: ")
        assert log(table)[-1].endswith(" Reason: why")
    entries = DeskEntry.objects.filter(dealer=dealer, table=table.id)
    assert [str(each).endswith("Reason: why") for each in entries] == [True] * 6


@pytest.mark.parametrize("who", ["member", "suspended", "seated", "once seated", "named elsewhere"])
def test_these_have_no_power(cast, table, dealer, outsider, who):
    user = table.players[0] if "seated" in who else outsider
    if who == "once seated":
        substitution.replace_player(table.id, user, cast[3])
    if who == "named elsewhere":
        dealers.name_table_dealer(dealer, deal(cast[:3]).id, user)
    user.is_staff, user.is_suspended = who not in ("member", "named elsewhere"), who == "suspended"
    user.save()
    before = log(table)
    for power in powers(user, table, cast[4]):
        with pytest.raises(Forbidden):
            power()
    assert log(table) == before


def test_a_named_dealer_has_every_power_but_naming_until_relieved(cast, table, dealer, outsider):
    with refused(Conflict, "has_sat"):
        dealers.name_table_dealer(dealer, table.id, cast[0])
    dealers.name_table_dealer(dealer, table.id, outsider)
    with pytest.raises(Forbidden):
        dealers.name_table_dealer(outsider, table.id, cast[3])
    *all_but_void, void = powers(outsider, table, cast[4])
    for power in all_but_void:
        power()
    dealers.dismiss_table_dealer(dealer, table.id, outsider)
    with pytest.raises(Forbidden):
        void()
    assert log(table, "dealer")[0] == "Dealer Dot: Named Olga to deal at this table."


def test_a_dealer_who_has_looked_can_never_sit_there(table, dealer):
    table.claim(0)
    seen = inspection.inspect_hands(dealer, table.id)
    assert (seen.view.secrets[0].claim, seen.teams) == (table.view(0).claim, [])
    resignation.resign_seat(table.players[0], table.id)
    with refused(Forbidden, "has_looked"):
        resignation.take_seat(dealer, table.id, 0)
    with refused(Forbidden, "has_looked"):
        tables.replace_player(member("Di", is_staff=True), table.id, table.players[0], dealer)
    assert access.get_visible_table(dealer, table.id).view.secrets == ()


def test_a_dealer_does_not_seat_themselves_nor_look_once_the_game_is_over(cast, table, dealer):
    with refused(Forbidden, "own_seat"):
        tables.replace_player(dealer, table.id, cast[0], dealer)
    with refused(Conflict, "not_in_play"):
        inspection.inspect_hands(dealer, won_by(cast[0], cast[:4]).id, diaries=True)


def test_a_paused_table_is_extended_but_not_an_overdue_one(table, dealer, clock):
    tables.pause_table(dealer, table.id)
    tables.extend_table(dealer, table.id, 2 * HOUR)
    tables.resume_table(dealer, table.id)
    assert time_left(table) == 50 * HOUR
    with refused(Illegal, "extension_length"):
        tables.extend_table(dealer, table.id, -HOUR)
    clock.move_to(table.table.deadline)
    with refused(Conflict, "deadline_passed"):
        tables.extend_table(dealer, table.id, HOUR)


def test_a_game_voided_in_play_stops_and_keeps_its_secrets(cast, dealer, clock):
    table = deal(cast[:4], LIARS_CLUE)
    table.expire(clock)
    resignation.resign_seat(cast[0], table.id)
    with refused(Illegal, "reason"):
        tables.void_table(dealer, table.id, " ")
    tables.void_table(dealer, table.id, "Misdeal")
    clock.shift(100 * HOUR)
    sweep()
    assert (table.table.status, len(closings(table))) == ("void", 1)
    assert (table.view(0), table.view(None), table.sight(1).todo) == (None, None, False)
    assert measure_reliability(table.players[0]) is None
    assert not Occupancy.objects.filter(is_on_offer=True)
    with pytest.raises(Conflict):
        build_record(table.sight(0))
    with refused(Conflict, "game_over"):
        play.submit_moves(cast[1], table.id, "turn-2", [{"type": "guess", "cards": ["AS", "QD"]}])


def test_a_finished_game_is_voided_once_and_its_chips_go_back(cast, dealer):
    table = won_by(cast[0], cast[:4])
    tables.void_table(dealer, table.id, "Collusion")
    with refused(Conflict, "void"):
        tables.void_table(dealer, table.id, "Again")
    assert LedgerRow.objects.filter(player=cast[0]).aggregate(sum=Sum("chips")) == {"sum": 0}
    assert build_record(table.sight(None)).inputs


def test_the_command_line_is_logged_too(table):
    call_command("table", table.id, "pause", "--reason", "Moving house")
    assert log(table, "paused") == ["The operator: Paused the table. Reason: Moving house"]
    assert DeskEntry.objects.get().dealer is None


def test_the_rows_that_take_back_a_void_games_chips_give_the_reason(cast, dealer):
    table = won_by(cast[0], cast[:4])
    tables.void_table(dealer, table.id, " Two players\nshared a phone. ")
    reversals = LedgerRow.objects.filter(kind=LedgerRow.Kind.REVERSAL)
    assert [row.reason for row in reversals] == ["Two players shared a phone."] * 4
