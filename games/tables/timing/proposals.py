"""The players' own pause. It takes all who are still in to begin it, and all to end it early."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.utils.translation import gettext as _

from accounts.models import User
from games.engine.events import announce
from games.engine.phrases import Phrase, phrase
from games.exceptions import Conflict, Illegal, RateLimited
from games.tables.hooks import Change, get_hooks
from games.tables.locks import LockedTable, lock_table
from games.tables.models import IN_PLAY, LogEntry, Occupancy, Status, Table
from games.tables.rendering import sentences
from games.tables.rendering.sentences import refer_to
from games.tables.sitters import Sitter
from games.tables.timing import deadlines, pauses

# In days at the table's pace.
MAX_PAUSE_DAYS = 7
PAUSES_IN_A_GAME = 14
OPEN_FOR = 2
# Each proposal notifies every player, so their number is limited.
MAX_PROPOSALS_A_DAY = 5
# An older lapse is no news. Tables from 0.1.0, which announced none, can hold one.
STALE_AFTER = timedelta(days=1)


@dataclass(frozen=True)
class Proposal:
    days: int
    """The pause's length. 0 proposes to end the pause."""
    length: timedelta
    lapses_at: datetime
    awaited: list[Sitter]
    """The people still in who have neither agreed nor resigned."""


def get_open_proposal(table: Table, sitters: Sequence[Sitter], now: datetime) -> Proposal | None:
    phase, lapses_at = table.phase, table.proposal_lapses_at
    if phase is None or lapses_at is None or lapses_at <= now:
        return None
    awaited = [
        sitter
        for sitter in sitters
        if sitter.seat in phase.playing
        and not (sitter.has_left or sitter.is_on_offer or sitter.agrees or sitter.bot_level)
    ]
    return Proposal(table.proposed_days, table.proposed_days * table.day, lapses_at, awaited)


