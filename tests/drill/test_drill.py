import re
import subprocess
import sys

import pytest

from tests import CHECKOUT
from tests.services import needs, needs_proc

pytestmark = [pytest.mark.own_stack, pytest.mark.timeout(900), needs_proc]


@pytest.mark.parametrize(
    ("stack", "faults"),
    [("sqlite", 4), pytest.param("celery", 13, marks=needs("postgres", "redis-server"))],
)
def test_a_short_drill_loses_nothing_and_repeats_nothing(stack, faults):
    size = ["--tables=2", "--at-once=2", f"--faults={faults}"]
    command = [sys.executable, "-m", "tests.drill", f"--stack={stack}", *size]
    with subprocess.Popen(command, cwd=CHECKOUT, stdout=subprocess.PIPE, text=True) as drill:
        try:
            report, _errors = drill.communicate()
        finally:
            drill.terminate()  # Gently, so that it stops its servers.

    assert drill.returncode == 0, report
    assert len({*re.findall(r"^Fault .*: (.*)", report, re.MULTILINE)}) == faults
    for figure in ("phases closed by the sweep", "moves by bots"):
        assert re.search(rf"[1-9]\d* {figure}", report)
    assert f" {faults} nights dealt" in report
    assert report.endswith("The audit found nothing wrong.\n")
