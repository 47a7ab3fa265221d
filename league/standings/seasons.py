"""What a dealer does with seasons. The dealer is None for the command line."""

from datetime import date
from itertools import count

from django.db import transaction
from django.db.models import QuerySet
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
from games.notices import outbox
from games.notices.webhook import bulletins
from games.tables.models import IN_PLAY, Table
from league.standings import ledger, scope, totals
from league.standings.models import LedgerRow, Season, Total
from league.standings.scope import Scope

MAX_NAME_LENGTH = 60
# The longest page's address that a notice or a bulletin can store.
MAX_PATH_LENGTH = 200


def find_season_on(day: date) -> Season | None:
    return Season.objects.filter(starts_on__lte=day, ends_on__gte=day).first()


def find_latest_season() -> Season | None:
    """The season under way or, between two, the last one."""
    return Season.objects.filter(starts_on__lte=scope.get_today()).order_by("-starts_on").first()


def list_tables_in_play(season: Season) -> QuerySet[Table]:
    """The public tables that have yet to pay into it. Not even a dealer may count the others."""
    its_days = scope.get_span(season.starts_on, season.ends_on)
    dealt = Table.objects.filter(status__in=IN_PLAY, dealt_at__range=its_days)
    paying = dealt.filter(ranked=True, private=False).order_by("dealt_at", "pk")
    return paying if season.counts_all_ranked else paying.filter(by_dealer=True)


@transaction.atomic
def create_season(
    dealer: User | None, name: str, starts_on: date, ends_on: date, counts_all_ranked: bool = False
) -> Season:
    lock_ledger()
    season = Season(slug=_find_free_slug(name))
    _set_terms(season, name, starts_on, ends_on, counts_all_ranked)
    audit.record_action(dealer, phrase("Added the season {terms}.", terms=_describe_terms(season)))
    return season


@transaction.atomic
def edit_season(
    dealer: User | None,
    season: Season,
    name: str,
    starts_on: date,
    ends_on: date,
    counts_all_ranked: bool = False,
) -> Season:
    """The season keeps its slug, so that links to it still work."""
    season = _get_open_season(season)
    old = _describe_terms(season)
    _set_terms(season, name, starts_on, ends_on, counts_all_ranked)
    if (new := _describe_terms(season)) != old:
        audit.record_action(dealer, phrase("Changed the season {old} to {new}.", old=old, new=new))
    return season


@transaction.atomic
def remove_season(dealer: User | None, season: Season) -> None:
    season = _get_open_season(season)
    if LedgerRow.objects.filter(season=season).exists():
        raise Conflict(_("Imported results name this season, so it has to stay."), "season_in_use")
    audit.record_action(
        dealer, phrase("Removed the season {terms}.", terms=_describe_terms(season))
    )
    Total.objects.filter(season=season.slug).delete()
    season.delete()


@transaction.atomic
def close_season(dealer: User | None, season: Season, *, early: bool = False) -> Season:
    """Makes its table final. Closing `early` ends it today, without the tables still in play."""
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
    season.final_rows.set(Scope(season).standing_rows().values_list("pk", flat=True))
    season.closed_at, season.ends_on = timezone.now(), min(season.ends_on, today)
    season.save()
    totals.recount_totals(season)
    season.champions.set(ledger.find_leaders(Scope(season)))
    audit.record_action(dealer, phrase("Closed the season {terms}.", terms=_describe_terms(season)))
    key, path = f"season {season.pk} closed", season.get_absolute_url()
    # In an address, one letter of another script takes up to twelve characters.
    path = path if len(path) <= MAX_PATH_LENGTH else reverse("seasons")
    news = phrase("The season {name} is over, and its table is final.", name=season.name)
    players = (
        ledger.list_standings(Scope(season)).members().filter(is_active=True, is_placeholder=False)
    )
    outbox.notify(players, key, news, path)
    bulletins.announce(key, news, path)
    return season


def apply_time_zone() -> None:
    """Call it in the transaction that changes the zone, which moves each season's ends."""
    for season in Season.objects.filter(closed_at=None).order_by("pk"):
        totals.recount_totals(season)


def _get_open_season(season: Season) -> Season:
    lock_ledger()
    fresh = Season.objects.filter(pk=season.pk).first()
    if fresh is None:
        raise NotFound(_("That season has been removed."))
    if fresh.closed_at:
        raise Conflict(_("This season is closed, and its table is final."), "season_closed")
    return fresh


def _set_terms(season: Season, name: str, starts_on: date, ends_on: date, all_ranked: bool) -> None:
    name = names.tidy_name(name)
    key = names.make_name_key(name)
    if not key or not key.isprintable() or len(name) > MAX_NAME_LENGTH:
        raise Illegal(
            _("A season’s name has 1 to %d visible characters.") % MAX_NAME_LENGTH, "name_length"
        )
    if ends_on < starts_on:
        raise Illegal(_("A season’s last day cannot come before its first."), "days_reversed")
    if starts_on < scope.EARLIEST or ends_on > scope.LATEST:
        raise Illegal(_("Check the years of this season’s days."), "days_too_far")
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
    totals.recount_totals(season)


def _find_free_slug(name: str) -> str:
    stem = slugify(name, allow_unicode=True)[:50] or "season"
    taken = {*Season.objects.values_list("slug", flat=True)}
    slugs = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
    return next(slug for slug in slugs if slug not in taken)


def _describe_terms(season: Season) -> Phrase:
    return phrase(
        "{name} ({first} to {last}, {tables})",
        name=season.name,
        first=str(season.starts_on),
        last=str(season.ends_on),
        tables=phrase("all ranked tables")
        if season.counts_all_ranked
        else phrase("dealers’ tables"),
    )