def count_pause_days_left(table: Table) -> int:
    """The longest pause that the players could agree on now."""
    return min(MAX_PAUSE_DAYS, (PAUSES_IN_A_GAME * table.day - table.agreed_pauses) // table.day)


def agree_to_pause(user: User, table_id: str, days: int) -> None:
    """The first call proposes the pause. The others agree by naming the same length."""
    with lock_table(table_id) as locked:
        occupancy, table = locked.get_playing_occupancy(user), locked.table
        _require_pausable(locked, days)
        time = deadlines.describe_span(days * table.day)
        asked = phrase("{player} asks for a pause of {time}.", player=refer_to(user), time=time)
        _agree(locked, occupancy, days, asked)


def agree_to_resume(user: User, table_id: str) -> None:
    with lock_table(table_id) as locked:
        occupancy = locked.get_playing_occupancy(user)
        if locked.table.resumes_at is None:
            raise Conflict(
                _("The players can end only a pause of their own."), "not_paused_by_players"
            )
        _agree(
            locked, occupancy, 0, phrase("{player} asks to play on early.", player=refer_to(user))
        )


def decline_proposal(user: User, table_id: str) -> None:
    """A single no ends a proposal, even its proposer's."""
    with lock_table(table_id) as locked:
        occupancy = locked.get_playing_occupancy(user)
        if _get_proposal(locked) is None:
            raise Conflict(_("Nothing is proposed at this table now."), "no_proposal")
        locked.table.proposal_lapses_at = None
        sentence = phrase("{player} says no, so the proposal is dropped.", player=refer_to(user))
        locked.publish(announce("declined", sentence))
        in_favour = [each for each in locked.seated if each.agrees and each is not occupancy]
        get_hooks().interrupted(locked.table, in_favour, locked.now, Change.DECLINED)


def drop_if_lapsed(table_id: str) -> None:
    with lock_table(table_id) as locked:
        table, lapses_at = locked.table, locked.table.proposal_lapses_at
        if table.status not in IN_PLAY or lapses_at is None or lapses_at > locked.now:
            return
        table.proposal_lapses_at = None
        if locked.now - lapses_at >= STALE_AFTER:
            locked.publish()
            return
        sentence = phrase("Not everyone agreed in time, so the proposal is dropped.")
        locked.publish(announce("lapsed", sentence))
        in_favour = [each for each in locked.seated if each.agrees]
        get_hooks().interrupted(table, in_favour, locked.now, Change.DECLINED)


def settle_proposal(locked: LockedTable) -> None:
    """Carries out a proposal that awaits nobody. Call it whenever a player may have dropped out."""
    table = locked.table
    proposal = _get_proposal(locked) if table.proposal_lapses_at else None
    # An overdue phase closes first, and that calls this again.
    if proposal is None or proposal.awaited or locked.is_overdue:
        return
    if not proposal.days:
        _end_pause(locked)
        return
    table.resumes_at, table.fault = locked.now + proposal.length, ""
    table.agreed_pauses += proposal.length
    time = deadlines.describe_span(proposal.length)
    pauses.stop_clock(locked, phrase("All have agreed, so the clock stops for {time}.", time=time))


def end_if_due(table_id: str) -> None:
    with lock_table(table_id) as locked:
        if locked.table.resumes_at and locked.table.resumes_at <= locked.now:
            _end_pause(locked)


def _require_pausable(locked: LockedTable, days: int) -> None:
    deadlines.require_clock(locked.table)
    most = count_pause_days_left(locked.table)
    if locked.table.status != Status.RUNNING:
        raise Conflict(_("This table is paused already."), "paused")
    if locked.is_overdue:
        raise Conflict(
            _("The deadline has passed. The next phase opens in a moment."), "deadline_passed"
        )
    if not most:
        raise Conflict(_("This game has had all its time for pauses. Ask a dealer."), "pauses_used")
    if not 1 <= days <= most:
        raise Illegal(_("Choose a pause of 1 to %d days.") % most, "pause_length")


def _get_proposal(locked: LockedTable) -> Proposal | None:
    return get_open_proposal(
        locked.table, sentences.make_renderer(locked.table).sitters, locked.now
    )


def _agree(locked: LockedTable, occupancy: Occupancy, days: int, asked: Phrase) -> None:
    before = _get_proposal(locked)
    if before and before.days != days:
        raise Conflict(
            _("Another pause is proposed. Agree to that one, or say no to it."), "other_proposal"
        )
    Occupancy.objects.filter(pk=occupancy.pk).update(agrees=True, is_absent=False)
    if before is None:
        _propose(locked, occupancy, days, asked)
    elif not occupancy.agrees:
        locked.publish(
            announce("agreed", phrase("{player} agrees.", player=refer_to(occupancy.user)))
        )
    settle_proposal(locked)


def _propose(locked: LockedTable, occupancy: Occupancy, days: int, asked: Phrase) -> None:
    table = locked.table
    lately = LogEntry.objects.filter(table=table, kind="proposed", at__gt=locked.now - table.day)
    if lately.count() >= MAX_PROPOSALS_A_DAY:
        raise RateLimited(
            _("This table has had many proposals lately. Talk it over first."), "too_many_proposals"
        )
    Occupancy.objects.filter(table=table).exclude(pk=occupancy.pk).update(agrees=False)
    table.proposed_days = days
    table.proposal_lapses_at = locked.now + OPEN_FOR * table.day
    locked.publish(announce("proposed", asked))
    awaited = [each for each in locked.seated if each.has_a_say and each is not occupancy]
    change = Change.PAUSE_PROPOSED if days else Change.PLAY_ON_PROPOSED
    get_hooks().interrupted_repeatably(table, awaited, locked.now, change, by=occupancy.user_id)


def _end_pause(locked: LockedTable) -> None:
    table = locked.table
    if not pauses.is_installed(table):
        table.fault = f"{table.game} version {table.version} is not installed"
    if table.fault or table.in_league_pause:
        pauses.lift_agreement(locked)
        sentence = phrase("The players’ pause is over, but the clock waits for a dealer.")
        locked.publish(announce("paused", sentence))
    else:
        pauses.restart_clock(locked, pauses.RESUMED)
