from zoneinfo import ZoneInfo

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

from league.standings.adding import counting_for, totals_of


def add_up(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    total, known = apps.get_model("standings", "Total"), apps.get_model("standings", "KnownGame")
    ledger = apps.get_model("standings", "LedgerRow").objects
    rules = apps.get_model("desk", "HouseRules").objects.first()
    zone = ZoneInfo(rules.time_zone if rules else "UTC")
    counted = {"": totals_of(ledger.all(), is_final=False)}
    for season in apps.get_model("standings", "Season").objects.all():
        rows = season.final_rows if season.closed_at else ledger.filter(counting_for(season, zone))
        counted[season.slug] = totals_of(rows.all(), is_final=bool(season.closed_at))
    total.objects.all().delete()
    for slug, totals in counted.items():
        total.objects.bulk_create((total(season=slug, **fields) for fields in totals), 2000)
    games = total.objects.exclude(game="").values_list("game", flat=True).distinct()
    known.objects.bulk_create(map(known, games), ignore_conflicts=True)


class Migration(migrations.Migration):
    dependencies = [("standings", "0006_totals"), ("desk", "0001_initial")]
    operations = [migrations.RunPython(add_up, migrations.RunPython.noop)]
