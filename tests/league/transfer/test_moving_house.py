import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.league.transfer.common import contents

KEPT = Path(__file__).parent / "backups" / "0.1.0.zip"
# One process for each league, since starting Django is the slow part.
RESTORE_BACK_UP_AND_PLAY = """
import sys, django
django.setup()
from django.core.management import call_command
from accounts.models import User
from games.tables.actions import opening
call_command("restore", sys.argv[1])
call_command("backup", sys.argv[2])
opening.open_table(User.objects.create_user("Newcomer"), "double-bluff", 3)
"""


def parsed(path):
    """PostgreSQL has its own spacing and order for JSON."""

    def value(cell):
        return json.loads(cell) if isinstance(cell, str) and cell.startswith("{") else cell

    return {
        name: sorted(
            json.dumps({column: value(cell) for column, cell in row.items()}, sort_keys=True)
            for row in rows
        )
        for name, rows in contents(path)[1].items()
    }


@pytest.mark.own_stack
def test_a_league_moves_from_sqlite_to_postgresql_and_back_unchanged(postgres, tmp_path):
    files = [KEPT]
    for step, url in enumerate(["", postgres.new_database(), ""]):
        files.append(tmp_path / f"{step}.zip")
        league = {
            "DJANGO_SETTINGS_MODULE": "league.settings",
            "BLUFFHOUSE_DATA": str(tmp_path / f"league-{step}"),
            "DATABASE_URL": url,
        }
        command = [sys.executable, "-c", RESTORE_BACK_UP_AND_PLAY, *files[-2:]]
        subprocess.run(command, env=os.environ | league, check=True)
    on_sqlite, on_postgresql, back_again = map(parsed, files[1:])
    assert on_sqlite["tables_input"]
    assert on_sqlite == on_postgresql == back_again
