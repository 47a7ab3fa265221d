"""What a dealer does with seasons. The dealer is None for the command line."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, date, timedelta
from itertools import chain, count

from django.db.models import Exists, OuterRef, QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.text import slugify
from django.utils.translation import gettext as _

from accounts import names
from accounts.models import User
from games.engine.phrases import Phrase, phrase
from games.exceptions import Conflict, Illegal, NotFound
from games.locking import lock_ledger
from games.moderation import audit
from games.moderation.models import Work
from games.moderation.work import Draft, replanning
from games.notices import outbox
from games.notices.webhook import bulletins
from games.tables.actions import dealing
from games.tables.models import IN_PLAY, Table
from league.standings import ledger, scope, totals
from league.standings.models import LedgerRow, Season, Total
from league.standings.scope import Scope

MAX_NAME_LENGTH = 60
MAX_BEST_RESULTS = 100
MIN_QUALIFIERS, MAX_QUALIFIERS = 2, 64
# The longest page's address that a notice or a bulletin can store.
MAX_PATH_LENGTH = 200
PLAYER_COST = 5
# So many are listed for the cost of writing one row of the ledger.
FINAL_ROWS = 8
DAY = timedelta(days=1)


@dataclass(frozen=True)
class Title:
    """What decides a season's title. The number is of results that count, or of qualifiers."""

    rule: str = Season.TitleRule.CHIPS
    number: int = 0

    def check(self) -> None:
        if self.rule == Season.TitleRule.BEST and not 1 <= self.number <= MAX_BEST_RESULTS:
            raise Illegal(
                _("Say how many results count: from 1 to %d.") % MAX_BEST_RESULTS, "title_number"
            )
        is_in_range = MIN_QUALIFIERS <= self.number <= MAX_QUALIFIERS
        if self.rule == Season.TitleRule.PLAY_OFFS and not is_in_range:
            raise Illegal(
                _("Say how many reach the play-offs: from %(least)d to %(most)d.")
                % {"least": MIN_QUALIFIERS, "most": MAX_QUALIFIERS},
                "title_number",
            )


BY_CHIPS = Title()


def find_season_on(day: date) -> Season | None:
    return Season.objects.filter(starts_on__lte=day, ends_on__gte=day).first()


def find_latest_season(today: date) -> Season | None:
    """The season under way or, between two, the last one."""
    return Season.objects.filter(starts_on__lte=today).order_by("-starts_on").first()


def list_tables_in_play(season: Season) -> QuerySet[Table]:
    """The public tables that have yet to pay into it. Not even a dealer may count the others."""
    its_days = scope.get_span(season.starts_on, season.ends_on)
    dealt = Table.objects.filter(status__in=IN_PLAY, dealt_at__range=its_days)
    # A play-off belongs to the closed season whose title it decides.
    is_play_off = Exists(
        Season.objects.filter(play_offs__rounds__heats__deals__table=OuterRef("pk"))
    )
    paying = dealt.filter(~is_play_off, ranked=True, private=False).order_by("dealt_at", "pk")
    return paying if season.counts_all_ranked else paying.filter(by_dealer=True)


@replanning
def create_season(
    dealer: User | None,
    name: str,
    starts_on: date,
    ends_on: date,
    counts_all_ranked: bool = False,
    title: Title = BY_CHIPS,
) -> Season:
    draft = Draft(ledger.LANE, dealer)
    _check_days(starts_on, ends_on)
    plan_recount(draft, Season(name=name, starts_on=starts_on, ends_on=ends_on))
    with draft.begin(phrase("Adding up a season")):
        return insert_season(dealer, name, starts_on, ends_on, counts_all_ranked, title)


def insert_season(
    dealer: User | None,
    name: str,
    starts_on: date,
    ends_on: date,
    counts_all_ranked: bool = False,
    title: Title = BY_CHIPS,
) -> Season:
    """For work in the ledger's lane, which must also `plan_recount`."""
    lock_ledger()
    season = Season(slug=_find_free_slug(name))
    _set_title(season, title)
    _set_terms(season, name, starts_on, ends_on, counts_all_ranked)
    audit.record_action(dealer, phrase("Added the season {terms}.", terms=_describe_terms(season)))
    return season


