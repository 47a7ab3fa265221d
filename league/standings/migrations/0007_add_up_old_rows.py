"""The sums are as they were in this migration's release, whatever the live code does later."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime, time, tzinfo
from typing import Any
from zoneinfo import ZoneInfo

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import Q

COLUMNS = ("player", "game", "chips", "place", "won", "table__private", "reverses", "reversal")


def filter_season(season: Any, zone: tzinfo) -> Q:
    first = datetime.combine(season.starts_on, time.min, zone)
    last = datetime.combine(season.ends_on, time.max.replace(fold=1), zone)
    rows = Q(season=season) | Q(season=None, played_at__range=(first, last))
    return rows if season.counts_all_ranked else rows & (Q(table=None) | Q(table__by_dealer=True))


def add_up_rows(rows: Any, is_final: bool) -> Iterator[dict[str, Any]]:
    sums: dict[tuple[int, str], Any] = defaultdict(lambda: {"chips": 0, "results": 0, "form": []})
    for row in rows.order_by("player", "played_at", "pk").values_list(*COLUMNS, named=True):
        stands = is_final or not (row.reverses or row.reversal)
        if row.table__private:
            if stands and row.chips:
                sums[row.player, ""]["chips"] += row.chips
            continue
        for total in (sums[row.player, game] for game in {"", row.game}):
            total["chips"] += row.chips
            total["results"] += stands
            if stands and row.place is not None:
                total["form"].append((row.place, row.won))
    for (player, game), total in sorted(sums.items()):
        played = total["form"]
        yield total | {
            "player_id": player,
            "game": game,
            "games": len(played),
            "wins": sum(won for _place, won in played),
            "average_place": sum(place for place, _won in played) / len(played) if played else None,
            "form": played[-5:],
        }


def add_up(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    total, known = apps.get_model("standings", "Total"), apps.get_model("standings", "KnownGame")
    ledger = apps.get_model("standings", "LedgerRow").objects
    rules = apps.get_model("desk", "HouseRules").objects.first()
    zone = ZoneInfo(rules.time_zone if rules else "UTC")
    counted = {"": add_up_rows(ledger.all(), is_final=False)}
    for season in apps.get_model("standings", "Season").objects.all():
        rows = season.final_rows if season.closed_at else ledger.filter(filter_season(season, zone))
        counted[season.slug] = add_up_rows(rows.all(), is_final=bool(season.closed_at))
    total.objects.all().delete()
    for slug, totals in counted.items():
        total.objects.bulk_create((total(season=slug, **fields) for fields in totals), 2000)
    games = total.objects.exclude(game="").values_list("game", flat=True).distinct()
    known.objects.bulk_create(map(known, games), ignore_conflicts=True)


class Migration(migrations.Migration):
    dependencies = [("standings", "0006_totals"), ("desk", "0001_initial")]
    operations = [migrations.RunPython(add_up, migrations.RunPython.noop)]
