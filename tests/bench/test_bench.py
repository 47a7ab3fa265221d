import re
import subprocess
import sys

import pytest

from bench.terms import PARTS
from tests import CHECKOUT
from tests.services import needs_proc

pytestmark = [pytest.mark.own_stack, pytest.mark.timeout(900), needs_proc]


def test_a_tiny_run_measures_every_part():
    size = ["--leagues=large", "--members=12", "--games=20", "--clients=2", "--due=4"]
    command = [sys.executable, "-m", "bench", "--stacks=sqlite", "--seconds=0.05", "--rounds=1"]
    with subprocess.Popen(
        [*command, *size], cwd=CHECKOUT, stdout=subprocess.PIPE, text=True
    ) as run:
        try:
            report, _errors = run.communicate()
        finally:
            run.terminate()  # Gently, so that it stops its servers.

    assert run.returncode == 0, report
    measured = re.findall(r"^\| (\w+) \| sqlite, large \| \d", report, re.MULTILINE)
    assert measured == sorted({*PARTS} - {"boardgame"})
    assert "| Unchanged polls over the empty view, SQLite | " in report
    assert "| Phases closed over moves, SQLite | " in report