@replanning
def edit_season(
    dealer: User | None,
    season: Season,
    name: str,
    starts_on: date,
    ends_on: date,
    counts_all_ranked: bool = False,
    title: Title = BY_CHIPS,
) -> Season:
    """Its slug stays, and so do links to it."""
    draft = Draft(ledger.LANE, dealer)
    _check_days(starts_on, ends_on)
    plan_recount(draft, Season(name=name, slug=season.slug, starts_on=starts_on, ends_on=ends_on))
    with draft.begin(phrase("Adding up a season")):
        lock_ledger()
        season = _get_open_season(season)
        old = _describe_terms(season)
        _set_title(season, title)
        _set_terms(season, name, starts_on, ends_on, counts_all_ranked)
        if (new := _describe_terms(season)) != old:
            changed = phrase("Changed the season {old} to {new}.", old=old, new=new)
            audit.record_action(dealer, changed)
    return season


@replanning
def remove_season(dealer: User | None, season: Season) -> None:
    draft, season = Draft(ledger.LANE, dealer), _get_open_season(season)
    if LedgerRow.objects.filter(season=season).exists():
        raise Conflict(_("Imported results name this season, so it has to stay."), "season_in_use")
    with draft.begin(phrase("Removing a season")):
        lock_ledger()
        audit.record_action(
            dealer, phrase("Removed the season {terms}.", terms=_describe_terms(season))
        )
        Total.objects.filter(season=season.slug).delete()
        season.delete()


@replanning
def close_season(dealer: User | None, season: Season, *, early: bool = False) -> Season:
    """Makes its table final. Closing `early` ends it today, without the tables still in play.

    It stays open while its rows are listed, which for a large season takes several steps.
    """
    draft = Draft(ledger.LANE, dealer)
    season, today = _get_open_season(season), scope.get_today()
    if today < season.starts_on:
        raise Conflict(_("This season has not begun. You can change or remove it."), "not_begun")
    if not early and today <= season.ends_on:
        raise Conflict(
            _("This season’s last day has not passed. Wait, or close it early."), "too_early"
        )
    if not early and list_tables_in_play(season).exists():
        raise Conflict(
            _("This season still has tables in play. Wait, or close it early."), "tables_in_play"
        )
    last = ledger.find_last_row()
    rows = [*Scope(season).standing_rows().filter(pk__lte=last).values_list("pk", flat=True)]
    batches = [rows[at : at + FINAL_ROWS] for at in range(0, len(rows), FINAL_ROWS)]
    draft.add(list_final_rows, batches, season_id=season.pk)
    players = [*Scope(season).totals().values_list("player", flat=True)]
    draft.add(seal_seasons, [season.pk], after=last)
    draft.add(tell_of_closing, players, season_id=season.pk)
    with draft.begin(phrase("Closing a season")):
        lock_ledger()
    season.refresh_from_db()
    return season


def list_final_rows(_work: Work, batches: list[list[int]], season_id: int) -> None:
    Season(pk=season_id).final_rows.add(*chain(*batches))


def seal_seasons(work: Work, ids: list[int], after: int) -> None:
    """Rows up to `after` are listed already. Its totals are right as they stand."""
    lock_ledger()
    for season in Season.objects.filter(pk__in=ids):
        late = LedgerRow.objects.filter(pk__gt=after)
        season.final_rows.remove(*filter(None, late.values_list("reverses", flat=True)))
        standing = [*Scope(season).standing_rows().filter(pk__gt=after)]
        season.final_rows.add(*standing)
        season.closed_at, season.ends_on = timezone.now(), min(season.ends_on, scope.get_today())
        season.save()
        if not season.qualifiers:
            crown_leaders(season)
        closed = phrase("Closed the season {terms}.", terms=_describe_terms(season))
        audit.record_action(work.dealer, closed)
        bulletins.announce(*_describe_closing(season))
        tell_of_closing(work, [row.player_id for row in standing], season.pk)


def crown_leaders(season: Season) -> None:
    season.champions.set(line.pk for line in ledger.find_leaders(Scope(season)))


def tell_of_closing(_work: Work, players: list[int], season_id: int) -> None:
    members = User.objects.filter(pk__in=players, is_active=True, is_placeholder=False)
    outbox.notify(members, *_describe_closing(Season.objects.get(pk=season_id)))


@contextmanager
def changing_time_zone(dealer: User) -> Iterator[None]:
    """The transaction that changes it, which moves the midnights between seasons."""
    draft = Draft(ledger.LANE, dealer)
    for season in Season.objects.filter(closed_at=None).order_by("pk"):
        plan_recount(draft, season)
    with draft.begin(phrase("Adding up the seasons")):
        lock_ledger()
        yield


