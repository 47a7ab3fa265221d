"""The one road for a read: from a user to what they may see."""

from collections.abc import Callable, Collection, Iterable, Sequence
from contextlib import suppress
from functools import cache, partial
from typing import TypeVar

from django.contrib.auth.models import AnonymousUser
from django.db.models import Count, Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from accounts.models import Someone, User
from games.engine.events import Viewer
from games.engine.game import Game
from games.engine.registry import MissingRuleset
from games.sql import run_sql
from games.tables import faults, sight
from games.tables.locks import LockedTable, make_not_found
from games.tables.models import Host, Occupancy, Reservation, Snapshot, Status, Table, could_be_code
from games.tables.sight import Spectator, VisibleTable
from games.tables.sitters import Sitter, list_sitters
from games.tables.timing import grace

T = TypeVar("T")
Rows = tuple[Table, Snapshot, list[Occupancy], list[Host], list[Reservation]]


def get_visible_table(
    user: Someone, table_id: str, invitation: str = "", *, locked: LockedTable | None = None
) -> VisibleTable:
    """A private table shows to its own people and, while it has a seat to take, to its guests.

    After a move, pass the table as it was `locked`, and its rows are not read again.
    """
    if locked:
        rows = locked.table, locked.snapshot, locked.occupancies, locked.hosts, locked.reservations
    else:
        rows = _read(user, table_id)
    sight = _build_visible_table(user, *rows, locked)
    invited = _takes_guests(sight.table, sight.sitters) and rows[1].invites(invitation)
    if not (invited or _is_visible(user, sight)):
        raise make_not_found()
    return sight


def get_table_for_dealer(table_id: str) -> VisibleTable:
    """Any table, as a spectator sees it. The caller must have checked the dealer's authority."""
    return _build_visible_table(AnonymousUser(), *_read(AnonymousUser(), table_id))


def get_visible_tables(user: Someone, tables: Iterable[Table]) -> list[VisibleTable]:
    """Those of the tables that the user may see, in the order given, for two queries in all."""
    found = _read_many(user, [table.pk for table in tables])
    sights = (_build_visible_table(user, *rows) for rows in found)
    return [sight for sight in sights if _is_visible(user, sight)]


def list_visible(user: Someone) -> QuerySet[Table]:
    """Newest first."""
    sat = Exists(Occupancy.objects.filter(table=OuterRef("pk"), user=user.pk))
    seen = (
        Q(private=False) | sat | _filter_hosted(user) if user.is_authenticated else Q(private=False)
    )
    return Table.objects.filter(seen).order_by("-created_at", "pk")


def count_visible(user: Someone, statuses: Collection[str] = Status.values) -> int:
    """How many `list_visible` gives, without asking of each private table whether it is theirs."""
    # SQLite looks up `private IN (false)` in an index, but not `NOT private`.
    count = Table.objects.filter(private__in=[False], status__in=statuses).count()
    if user.is_authenticated:
        sat = Occupancy.objects.filter(user=user.pk).values("table")
        hosted = Table.objects.filter(_filter_hosted(user)).values("pk")
        own = Table.objects.filter(pk__in=sat.union(hosted), private=True)
        count += own.aggregate(count=Count("pk", filter=Q(status__in=statuses)))["count"]
    return count


def filter_by_visible_table(user: Someone) -> Exists:
    """A filter for rows that name a table. `table__in` would first list every table."""
    return Exists(list_visible(user).filter(pk=OuterRef("table")))


def list_joinable(user: Someone) -> QuerySet[Table]:
    """Tables before their deal, and games in play where a seat is on offer. Newest first."""
    offers = Occupancy.objects.filter(is_on_offer=True).values("table")
    return list_visible(user).filter(Q(status=Status.OPEN) | Q(pk__in=offers))


def list_seated_at(user: User) -> QuerySet[Table]:
    return Table.objects.filter(occupancies__user=user, occupancies__left_at=None)


def list_own(user: User) -> QuerySet[Table]:
    """Those that they sit at or host."""
    seats, hosts = (model.objects.filter(user=user, left_at=None) for model in (Occupancy, Host))
    return Table.objects.filter(pk__in=seats.values("table").union(hosts.values("table")))


def list_waiting_for(user: Someone) -> list[Table]:
    """The tables that wait for the user's move, Ready or answer, most urgent first. No practice."""
    if not user.is_authenticated:
        return []
    now, seats = timezone.now(), Table.list_played_by(user.pk)
    owed = [table for table, own in seats if sight.find_task(table, own, now)]
    return owed + Table.list_waiting_for_host(user.pk)


