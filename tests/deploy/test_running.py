"""Two web servers and two workers behind the TLS proxy: one of each from systemd and Compose."""

import shlex
from uuid import uuid4

import httpx
import pytest

from tests.conftest import PASSWORD
from tests.deploy import files
from tests.deploy.machine import Machine
from tests.services import TIMEOUT, needs, needs_proc, wait_until

pytestmark = [pytest.mark.own_stack, needs("postgres", "redis-server", "caddy"), needs_proc]

DEAL = """
from accounts.models import User
from tests.dealing import deal

others = [User.objects.create_user(name, f"{name}@example.org") for name in ("ben", "cleo")]
for _table in range(10):
    deal([User.objects.get(username="Ada"), *others])
"""
CLOSED = "SELECT phase FROM tables_input WHERE seat IS NULL"


@pytest.fixture
def machine():
    with Machine() as machine:
        machine.environment |= {"PYTHONPATH": str(files.DEPLOY.parent), "OUTAGE_SECONDS": "0"}
        # As it is copied from a browser's address bar.
        machine.environment["SITE_URL"] += "/"
        for unit in ("postgres", "redis", "proxy"):
            machine.start_unit(unit)
        machine.wait_for_line("postgres", "ready to accept connections")
        machine.wait_for_line("redis", "Ready to accept connections")
        machine.run("migrate", *files.commands("migrate"))
        for unit in ("web@8001", "worker@1", "beat"):
            machine.start_unit(unit)
        for service in ("web-2", "worker"):
            machine.start_container(service)
        for part in ("web@8001", "web-2", "worker@1", "worker", "beat"):
            machine.wait_for_line(part, "Ctrl-C stops it")
        yield machine


def sign_up(browser, url):
    page = browser.get("/accounts/signup/")
    assert "max-age" in page.headers["strict-transport-security"]
    form = {"username": "Ada", "email": "ada@example.org", "password1": PASSWORD}
    form["csrfmiddlewaretoken"] = browser.cookies["csrftoken"]
    assert browser.post(page.url, data=form, headers={"Origin": url}).status_code == 302
    assert all(cookie.secure for cookie in browser.cookies.jar)
    browser.headers.update({"Origin": url, "X-CSRFToken": browser.cookies["csrftoken"]})


def claim(browser, table_id):
    table = browser.get(f"/api/v1/tables/{table_id}").json()
    move = {"type": "claim", "card": table["view"]["hand"][0], "kind": "highest", "position": 1}
    return browser.post(
        f"/api/v1/tables/{table_id}/moves",
        json={"phase": table["phase"]["key"], "move": move},
        headers={"Idempotency-Key": str(uuid4())},
    )


def test_a_league_plays_on_when_a_web_server_and_a_worker_stop(machine):
    with machine.client() as browser:
        plain = f"http://localhost:{machine.environment['HTTP_PORT']}/"
        moved = httpx.get(plain, trust_env=False, timeout=TIMEOUT)
        assert moved.headers["location"].startswith("https://")
        wait_until(lambda: browser.get("/health/clock/").is_success, "the clock")
        sign_up(browser, machine.url)
        machine.run("shell", f"/opt/bluffhouse/bin/bluffhouse shell -c {shlex.quote(DEAL)}")
        tables = [table["id"] for table in browser.get("/api/v1/tables").json()["items"]]
        assert [claim(browser, table).status_code for table in tables] == [200] * 10

        with browser.stream("GET", f"/tables/{tables[0]}/stream/") as stream:
            events = (line for line in stream.iter_lines() if line.startswith("data: "))
            first = next(events)
            machine.sql("UPDATE tables_table SET deadline = now()")
            assert next(events) != first
        wait_until(lambda: len(machine.sql(CLOSED)) >= 10, "two workers to close the phases")
        assert machine.sql(CLOSED) == [("1-claim",)] * 10

        assert machine.stop("web@8001") == 0
        machine.kill("worker@1")
        assert {browser.get(f"/tables/{table}/").status_code for table in tables} == {200}
        machine.sql("UPDATE tables_table SET deadline = now()")
        wait_until(lambda: len(machine.sql(CLOSED)) == 20, "one worker to close the next")

        said = len(machine.log("worker"))
        assert machine.stop("web-2") == 0
        assert browser.get(f"/tables/{tables[0]}/").status_code in (502, 503)
        wait_until(lambda: "HEALTH_URL does not" in machine.log("worker")[said:], "the clock")

    logs = "".join(machine.log(name) for name in machine.processes if name != "postgres")
    assert [table for table in tables if table in logs] == []