def plan_recount(draft: Draft, season: Season) -> None:
    """For a season that will have this name and these days when the steps are done."""
    last, name = ledger.find_last_row(), names.tidy_name(season.name)
    # A day more at each end, so that it holds in any time zone.
    days = scope.get_span(season.starts_on - DAY, season.ends_on + DAY, UTC)
    paid = LedgerRow.objects.filter(played_at__range=days).values_list("player", flat=True)
    players = {*paid.distinct()}
    if season.slug:
        players |= {*Scope(season).totals().values_list("player", flat=True)}
    draft.add(recount_latecomers, [name], after=last)
    draft.add(recount_players, sorted(players), PLAYER_COST, name=name)


def recount_players(_work: Work, players: Collection[int], name: str) -> None:
    lock_ledger()
    totals.recount_totals(Season.objects.get(name=name), players)


def recount_latecomers(work: Work, seasons: list[str], after: int) -> None:
    """Those who were paid between the plan and the season's change."""
    if players := {*LedgerRow.objects.filter(pk__gt=after).values_list("player", flat=True)}:
        for name in seasons:
            recount_players(work, players, name)


def _describe_closing(season: Season) -> tuple[str, Phrase, str]:
    """A notice's key, sentence and path."""
    news = phrase("The season {name} is over, and its table is final.", name=season.name)
    if season.qualifiers:
        news = phrase("The table of {name} is final. Now come the play-offs.", name=season.name)
    # In an address, one letter of another script takes up to twelve characters.
    path = season.get_absolute_url()
    path = path if len(path) <= MAX_PATH_LENGTH else reverse("seasons")
    return f"season {season.pk} closed", news, path


def _get_open_season(season: Season) -> Season:
    fresh = Season.objects.filter(pk=season.pk).first()
    if fresh is None:
        raise NotFound(_("That season has been removed."))
    if fresh.closed_at:
        raise Conflict(_("This season is closed, and its table is final."), "season_closed")
    return fresh


def _check_days(starts_on: date, ends_on: date) -> None:
    if ends_on < starts_on:
        raise Illegal(_("A season’s last day cannot come before its first."), "days_reversed")
    if starts_on < scope.EARLIEST or ends_on > scope.LATEST:
        raise Illegal(_("Check the years of this season’s days."), "days_too_far")


def _set_title(season: Season, title: Title) -> None:
    title.check()
    season.title_rule, season.title_number = title.rule, title.number
    if season.qualifiers and not season.lot:
        season.lot = 1 + int.from_bytes(dealing.make_secret()) % (ledger.LOTS - 1)


def _set_terms(season: Season, name: str, starts_on: date, ends_on: date, all_ranked: bool) -> None:
    name = names.tidy_name(name)
    key = names.make_name_key(name)
    if not key or not key.isprintable() or len(name) > MAX_NAME_LENGTH:
        raise Illegal(
            _("A season’s name has 1 to %d visible characters.") % MAX_NAME_LENGTH, "name_length"
        )
    for other in Season.objects.exclude(pk=season.pk):
        if names.make_name_key(other.name) == key:
            raise Conflict(_("There is a season called %s already.") % other.name, "name_taken")
        if other.starts_on <= ends_on and starts_on <= other.ends_on:
            raise Conflict(
                _("Seasons cannot overlap, and %(name)s runs from %(first)s to %(last)s.")
                % {"name": other.name, "first": other.starts_on, "last": other.ends_on},
                "overlap",
            )
    season.name, season.starts_on, season.ends_on = name, starts_on, ends_on
    season.counts_all_ranked = all_ranked
    season.save()


def _find_free_slug(name: str) -> str:
    stem = slugify(name, allow_unicode=True)[:50] or "season"
    taken = {*Season.objects.values_list("slug", flat=True)}
    slugs = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
    return next(slug for slug in slugs if slug not in taken)


def _describe_terms(season: Season) -> Phrase:
    terms = phrase(
        "{name} ({first} to {last}, {tables})",
        name=season.name,
        first=str(season.starts_on),
        last=str(season.ends_on),
        tables=phrase("all ranked tables")
        if season.counts_all_ranked
        else phrase("dealers’ tables"),
    )
    if season.best_results:
        return phrase("{terms}, won on the best {n} results", terms=terms, n=season.best_results)
    if season.qualifiers:
        return phrase("{terms}, with play-offs for the top {n}", terms=terms, n=season.qualifiers)
    return terms
