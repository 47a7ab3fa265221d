"""The players' own pause. It takes all who are still in to begin it, and all to end it early."""

from django.utils.translation import gettext

from accounts.models import User
from games.engine.events import announce
from games.engine.phrases import Phrase, _
from games.tables import deadlines, pausing, proposals, speech
from games.tables.hooks import Change, hooks
from games.tables.locking import Held, locked
from games.tables.models import LogEntry, Occupancy, Status
from games.tables.proposals import Proposal
from games.tables.refusals import Conflict, Illegal, TooFast
from games.tables.speech import named

# Each one puts a question to every player.
MOST_PROPOSALS_A_DAY = 5


def agree_to_pause(user: User, table_id: str, days: int) -> None:
    """The first to ask proposes it. The rest name the same length, so none agrees blind."""
    with locked(table_id) as held:
        place, table = held.place_still_in(user), held.table
        _require_pausable(held, days)
        time = deadlines.span(days * table.day)
        asked = _("{player} asks for a pause of {time}.", player=named(user), time=time)
        _agree(held, place, days, asked)


def agree_to_resume(user: User, table_id: str) -> None:
    with locked(table_id) as held:
        place = held.place_still_in(user)
        if held.table.resumes_at is None:
            raise Conflict(gettext("The players can end only a pause of their own."))
        _agree(held, place, 0, _("{player} asks to play on early.", player=named(user)))


def decline(user: User, table_id: str) -> None:
    """One voice against ends a proposal, and its proposer's is no different."""
    with locked(table_id) as held:
        place = held.place_still_in(user)
        if _proposal(held) is None:
            raise Conflict(gettext("Nothing is proposed at this table now."))
        held.table.proposal_lapses_at = None
        sentence = _("{player} says no, so the proposal is dropped.", player=named(user))
        held.publish(announce("declined", sentence))
        in_favour = [each for each in held.seated if each.agrees and each is not place]
        hooks().interrupted(held.table, in_favour, held.now, Change.DECLINED)


def settle_proposal(held: Held) -> None:
    """Carries out a proposal that awaits nobody. Call it whenever a player may have dropped out."""
    table = held.table
    proposal = _proposal(held) if table.proposal_lapses_at else None
    # An overdue phase closes first, and that calls this again.
    if proposal is None or proposal.awaited or held.is_overdue:
        return
    if not proposal.days:
        _end(held)
        return
    table.resumes_at, table.fault = held.now + proposal.length, ""
    table.agreed_pauses += proposal.length
    time = deadlines.span(proposal.length)
    pausing.stop(held, _("All have agreed, so the clock stops for {time}.", time=time))


def end_if_due(table_id: str) -> None:
    with locked(table_id) as held:
        if held.table.resumes_at and held.table.resumes_at <= held.now:
            _end(held)


def _require_pausable(held: Held, days: int) -> None:
    deadlines.require_clock(held.table)
    most = proposals.days_to_be_had(held.table)
    if held.table.status != Status.RUNNING:
        raise Conflict(gettext("This table is paused already."))
    if held.is_overdue:
        raise Conflict(gettext("The deadline has passed. The next phase opens in a moment."))
    if not most:
        raise Conflict(gettext("This game has had all its time for pauses. Ask a dealer."))
    if not 1 <= days <= most:
        raise Illegal(gettext("Choose a pause of 1 to %d days.") % most)


def _proposal(held: Held) -> Proposal | None:
    return proposals.standing(held.table, speech.at_table(held.table).sitters, held.now)


def _agree(held: Held, place: Occupancy, days: int, asked: Phrase) -> None:
    before = _proposal(held)
    if before and before.days != days:
        raise Conflict(gettext("Another pause is proposed. Agree to that one, or say no to it."))
    Occupancy.objects.filter(pk=place.pk).update(agrees=True, is_absent=False)
    if before is None:
        _propose(held, place, days, asked)
    elif not place.agrees:
        held.publish(announce("agreed", _("{player} agrees.", player=named(place.user))))
    settle_proposal(held)


def _propose(held: Held, place: Occupancy, days: int, asked: Phrase) -> None:
    table = held.table
    lately = LogEntry.objects.filter(table=table, kind="proposed", at__gt=held.now - table.day)
    if lately.count() >= MOST_PROPOSALS_A_DAY:
        raise TooFast(gettext("This table has had many proposals lately. Talk it over first."))
    Occupancy.objects.filter(table=table).exclude(pk=place.pk).update(agrees=False)
    table.proposed_days = days
    table.proposal_lapses_at = held.now + proposals.OPEN_FOR * table.day
    held.publish(announce("proposed", asked))
    awaited = [each for each in held.seated if each.has_a_say and each is not place]
    change = Change.PAUSE_PROPOSED if days else Change.PLAY_ON_PROPOSED
    hooks().interrupted_repeatably(table, awaited, held.now, change, by=place.user_id)


def _end(held: Held) -> None:
    table = held.table
    if not pausing.is_installed(table):
        table.fault = f"{table.game} version {table.version} is not installed"
    if table.fault or table.in_league_pause:
        pausing.lift_agreement(held)
        sentence = _("The players’ pause is over, but the clock waits for a dealer.")
        held.publish(announce("paused", sentence))
    else:
        pausing.restart(held, pausing.RESUMED)
