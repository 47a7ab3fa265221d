"""A dealer's powers over a cup that has gone wrong. Each is in the log that everyone reads."""

from contextlib import suppress

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from games.engine.phrases import Phrase, phrase
from games.exceptions import Conflict
from games.moderation.audit import AuditEntry
from games.moderation.permissions import require_authority, require_dealer
from games.moderation.tables import void_table
from games.tables.models import Status
from league.competitions import notifications, outcomes
from league.competitions.locks import change_cup, lock_cup
from league.competitions.models import Cup, Deal, Heat, Round


def hold_cup(dealer: User, cup_id: int, reason: str = "") -> None:
    require_dealer(dealer)
    with change_cup(cup_id) as cup:
        if cup.is_held:
            raise Conflict(_("That has been done already."), "already_done")
        cup.is_held = True
        _report(dealer, cup, "held", phrase("Put {cup} on hold.", cup=cup.name), reason)


def release_cup(dealer: User, cup_id: int, reason: str = "") -> None:
    """What fell due meanwhile is dealt at once."""
    require_dealer(dealer)
    with change_cup(cup_id) as cup:
        if not cup.is_held:
            raise Conflict(_("That has been done already."), "already_done")
        cup.is_held = False
        _report(dealer, cup, "released", phrase("Let {cup} go on.", cup=cup.name), reason)


def deal_now(dealer: User, cup_id: int, reason: str = "") -> None:
    """Whatever waits for its hour: a cup's first round, a later one, or a table's second deal."""
    require_dealer(dealer)
    with change_cup(cup_id) as cup:
        now = timezone.now()
        found = cup.rounds.filter(is_dealt=False).update(deals_at=now)
        found += Heat.objects.filter(round__cup=cup).exclude(deals_at=None).update(deals_at=now)
        if cup.is_coming and cup.starts_at:
            cup.starts_at = now
        elif not found:
            raise Conflict(_("Nothing is waiting to be dealt."), "not_waiting")
        cup.is_held = False
        what = phrase("Brought forward the next deal of {cup}.", cup=cup.name)
        AuditEntry(dealer, what, reason).record(None)


def cancel_cup(dealer: User, cup_id: int, reason: str) -> None:
    require_dealer(dealer)
    with change_cup(cup_id) as cup:
        if cup.season and not cup.season.closed_at:
            raise Conflict(
                _("The season is still open. Change what decides its title instead."), "not_begun"
            )
        entry = AuditEntry(dealer, phrase("Called off {cup}.", cup=cup.name), reason)
        outcomes.call_off_cup(cup, phrase("Reason: {reason}", reason=reason))
        entry.record(None)


def take_back_round(dealer: User, cup_id: int, number: int, reason: str) -> None:
    """Voids the games of the latest round that was dealt, and leaves the cup on hold before it.

    Each game is voided by itself. If that is cut short, the round is merely due for another deal.
    """
    require_dealer(dealer)
    with lock_cup(cup_id) as cup:
        round = find_round_to_take_back(cup)
        if round is None or round.number != number:
            raise Conflict(_("That is no longer the latest round. Look again."), "not_latest")
        what = phrase("Took back round {number} of {cup}.", number=number, cup=cup.name)
        deals = Deal.objects.filter(heat__round=round).exclude(table__status=Status.VOID)
        tables = [*deals.values_list("table", flat=True)]
        for table_id in tables:
            require_authority(dealer, table_id)
        _report(dealer, cup, f"back-{round.pk}", what, reason)
        cup.rounds.filter(number__gt=number).delete()
        for heat in round.heats.all():
            outcomes.reopen_heat(cup, heat)
        cup.is_held = True
    for table_id in tables:
        with suppress(Conflict):  # Another dealer has just voided it.
            void_table(dealer, table_id, reason)
    with lock_cup(cup_id) as cup:
        # Unless another dealer has let it go on meanwhile.
        if cup.is_held and Round.objects.filter(pk=round.pk).exists():
            _undeal_round(cup, round)


def find_round_to_take_back(cup: Cup) -> Round | None:
    if cup.status == Cup.Status.CANCELLED:
        return None
    return cup.rounds.filter(is_dealt=True).order_by("number").last()


def _undeal_round(cup: Cup, round: Round) -> None:
    """Its players stay, so that a dealer can change them, unless a game before it is void."""
    round.berths.update(heat=None, is_through=False)
    round.heats.all().delete()
    round.is_dealt, round.deals_at = False, timezone.now() + cup.interval
    round.save()
    before = Deal.objects.filter(heat__round__cup=cup, heat__round__number=round.number - 1)
    before.filter(table__status=Status.VOID).update(is_news=True)


def _report(dealer: User, cup: Cup, subject: str, what: Phrase, reason: str) -> None:
    entry = AuditEntry(dealer, what, reason)
    entry.record(None)
    notifications.tell_everyone(cup, notifications.make_topic(subject), entry.signed)
