"""Merging a placeholder into a member, and one game's name into another's.

No row of the ledger changes. Each is reversed, and written again for the other player or game.
"""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, datetime
from operator import attrgetter

from django.db.models import F, QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Roll, User
from games.engine.phrases import phrase
from games.engine.registry import get_registry
from games.exceptions import Conflict, Illegal
from games.locking import lock_ledger
from games.moderation import audit
from games.moderation.models import HouseRules, Work
from games.moderation.work import Draft, Outdated, replanning
from games.notices import outbox
from games.tables.rendering.sentences import refer_to
from league.fair_play import separations
from league.fair_play.models import Note
from league.standings import ledger, titles
from league.standings.models import LedgerRow, MergedGame, MergedPlayer, Season
from league.standings.scope import ALL_TIME, PUBLIC
from league.transfer import placeholders
from league.transfer.importing.receipts import is_same_game
from league.transfer.models import ClaimLink, Receipt

MOVE_COST = 2

Change = Callable[[LedgerRow], tuple[int, str]]
"""The id of the player and the game that a row has after the merge."""


@dataclass(frozen=True)
class Merge:
    moved: list[LedgerRow]
    duplicates: list[LedgerRow]
    """Imported rows that the other side has too, as when a mended sheet was imported again."""
    change: Change
    final_tables: QuerySet[Season]
    """The closed seasons that go on showing the old name."""

    @property
    def chips(self) -> int:
        return sum(row.chips for row in self.moved)


def plan_player_merge(placeholder: User, member: User) -> Merge:
    """Writes nothing."""
    _check_players(placeholder, member)
    own, theirs = (ALL_TIME.standing_rows().filter(player=each) for each in (placeholder, member))
    if own.filter(booking__in=theirs.values("booking")).exists():
        met = _(
            "These two have places in the same game played elsewhere. If they are one player, "
            "reverse that entry first."
        )
        raise Conflict(met, "have_met")
    return _plan(own, theirs, lambda row: (member.pk, row.game))


def plan_game_merge(name: str, game: str) -> Merge:
    """Writes nothing."""
    if name == game:
        raise Illegal(_("Choose two different games."), "same_game")
    if name not in list_mergeable_games() or game not in list_current_games():
        raise Conflict(
            _("One of those games cannot be merged, or has been already."), "not_mergeable"
        )
    own, theirs = (ALL_TIME.standing_rows().filter(game=each) for each in (name, game))
    return _plan(own.filter(table=None), theirs, lambda row: (row.player_id, game))


def list_current_games() -> dict[str, str]:
    """Titles, without the names that only a final table still has."""
    merged = {*MergedGame.objects.values_list("name", flat=True)}
    return {game: title for game, title in titles.list_known_games().items() if game not in merged}


def list_mergeable_games() -> list[str]:
    """The names that were only ever typed. A game that was played here keeps its own."""
    typed = [game for game in list_current_games() if game not in get_registry().newest()]
    dealt = LedgerRow.objects.filter(game__in=typed, table__private=False)
    played_here = {*dealt.values_list("game", flat=True).distinct()}
    return [game for game in typed if game not in played_here]


@replanning
def merge_player(
    dealer: User, placeholder: User, member: User, keep_duplicates: bool = False
) -> None:
    draft, last = Draft(ledger.LANE, dealer), ledger.find_last_row()
    merge = plan_player_merge(placeholder, member)
    _add_moves(draft, merge, _("Merged into another player."), keep_duplicates)
    with draft.begin(phrase("Merging two players")):
        Roll.lock()
        _require_no_booking_since(last)
        _check_players(placeholder, member)
        User.objects.filter(pk=placeholder.pk).update(is_active=False, is_placeholder=False)
        ClaimLink.objects.filter(member=placeholder).delete()
        MergedPlayer.objects.filter(member=placeholder).update(member=member)
        MergedPlayer.objects.create(placeholder=placeholder, member=member)
        Note.objects.filter(member=placeholder).update(member=member)
        separations.move_separations(placeholder, member)
        # For the whole league, since it changes the standings and may favour the dealer.
        old, new = refer_to(placeholder), refer_to(member)
        audit.record_action(
            dealer, phrase("Merged the placeholder {old} into {new}.", old=old, new=new)
        )
        if member != dealer and not member.is_placeholder:
            news = phrase("A dealer merged {old} into your account, with their results.", old=old)
            path = reverse("ledger", args=[member.gambler_number])
            outbox.notify([member], f"merged {placeholder.pk}", news, path)


