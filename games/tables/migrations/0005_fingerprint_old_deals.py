import hashlib
from typing import Any

from django.db import migrations

# Every kind of event that the site itself had logged until now.
SITE_KINDS = (
    *("agreed", "cancelled", "dealer", "declined", "extended", "hid", "looked", "outage"),
    *("paused", "proposed", "read", "replaced", "resigned", "resumed", "stayed", "voided"),
)


def fill(apps: Any, schema_editor: Any) -> None:
    tables = apps.get_model("tables", "Table").objects
    dealt = apps.get_model("tables", "Snapshot").objects.exclude(secret="")
    for table, secret in dealt.values_list("table", "secret"):
        tables.filter(pk=table).update(fingerprint=hashlib.sha256(secret.encode()).hexdigest())
    apps.get_model("tables", "LogEntry").objects.exclude(kind__in=SITE_KINDS).update(by_rules=True)


class Migration(migrations.Migration):
    dependencies = [("tables", "0004_fingerprints")]
    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
