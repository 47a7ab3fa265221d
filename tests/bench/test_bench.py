import re
import subprocess
import sys

import pytest

from bench.terms import PARTS
from tests import CHECKOUT
from tests.services import needs_proc

pytestmark = [pytest.mark.own_stack, pytest.mark.timeout(900), needs_proc]


def test_a_tiny_run_measures_every_part():
    size = ["--members=12", "--games=20", "--clients=2", "--due=4"]
    size += ["--tables=4", "--steps=0", "--evening=10", "--idle=5"]
    command = [sys.executable, "-m", "bench", "--stacks=sqlite", "--seconds=0.05", "--rounds=1"]
    with subprocess.Popen(
        [*command, *size], cwd=CHECKOUT, stdout=subprocess.PIPE, text=True
    ) as run:
        try:
            report, _errors = run.communicate()
        finally:
            run.terminate()  # Gently, so that it stops its servers.

    assert run.returncode == 0, report
    measured = re.findall(r"^\| ([\w ]+) \| sqlite \| \d", report, re.MULTILINE)
    assert {*measured} == {*PARTS} - {"boardgame", "evening", "idle"} | {"4 tables", "memory"}
    for target in ("Tables with a move's p95 under 1 s", "Cores for 5 idle pages"):
        assert f"| {target} | SQLite | " in report
