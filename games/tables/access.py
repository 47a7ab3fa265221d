"""The one road for a read: from a user to what they may see."""

from collections.abc import Collection, Iterable
from contextlib import suppress
from functools import partial
from typing import Any

from django.contrib.auth.models import AnonymousUser
from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet, Subquery
from django.utils import timezone

from accounts.models import Someone, User
from database.compiled import compiled
from games.engine.events import Viewer
from games.engine.game import Game
from games.engine.registry import MissingRuleset
from games.tables import faults, sight
from games.tables.locks import make_not_found
from games.tables.models import Heartbeat, Occupancy, Snapshot, Status, Table, could_be_code
from games.tables.sight import VisibleTable
from games.tables.sitters import Sitter
from games.tables.timing import grace

# Of the viewer's own occupancy, with their values before they sat down.
GOES_WITH_THE_VIEW = {"revision": 0, "todo": False, "ready": False, "was_ready": False}


def get_visible_table(user: Someone, table_id: str, invitation: str = "") -> VisibleTable:
    """A private table shows to its own people and, while it has a seat to take, to its guests."""
    snapshot, occupancies = _read(user, table_id)
    sight = _build_visible_table(user, snapshot, occupancies)
    invited = _takes_guests(sight.table, sight.sitters) and snapshot.invites(invitation)
    if not (invited or _is_visible(user, sight)):
        raise make_not_found()
    return sight


def get_table_for_dealer(table_id: str) -> VisibleTable:
    """A spectator's sight of any table. For the desk, which first checks its dealer's authority."""
    return _build_visible_table(AnonymousUser(), *_read(AnonymousUser(), table_id))


def get_visible_tables(user: Someone, tables: Iterable[Table]) -> list[VisibleTable]:
    """Those of the tables that the user may see, in the order given, for two queries in all."""
    ids = [table.pk for table in tables]
    snapshots = [*_select_snapshots(user.pk or 0).filter(table__in=ids)]
    occupancies: dict[str, list[Occupancy]] = {pk: [] for pk in ids}
    for occupancy in _select_occupancies().filter(table__in=ids):
        occupancies[occupancy.table_id].append(occupancy)
    sights = {
        each.table_id: _build_visible_table(user, each, occupancies[each.table_id])
        for each in snapshots
    }
    return [sights[pk] for pk in ids if _is_visible(user, sights[pk])]


def list_visible(user: Someone) -> QuerySet[Table]:
    """Newest first."""
    sat = Exists(Occupancy.objects.filter(table=OuterRef("pk"), user=user.pk))
    seen = (
        Q(private=False) | sat | _filter_hosted(user) if user.is_authenticated else Q(private=False)
    )
    return Table.objects.filter(seen).order_by("-created_at", "pk")


def count_visible(user: Someone, statuses: Collection[str] = Status.values) -> int:
    """How many `visible_to` gives, without asking of each private table whether it is theirs."""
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


def list_waiting_for(user: Someone) -> list[Table]:
    """The tables that wait for the user's move, Ready or answer, most urgent first. No practice."""
    seats, now = _list_seats_in_play(user.pk) if user.is_authenticated else [], timezone.now()
    return [each.table for each in seats if sight.find_task(each.table, each, now)]


@compiled
def _list_seats_in_play(user_id: int) -> QuerySet[Occupancy]:
    seats = Occupancy.objects.filter(user=user_id, is_playing=True, table__is_practice=False)
    by_urgency = F("table__deadline").asc(nulls_last=True)
    return seats.select_related("table").order_by(by_urgency, "table")


def _filter_hosted(user: Someone) -> Q:
    return Q(host=user.pk) & (Q(by_dealer=True) | Q(status=Status.OPEN))


def _is_visible(user: Someone, sight: VisibleTable) -> bool:
    return not sight.table.private or sight.mine is not None or sight.table.is_hosted_by(user)


def _takes_guests(table: Table, sitters: Iterable[Sitter]) -> bool:
    return table.status == Status.OPEN or any(sitter.is_on_offer for sitter in sitters)


def _read(user: Someone, table_id: str) -> tuple[Snapshot, list[Occupancy]]:
    found = _read_snapshot(table_id, user.pk or 0) if could_be_code(table_id) else None
    if not found:
        raise make_not_found()
    return found[0], _list_occupancies(table_id)


def _select_snapshots(user_id: int) -> QuerySet[Snapshot]:
    own = Occupancy.objects.filter(table=OuterRef("table"), user=user_id)
    # One statement, so that the state, the deadline, the heartbeat, the viewer's duties and the
    # counts in a poll's token are of one moment.
    return (
        Snapshot.objects.select_related("table")
        .annotate(beat=Subquery(Heartbeat.objects.values("at")[:1]))
        .annotate(**{f"own_{name}": Subquery(own.values(name)) for name in GOES_WITH_THE_VIEW})
    )


def _select_occupancies() -> QuerySet[Occupancy]:
    return Occupancy.objects.select_related("user").order_by("pk")


@compiled
def _read_snapshot(table_id: str, user_id: int) -> QuerySet[Snapshot]:
    return _select_snapshots(user_id).filter(table=table_id)


@compiled
def _list_occupancies(table_id: str) -> QuerySet[Occupancy]:
    return _select_occupancies().filter(table=table_id)


def _build_visible_table(
    user: Someone, snapshot: Snapshot, occupancies: list[Occupancy]
) -> VisibleTable:
    table = snapshot.table
    # The table goes on to templates, so it must not lead back to its secrets.
    table._state.fields_cache.clear()
    mine = next((occupancy for occupancy in occupancies if occupancy.user_id == user.pk), None)
    if mine:
        for name, unseated in GOES_WITH_THE_VIEW.items():
            setattr(mine, name, vars(snapshot)[f"own_{name}"] or unseated)
    sitters = [Sitter.of(occupancy) for occupancy in occupancies]
    belongs = (mine is not None and mine.left_at is None) or table.is_hosted_by(user)
    may_invite = belongs and table.private and _takes_guests(table, sitters)
    return VisibleTable(
        table,
        sitters,
        mine,
        grace.get_deadline(table, vars(snapshot)["beat"], timezone.now()),
        snapshot.invitation if may_invite else "",
        partial(_build_view, snapshot),
        secret=snapshot.secret if table.stored_result else "",
    )


def _build_view(snapshot: Snapshot, viewer: Viewer) -> Any:
    table = snapshot.table
    if snapshot.state is None or (table.status == Status.VOID and table.stored_result is None):
        return None
    # A fault stops the clock only for someone who still has to play.
    is_playing = isinstance(viewer, int) and (not (phase := table.phase) or viewer in phase.playing)
    with (
        suppress(faults.Broken),
        faults.contain_faults(table.pk, pause=is_playing),
        suppress(MissingRuleset),
    ):
        if table.is_running and table.stored_phase is None:
            raise faults.DamagedPhase
        return Game.resume(table.ruleset, bytes.fromhex(snapshot.secret), snapshot.state).view(
            viewer
        )
    return None
