"""Every stored sentence names a member by account, in place of their gambler number."""

from typing import Any

from django.conf import settings
from django.db import migrations

COLUMNS = [
    ("desk", "DeskEntry", "stored_sentence"),
    ("notices", "Bulletin", "sentence"),
    ("notices", "Notice", "sentence"),
    ("tables", "LogEntry", "sentence"),
]


def convert(part: Any, old: str, new: str, values: dict[int, int]) -> Any:
    """Leaves alone what is damaged, and a number that nobody has."""
    if not isinstance(part, dict):
        return part
    if part.keys() == {old} and isinstance(part[old], int) and part[old] in values:
        return {new: values[part[old]]}
    if isinstance(parts := part.get("parts"), dict):
        inner = {name: convert(each, old, new, values) for name, each in parts.items()}
        return part | {"parts": inner}
    return part


def rewrite(apps: Any, old: str, new: str, *fields: str) -> None:
    values = dict(apps.get_model(settings.AUTH_USER_MODEL)._base_manager.values_list(*fields))
    for app, model, column in COLUMNS:
        rows = apps.get_model(app, model)._base_manager
        naming = rows.filter(**{f"{column}__icontains": f'"{old}"'}).order_by("pk")
        last = 0
        while batch := [*naming.filter(pk__gt=last).values_list("pk", column)[:500]]:
            for last, stored in batch:
                if (converted := convert(stored, old, new, values)) != stored:
                    rows.filter(pk=last).update(**{column: converted})


def name_accounts(apps: Any, _editor: object) -> None:
    rewrite(apps, "number", "account", "gambler_number", "pk")


def name_numbers(apps: Any, _editor: object) -> None:
    rewrite(apps, "account", "number", "pk", "gambler_number")


class Migration(migrations.Migration):
    dependencies = [
        ("desk", "0002_passes"),
        ("notices", "0006_topic_labels"),
        ("tables", "0009_seats_in_play"),
    ]

    operations = [migrations.RunPython(name_accounts, name_numbers)]
