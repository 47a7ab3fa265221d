"""Reading a whole database, and forging backups."""

import hashlib
import json
from zipfile import ZipFile

from django.apps import apps

from games.engine.game import Game
from games.tables import history
from league.transfer.backup.archive import MANIFEST


def every_row():
    return {
        model._meta.label: [*model._base_manager.order_by("pk").values()]
        for model in apps.get_models(include_auto_created=True)
    }


def replays(table):
    row, game = table.table, table.game
    dealt = Game.deal(row.ruleset, game.secret, row.seats, row.options)
    return dealt.replay(history.list_inputs(table.id)).state == game.state


def contents(path):
    """The manifest, and each table's rows as dictionaries."""
    with ZipFile(path) as archive:
        manifest = json.loads(archive.read(MANIFEST))
        return manifest, {
            name: [
                dict(zip(part["columns"], json.loads(line), strict=True))
                for line in archive.read(f"{name}.jsonl").splitlines()
            ]
            for name, part in manifest["parts"].items()
        }


def rewrite(path, change, digests=True):
    """A sound zip, after `change(manifest, tables)`."""
    manifest, tables = contents(path)
    change(manifest, tables)
    with ZipFile(path, "w") as archive:
        for name, rows in tables.items():
            lines = (json.dumps([*row.values()], separators=(",", ":")) + "\n" for row in rows)
            data = "".join(lines).encode()
            archive.writestr(f"{name}.jsonl", data)
            if digests and name in manifest["parts"]:
                manifest["parts"][name]["sha256"] = hashlib.sha256(data).hexdigest()
        archive.writestr(MANIFEST, json.dumps(manifest))
