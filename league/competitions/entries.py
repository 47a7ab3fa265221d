"""Entering a cup and withdrawing from it, by oneself or by a dealer's hand."""

from django.utils.translation import gettext as _

from accounts.models import User
from games.engine.phrases import phrase
from games.exceptions import Conflict, Forbidden, Illegal
from games.moderation.audit import AuditEntry
from games.moderation.permissions import require_dealer
from games.tables.rendering.sentences import refer_to
from league.competitions import notifications, reserves
from league.competitions.locks import change_cup
from league.competitions.models import Berth, Cup, Entrant
from league.competitions.seeding import MAX_ENTRANTS
from league.nights.notifications import format_local_time


def enter_cup(member: User, cup_id: int) -> None:
    with change_cup(cup_id) as cup:
        if not cup.is_open:
            raise Forbidden(_("The dealers choose who plays in this one."), "not_open")
        if not cup.takes_entries:
            raise Conflict(_("Entries have closed."), "entries_closed")
        _add_entrant(cup, member)


def withdraw_from_cup(member: User, cup_id: int) -> None:
    with change_cup(cup_id) as cup:
        _withdraw(cup, _get_entrant(cup, member))


def add_player(
    dealer: User, cup_id: int, member: User, leaver: User | None = None, reason: str = ""
) -> None:
    """To the entries, or to a round that waits for its deal. Perhaps in place of a `leaver`."""
    require_dealer(dealer)
    with change_cup(cup_id) as cup:
        replaced = _get_entrant(cup, leaver) if leaver else None
        if cup.is_coming:
            if replaced:
                _withdraw(cup, replaced)
            invite_members(cup, [member])
        elif member == dealer:
            raise Forbidden(
                _("You cannot give a seat to yourself. Ask another dealer."), "own_seat"
            )
        else:
            _add_berth(cup, member, replaced)
        what = phrase("Put {member} into {cup}.", member=refer_to(member), cup=cup.name)
        AuditEntry(dealer, what, reason).record(None)
        if replaced:
            _report_removal(dealer, cup, replaced, reason)


def remove_player(dealer: User, cup_id: int, player: User, reason: str = "") -> None:
    require_dealer(dealer)
    with change_cup(cup_id) as cup:
        entrant = _get_entrant(cup, player)
        _withdraw(cup, entrant)
        _report_removal(dealer, cup, entrant, reason)


def invite_members(cup: Cup, members: list[User]) -> None:
    """Enters them before it begins, and tells them. The caller holds its lock."""
    if cup.starts_at is None:
        raise Conflict(_("The season’s table decides who is in the play-offs."), "not_open")
    entrants = [_add_entrant(cup, member) for member in members]
    sentence = phrase(
        "A dealer has entered you for {cup}, from {time}. If you cannot play, withdraw.",
        cup=cup.name,
        time=format_local_time(cup.starts_at),
    )
    notifications.notify_entrants(cup, entrants, notifications.make_topic("entered"), sentence)


def forget_member(member: User) -> None:
    """A cup that has begun keeps their past, and passes over a closed account by itself."""
    Entrant.objects.filter(member=member, cup__rounds=None).delete()


def _add_entrant(cup: Cup, member: User) -> Entrant:
    _require_active(member)
    if cup.entrants.filter(member=member).exists():
        raise Conflict(_("%s has entered already.") % member.username, "already_entered")
    if cup.entrants.count() >= MAX_ENTRANTS:
        raise Conflict(_("A cup takes at most %d entries.") % MAX_ENTRANTS, "cup_full")
    return Entrant.objects.create(cup=cup, member=member)


def _add_berth(cup: Cup, member: User, replaced: Entrant | None) -> None:
    _require_active(member)
    round = cup.latest_round
    assert round is not None
    if round.berths.filter(entrant__member=member).exists():
        raise Conflict(_("%s is in this round already.") % member.username, "already_entered")
    if replaced:
        berth = round.berths.filter(entrant=replaced).first()
        if berth is None or not _is_waiting(berth):
            raise Conflict(
                _("%s is not waiting for a deal. In a game, replace them at their table.")
                % replaced.member.username,
                "not_waiting",
            )
        reserves.strike_out(replaced)
        reserves.hand_over_berth(berth, reserves.enter_late(cup, member))
    elif round.is_dealt:
        raise Conflict(_("This round has been dealt. Wait for the next."), "already_dealt")
    else:
        berth = Berth.objects.create(round=round, entrant=reserves.enter_late(cup, member))
    notifications.tell_of_free_berth(cup, berth)


def _withdraw(cup: Cup, entrant: Entrant) -> None:
    if cup.is_coming:
        Entrant.objects.filter(pk=entrant.pk).delete()
        return
    berth = entrant.berths.filter(round=cup.latest_round).first()
    if berth and berth.heat and not (berth.heat.is_settled or berth.heat.deals_at):
        raise Conflict(
            _("%s has a game in play. Resign at its table, or have a dealer replace them there.")
            % entrant.member.username,
            "in_play",
        )
    reserves.strike_out(entrant)
    # One who is through already is replaced when the next round is drawn.
    if berth and _is_waiting(berth):
        reserves.refill_berth(cup, berth)


def _is_waiting(berth: Berth) -> bool:
    return not berth.round.is_dealt or bool(berth.heat and berth.heat.deals_at)


def _get_entrant(cup: Cup, member: User) -> Entrant:
    if entrant := cup.entrants.filter(member=member, has_withdrawn=False).first():
        return entrant
    raise Conflict(_("%s is not in this competition.") % member.username, "not_entered")


def _require_active(member: User) -> None:
    if member.is_suspended or member.is_placeholder or member.is_guest or not member.is_active:
        raise Illegal(_("%s is not an active member.") % member.username, "inactive_member")


def _report_removal(dealer: User, cup: Cup, entrant: Entrant, reason: str) -> None:
    what = phrase("Took {member} out of {cup}.", member=refer_to(entrant.member), cup=cup.name)
    entry = AuditEntry(dealer, what, reason)
    entry.record(None)
    notifications.notify_entrants(cup, [entrant], notifications.make_topic("out"), entry.signed)
