"""What follows from a table's steps. Each runs inside the table's transaction."""

from collections.abc import Sequence
from datetime import datetime

from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import User
from games.engine.phrases import listed, phrase
from games.exceptions import Forbidden
from games.moderation import audit, deadline_hour, payouts
from games.moderation.models import HouseRules
from games.notices import outbox, reservations
from games.notices.models import Kind
from games.notices.webhook import bulletins
from games.tables.actions.anonymity import refer_to_player
from games.tables.hooks import Change
from games.tables.models import Host, LogEntry, Occupancy, Pace, Table
from games.tables.rendering.names import refer_to_table
from league.competitions import tables as cups
from league.fair_play import separations
from league.nights import substitutes
from league.standings import ledger
from league.standings.careers import measure_reliability
from league.standings.models import LedgerRow


def admit(user: User, table: Table) -> None:
    if not user.is_active:
        raise Forbidden(_("That account is closed."), "inactive_member")
    if user.is_guest and not (table.private and table.host_id == user.pk):
        raise Forbidden(_("Sign up to play with other people."), "guest")
    if user.is_suspended:
        raise Forbidden(_("A suspended member cannot take a seat."), "suspended")
    substitutes.refuse_second_seat(user, table)
    cups.refuse_second_seat(user, table)
    is_opening = table.host_id == user.pk and table.dealt_at is None
    if is_opening and table.ranked and not may_rank(user):
        raise Forbidden(
            _("In this league only dealers open ranked tables. Open an unranked one."), "not_dealer"
        )
    # A newcomer has missed nothing yet.
    reliability = measure_reliability(user) if table.least_reliability else None
    if reliability is not None and reliability < table.least_reliability:
        raise Forbidden(
            _("This table asks for a reliability of %(least)d%%, and yours is %(own)d%%.")
            % {"least": table.least_reliability, "own": reliability},
            "unreliable",
        )


def admit_volunteer(user: User, table: Table) -> None:
    if not (table.is_reserved and table.by_dealer):
        return
    reserves = cups.list_substitutes(table)
    if not reserves:
        raise Forbidden(_("This table is reserved, so a dealer names its substitutes."), "reserved")
    if user not in reserves:
        raise Forbidden(
            _("The seat is for one of the competition’s reserves, or whomever a dealer names."),
            "reserved",
        )


def usual_prizes() -> Sequence[int]:
    prizes: list[int] = HouseRules.current().prizes
    return prizes


def is_ranked_for_people() -> bool:
    return HouseRules.current().ranked_for_people_only


def prizes_set(table: Table) -> None:
    sentence = phrase("Opened the table with prizes of {chips}.", chips=listed(table.prizes))
    audit.record_action(table.host, sentence, table=table)


admit_beside = separations.refuse_company
reserved = reservations.tell_of_reservation
released = reservations.tell_of_release
declined_seat = reservations.tell_host_of_refusal
removed = reservations.tell_of_removal
substituted = cups.hand_over_berth


def may_rank(user: User) -> bool:
    return user.is_dealer or not HouseRules.current().ranked_by_dealers_only


def deadline(table: Table, due: datetime) -> datetime:
    return due if table.pace == Pace.LIVE else deadline_hour.round_deadline(due)


def voided(table: Table, seated: Sequence[Occupancy], now: datetime, reason: str) -> None:
    ledger.reverse_rows(LedgerRow.objects.filter(table=table), reason, now)
    cups.report_end(table)
    interrupted(table, seated, now)


def invited_to_rematch(finished: Table, host: User, invited: Sequence[User]) -> None:
    sentence = phrase(
        "{player} invites you to play {game} again, with the people of table {table}.",
        player=refer_to_player(host, finished),
        game=finished.title,
        table=finished.name or finished.nickname,
    )
    # Opening and cancelling it over and over tells nobody twice.
    key = f"rematch:{finished.pk}:{host.pk}"
    outbox.notify(invited, key, sentence, finished.get_absolute_url())


def declined_rematch(rematch: Table, user: User) -> None:
    sentence = phrase(
        "{player} has said no to playing {game} again. Someone else can take the seat.",
        player=refer_to_player(user, rematch),
        game=rematch.name or rematch.title,
    )
    key = f"no-rematch:{rematch.pk}:{user.pk}"
    outbox.notify([rematch.host], key, sentence, rematch.get_absolute_url())


def appointed(table: Table, host: Host, now: datetime) -> None:
    outbox.notify_hosts(
        table, [host], Kind.INTERRUPTION, f"{Change.NEW_HOST}:{table.revision}", now
    )


def dismissed(table: Table, host: Host) -> None:
    # As league news, since a private table is no longer theirs to see.
    sentence = phrase("You no longer host {table}.", table=refer_to_table(table))
    outbox.notify([host.user], f"dismissed:{table.pk}:{table.revision}", sentence, reverse("home"))


def cancelled(table: Table, hosts: Sequence[Host], now: datetime) -> None:
    outbox.notify_hosts(table, hosts, Kind.INTERRUPTION, f":{table.revision}", now)


def seat_offered(table: Table, occupancy: Occupancy, now: datetime) -> None:
    key = f"{Change.RESIGNATION}:{occupancy.user_id}"
    outbox.notify_hosts(table, Host.list_at([table]), Kind.INTERRUPTION, key, now)
    substitutes.notify_of_free_seat(table)
    if table.is_reserved and table.by_dealer:
        reservations.ask_for_substitute(table, occupancy)
        cups.notify_of_free_seat(table, occupancy)


def logged(table: Table, entries: Sequence[LogEntry]) -> None:
    outbox.notify_of_events(table, entries)
    bulletins.report_events(table, entries)


def dealt(table: Table, seated: Sequence[Occupancy], now: datetime) -> None:
    outbox.notify_players(table, seated, Kind.DEAL, "", now)
    outbox.notify_hosts(table, Host.list_at([table]), Kind.DEAL, "", now)
    bulletins.introduce_table(table, now)


def stepped(table: Table, seated: Sequence[Occupancy], now: datetime) -> None:
    assert table.phase is not None
    outbox.notify_players(table, seated, Kind.PHASE, table.phase.key, now)
    bulletins.report_phase(table, now)


def ended(table: Table, seated: Sequence[Occupancy], now: datetime) -> None:
    if table.ranked:
        ledger.pay_out(table, seated, now, cups.find_season(table))
        payouts.record_entered_chips(table, seated)
    cups.report_end(table)
    outbox.notify_players(table, seated, Kind.RESULT, "", now)
    outbox.notify_hosts(table, Host.list_at([table]), Kind.RESULT, "", now)
    bulletins.report_result(table, now)


def interrupted(
    table: Table, seated: Sequence[Occupancy], now: datetime, change: Change | None = None
) -> None:
    key = f"{change or ''}:{table.revision}"
    outbox.notify_players(table, seated, Kind.INTERRUPTION, key, now)
    if table.dealt_at and change in (None, Change.SUBSTITUTE):
        outbox.notify_hosts(table, Host.list_at([table]), Kind.INTERRUPTION, key, now)


def interrupted_repeatably(
    table: Table, seated: Sequence[Occupancy], now: datetime, change: Change, by: int = 0
) -> None:
    outbox.notify_sparingly(table, seated, f"{change}:{by}", now)
