"""Who runs a hosted table: its host, their co-hosts, and a successor whom a dealer appoints."""

from django.utils.translation import gettext as _

from accounts.models import User
from games.engine.events import announce
from games.engine.phrases import Phrase, phrase
from games.exceptions import Conflict, Forbidden, Illegal
from games.locking import Lock, lock_rows
from games.tables.actions import anonymity
from games.tables.hooks import Change, get_hooks
from games.tables.locks import LockedTable, lock_table
from games.tables.models import UNFINISHED, Host, Status
from games.tables.rendering.sentences import refer_to

MAX_HOSTS = 5
MAX_HOSTED_TABLES = 20


def appoint_first_host(locked: LockedTable, user: User) -> None:
    """For a table that is being opened."""
    _require_fit(locked, user)
    _require_trusted(locked, user)
    if not user.is_dealer:  # A dealer hosts every table of a league night.
        _require_time_for_more(user)
    _add_host(locked, user)


def _require_time_for_more(user: User) -> None:
    # The member's own lock, so that opening two tables at once cannot pass the limit.
    lock_rows(Lock.MEMBER, User.objects.filter(pk=user.pk)).get()
    hosting = Host.objects.filter(user=user, left_at=None, table__status__in=UNFINISHED)
    if hosting.count() >= MAX_HOSTED_TABLES:
        raise Conflict(
            _("A member may host %d unfinished tables. Finish or cancel one first.")
            % MAX_HOSTED_TABLES,
            "too_many_tables",
        )


def add_cohost(host: User, table_id: str, member: User) -> None:
    with lock_table(table_id) as locked:
        _require_chief(locked, host)
        anonymity.require_may_name(locked, host)
        _require_fit(locked, member)
        _require_trusted(locked, member)
        if locked.find_host(member):
            raise Conflict(_("%s hosts this table already.") % member.username, "already_host")
        if len(locked.hosts) >= MAX_HOSTS:
            raise Conflict(_("A table has at most %d hosts.") % MAX_HOSTS, "too_many_hosts")
        added = _add_host(locked, member)
        sentence = phrase(
            "{member} is now a co-host, and sees everything at this table.", member=refer_to(member)
        )
        locked.publish(announce("host", sentence))
        get_hooks().appointed(locked.table, added, locked.now)


def remove_host(user: User, table_id: str, member: User) -> None:
    """The host dismisses a co-host, or any of them steps down. One always stays."""
    with lock_table(table_id) as locked:
        locked.require_visible(user)
        if member != user:
            _require_chief(locked, user)
        if (leaver := locked.find_host(member)) is None:
            raise Conflict(_("%s does not host this table.") % member.username, "not_host")
        _require_unfinished(locked)
        if len(locked.hosts) == 1:
            raise Conflict(
                _("A table needs a host. Add a co-host first, or ask a dealer to hand it over."),
                "last_host",
            )
        _drop_host(locked, leaver)
        if was_chief := locked.table.host_id == member.pk:
            locked.table.host_id = locked.hosts[0].user_id
        sentence = phrase("{member} no longer hosts this table.", member=refer_to(member))
        locked.publish(announce("host", sentence))
        if member != user:
            get_hooks().dismissed(locked.table, leaver)
        elif was_chief:
            get_hooks().appointed(locked.table, locked.hosts[0], locked.now)


def hand_over_table(locked: LockedTable, member: User, sentence: Phrase) -> None:
    """In place of its host. Co-hosts stay. The dealer's choice is trust enough for a ranked one."""
    _require_unfinished(locked)
    _require_fit(locked, member)
    if locked.table.host_id == member.pk:
        raise Conflict(_("%s hosts this table already.") % member.username, "already_host")
    leaver = next(each for each in locked.hosts if each.user_id == locked.table.host_id)
    _drop_host(locked, leaver)
    heir = locked.find_host(member) or _add_host(locked, member)
    locked.table.host_id = member.pk
    if locked.table.waits_for_host:  # The new host gets their own week, and their own reminders.
        locked.table.running_since = locked.now
    locked.publish(announce("host", sentence))
    get_hooks().dismissed(locked.table, leaver)
    get_hooks().appointed(locked.table, heir, locked.now)
    get_hooks().interrupted(locked.table, locked.seated, locked.now, Change.HANDED_OVER)


def _add_host(locked: LockedTable, user: User) -> Host:
    hosts = locked.hosts
    host, _is_new = Host.objects.update_or_create(
        table=locked.table, user=user, defaults={"left_at": None}
    )
    hosts.append(host)
    return host


def _drop_host(locked: LockedTable, host: Host) -> None:
    locked.hosts.remove(host)
    if locked.table.status == Status.OPEN:
        host.delete()  # They have seen no secret, so they may yet take a seat.
    else:
        host.left_at = locked.now
        host.save(update_fields=["left_at"])


def _require_chief(locked: LockedTable, user: User) -> None:
    locked.require_visible(user)
    if locked.table.host_id != user.pk or user.is_suspended:
        raise Forbidden(_("Only the host can do that."), "not_host")
    _require_unfinished(locked)


def _require_unfinished(locked: LockedTable) -> None:
    if not locked.table.is_hosted:
        raise Conflict(_("The site runs this game, so it has no hosts to change."), "not_hosted")
    if locked.table.status not in UNFINISHED:
        raise Conflict(_("This game is over."), "game_over")


def _require_fit(locked: LockedTable, member: User) -> None:
    if member.is_suspended or member.is_placeholder or member.is_guest or not member.is_active:
        raise Forbidden(_("%s is not an active member.") % member.username, "inactive_member")
    if locked.has_had(member):
        raise Illegal(_("%s has had a seat here, so cannot host.") % member.username, "has_sat")
    if locked.table.status == Status.OPEN and member in locked.awaited:
        raise Illegal(_("A seat is kept for %s, who so cannot host.") % member.username, "has_sat")


def _require_trusted(locked: LockedTable, member: User) -> None:
    if locked.table.ranked and not member.may_host_ranked:
        raise Forbidden(
            _("A ranked table’s host must be a dealer, or a member whom a dealer has named."),
            "not_named_host",
        )