def make_list_key(tables: Sequence[Table]) -> str | None:
    """All that a list shows of these tables, as a key to cache it by. None if a clock runs."""
    ids = [table.pk for table in tables]
    rows = run_sql(
        "SELECT t.id, t.revision, t.status, CAST(t.deadline AS TEXT), u.username "
        "FROM tables_table t LEFT JOIN tables_occupancy o ON o.table_id = t.id "
        "LEFT JOIN accounts_user u ON u.id = o.user_id "
        f"WHERE t.id IN ({', '.join(['%s'] * len(ids)) or 'NULL'}) ORDER BY t.id, o.id",
        *ids,
    )
    return None if any(deadline for *_row, deadline, _name in rows) else f"{ids}{rows}"


def _filter_hosted(user: Someone) -> Q:
    opened = Q(host=user.pk) & (Q(by_dealer=True) | Q(status=Status.OPEN))
    return opened | Q(pk__in=Host.objects.filter(user=user.pk, left_at=None).values("table"))


def _is_visible(user: Someone, sight: VisibleTable) -> bool:
    is_theirs = sight.mine is not None or sight.is_host or sight.table.is_hosted_by(user)
    return is_theirs or not sight.table.private


def _takes_guests(table: Table, sitters: Iterable[Sitter]) -> bool:
    return table.status == Status.OPEN or any(sitter.is_on_offer for sitter in sitters)


def _read(user: Someone, table_id: str) -> Rows:
    found = _read_many(user, [table_id]) if could_be_code(table_id) else None
    if not found:
        raise make_not_found()
    return found[0]


def _read_many(user: Someone, ids: list[str]) -> list[Rows]:
    found: dict[str, Rows] = {}
    own = {}
    for table, snapshot, fields in Table.list_with_snapshots(ids, user.pk):
        found[table.pk], own[table.pk] = (table, snapshot, [], [], []), fields
        snapshot.own_revision = fields["revision"]
    for occupancy in Occupancy.list_at([*found]):
        # A move may have come between the two queries, and these fields must match the state.
        if occupancy.user_id == user.pk:
            vars(occupancy).update(own[occupancy.table_id])
        found[occupancy.table_id][2].append(occupancy)
    tables = [rows[0] for rows in found.values()]
    for reservation in Reservation.list_at(tables):
        found[reservation.table_id][4].append(reservation)
    for host in Host.list_at(tables):
        if host.user_id == user.pk:
            host.revision = own[host.table_id]["revision"]
        found[host.table_id][3].append(host)
    return [found[pk] for pk in ids if pk in found]


def _build_visible_table(
    user: Someone,
    table: Table,
    snapshot: Snapshot,
    occupancies: list[Occupancy],
    hosts: list[Host],
    reservations: list[Reservation],
    locked: LockedTable | None = None,
) -> VisibleTable:
    mine = next((each for each in occupancies if each.user_id == user.pk), None)
    sitters = list_sitters(table, occupancies)
    hosting = next((each for each in hosts if each.user_id == user.pk), None)
    belongs = bool((mine and mine.left_at is None) or hosting or table.is_hosted_by(user))
    resume = cache(partial(_resume_game, table, snapshot, locked))
    is_outside = user.is_authenticated and not (mine or hosting or table.private or user.is_guest)
    may_invite = belongs and table.private and _takes_guests(table, sitters)
    return VisibleTable(
        table,
        sitters,
        mine,
        grace.get_deadline(table, snapshot.beat, timezone.now()),
        snapshot.invitation if may_invite else "",
        partial(_ask_game, table, resume, Game.view),
        secret=snapshot.secret if table.stored_result else "",
        hosts=[each.user.username for each in hosts],
        hosting=hosting,
        _rooms=partial(_ask_game, table, resume, Game.list_rooms),
        reserved_for=[each.user.username for each in reservations],
        ready_count=sight.count_ready(table, occupancies),
        _outsider=Spectator(user.pk, snapshot.own_revision) if is_outside and user.pk else None,
    )


def _resume_game(table: Table, snapshot: Snapshot, locked: LockedTable | None) -> Game | None:
    state = snapshot.load_state()
    if state is None or (table.status == Status.VOID and table.stored_result is None):
        return None
    if table.is_running and table.stored_phase is None:
        raise faults.DamagedPhase
    if locked:
        return locked.game
    return Game.resume(table.ruleset, bytes.fromhex(snapshot.secret), state)


def _ask_game(
    table: Table,
    resume: Callable[[], Game | None],
    ask: Callable[[Game, Viewer], T],
    viewer: Viewer,
) -> T | None:
    # A fault stops the clock only for someone who still has to play.
    is_playing = isinstance(viewer, int) and (not (phase := table.phase) or viewer in phase.playing)
    with (
        suppress(faults.Broken),
        faults.contain_faults(table.pk, pause=is_playing),
        suppress(MissingRuleset),
    ):
        game = resume()
        return ask(game, viewer) if game else None
    return None