@replanning
def merge_game(dealer: User, name: str, game: str, keep_duplicates: bool = False) -> None:
    draft, last = Draft(ledger.LANE, dealer), ledger.find_last_row()
    merge, title = plan_game_merge(name, game), titles.get_game_title(game)
    _add_moves(draft, merge, _("Merged into %s.") % title, keep_duplicates)
    with draft.begin(phrase("Merging two games")):
        _require_no_booking_since(last)
        MergedGame.objects.filter(game=name).update(game=game)
        MergedGame.objects.create(name=name, game=game)
        merged = phrase("Merged the game {old} into {new}.", old=name, new=title)
        audit.record_action(dealer, merged)


def move_rows(_work: Work, moves: list[tuple[int, tuple[int, str] | None]], reason: str) -> None:
    """Each row's id, and the player and game of its copy. A duplicate gets none."""
    lock_ledger()
    targets, now = dict(moves), timezone.now()
    # A dealer may have reversed a booking since the plan.
    rows = [*ALL_TIME.standing_rows().filter(pk__in=targets).order_by("played_at", "pk")]
    copies = {row.pk: _copy_row(row, *to, now) for row in rows if (to := targets[row.pk])}
    ledger.write_rows(
        [*(ledger.build_reversal(row, reason, now) for row in rows), *copies.values()]
    )
    # A receipt follows its row, so that the import can still be reversed and is not paid again.
    replaced = Receipt.objects.filter(row__in=copies)
    receipts = [*replaced]
    replaced.delete()
    for receipt in receipts:
        receipt.row_id = copies[receipt.row_id].pk
    Receipt.objects.bulk_create(receipts)


def _check_players(placeholder: User, member: User) -> None:
    if not placeholders.list_unclaimed().contains(placeholder):
        unfit = _("%s is not a placeholder, or has been claimed or merged already.")
        raise Conflict(unfit % placeholder.username, "not_placeholder")
    if member == placeholder:
        raise Illegal(_("Choose two different players."), "same_player")
    if not User.objects.filter(is_active=True).contains(member):
        raise Conflict(_("The account of %s is closed.") % member.username, "inactive_member")


def _require_no_booking_since(last_row: int) -> None:
    lock_ledger()
    if any(LedgerRow.objects.filter(pk__gt=last_row).values_list("booking", flat=True)):
        raise Outdated


def _plan(own: QuerySet[LedgerRow], theirs: QuerySet[LedgerRow], change: Change) -> Merge:
    zone = HouseRules.current().zone

    def read(rows: QuerySet[LedgerRow]) -> QuerySet[LedgerRow]:
        return rows.annotate(batch=F("receipt__batch")).order_by("played_at", "pk")

    def key_of(player: int, row: LedgerRow) -> tuple[int, date, int]:
        return player, timezone.localdate(row.played_at, zone), row.chips

    paid = defaultdict(list)
    for row in read(theirs.filter(PUBLIC)):
        paid[key_of(row.player_id, row)].append(row)
    moved, duplicates = [], []
    for row in read(own.select_related("player")):
        player, game = change(row)
        batch, others = vars(row)["batch"], paid[key_of(player, row)]
        # Equal rows in one file are two results.
        apart = [each for each in others if batch and vars(each)["batch"] != batch]
        if twins := [each for each in apart if is_same_game(each.game, game, is_exact=False)]:
            others.remove(twins[0])
            duplicates.append(row)
        else:
            moved.append(row)
    final_tables = Season.objects.filter(final_rows__in=own).distinct().order_by("starts_on")
    return Merge(moved, duplicates, change, final_tables)


def _add_moves(draft: Draft, merge: Merge, reason: str, keep_duplicates: bool) -> None:
    dropped = set() if keep_duplicates else {*merge.duplicates}
    # Each player's together, so that their totals are added up once and not in every step.
    rows = sorted(merge.moved + merge.duplicates, key=attrgetter("player_id", "played_at", "pk"))
    moves = [(row.pk, None if row in dropped else merge.change(row)) for row in rows]
    draft.add(move_rows, moves, MOVE_COST, reason=reason)


def _copy_row(row: LedgerRow, player: int, game: str, now: datetime) -> LedgerRow:
    return LedgerRow(
        player_id=player,
        kind=row.kind,
        booking_id=row.booking_id,
        at=now,
        played_at=row.played_at,
        season_id=row.season_id,
        game=game,
        chips=row.chips,
        place=row.place,
        won=row.won,
        reason=row.reason,
        replaces=row,
    )
