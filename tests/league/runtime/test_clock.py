import signal
import socket
import sys
import time

import pytest

from league.runtime.jobs import JOBS
from league.runtime.timer import KEPT_BY_SERVE, SECONDS_BETWEEN_TICKS
from tests.services import TIMEOUT, send, wait_until

pytestmark = pytest.mark.own_stack

DEAL = """
from datetime import timedelta
from allauth.account.models import EmailAddress
from django.utils import timezone
from accounts.models import User
from games.tables.models import Table
from tests.dealing import deal

cast = [User.objects.create_user(name, f"{name}@example.org") for name in ("ada", "ben", "cleo")]
for user in cast:
    EmailAddress.objects.create(user=user, email=user.email, verified=True, primary=True)
deal(cast)
"""
FALL_DUE = "Table.objects.update(deadline=timezone.now() + timedelta(seconds=1))"
WITH_A_BROKEN_JOB = """
import league.wsgi
from league import cli
from league.runtime import jobs

jobs.JOBS["notices"] = lambda: 1 / 0
cli.main()
"""
CONNECTIONS = """
SELECT pid FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()
"""
CLOSED = "SELECT phase FROM tables_input WHERE seat IS NULL"


def test_a_deadline_closes_with_no_request_made_and_the_mail_links_to_the_site(either_site):
    site = either_site.start()
    site.shell(DEAL + FALL_DUE)

    assert wait_until(lambda: site.rows(CLOSED), "the phase to close") == [("1-claim",)]
    wait_until(lambda: site.rows("SELECT 1 FROM notices_notice WHERE sent_at IS NOT NULL"), "mail")
    assert f"{site.url}/tables/" in "".join(mail.read_text() for mail in site.data.glob("mail/*"))


def test_a_celery_worker_keeps_its_database_connection_from_tick_to_tick(celery_site):
    site = celery_site.start()
    wait_until(lambda: len(site.rows(CONNECTIONS)) >= len(JOBS), "each job to connect")
    connections = {*site.rows(CONNECTIONS)}
    for _tick in range(2):
        site.wait_for_a_sweep()
    assert len(connections & {*site.rows(CONNECTIONS)}) >= len(JOBS)


def test_a_mail_server_that_stalls_does_not_delay_the_sweep(either_site):
    with socket.create_server(("127.0.0.1", 0)) as mail_server:
        either_site.settings["EMAIL_URL"] = f"smtp://127.0.0.1:{mail_server.getsockname()[1]}"
        site = either_site.start()
        site.shell(DEAL)
        mail_server.settimeout(TIMEOUT)
        sender, _address = mail_server.accept()
        heartbeats = set()

        def has_swept_twice():
            sender.sendall(b"220-A greeting that never ends\r\n")
            heartbeats.update(site.heartbeat())
            return len(heartbeats) > 2

        with sender:
            wait_until(has_swept_twice, "two sweeps")
            assert "could not be sent" not in site.log


def test_a_web_server_that_does_not_answer_stops_the_heartbeat_and_costs_no_time(either_site):
    either_site.settings["OUTAGE_SECONDS"] = "3"
    site = either_site.start()
    site.shell(DEAL)
    site.wait_for_a_sweep()
    web, before = site.processes("granian"), len(site.log)

    send(signal.SIGSTOP, *web)
    waits = "The sweep job waits: HEALTH_URL does not answer"
    wait_until(lambda: waits in site.log[before:], "the sweep to wait")
    heartbeat, deadline = site.heartbeat(), site.rows("SELECT deadline FROM tables_table")
    time.sleep(2 * SECONDS_BETWEEN_TICKS)
    assert site.heartbeat() == heartbeat

    send(signal.SIGKILL, *web)
    wait_until(lambda: site.heartbeat() != heartbeat, "the web server to be restarted")
    assert site.rows("SELECT deadline FROM tables_table") > deadline


def test_beat_and_the_workers_are_restarted_when_they_die(celery_site):
    site = celery_site.start()
    site.wait_for_a_sweep()
    clock = site.processes("celery")
    assert len(clock) == 1 + len(JOBS) - len(KEPT_BY_SERVE)

    send(signal.SIGKILL, *clock)
    wait_until(lambda: len({*site.processes("celery")} - {*clock}) == len(clock), "the restarts")
    site.wait_for_a_sweep()


def test_beat_and_the_workers_are_restarted_when_they_hang_on_redis(celery_site, redis):
    site = celery_site.start()
    site.wait_for_a_sweep()
    clock = site.processes("celery")

    # It takes connections and answers none, so nothing crashes.
    send(signal.SIGSTOP, redis.process.pid)
    try:
        wait_until(lambda: {*site.processes("celery")}.isdisjoint(clock), "the restarts")
    finally:
        send(signal.SIGCONT, redis.process.pid)
    assert "has gone quiet" in site.log
    site.wait_for_a_sweep()


def test_serve_exits_with_an_error_when_a_job_dies(site):
    site.program = (sys.executable, "-c", WITH_A_BROKEN_JOB)
    site.launch()

    assert wait_until(site.process.poll, "serve to exit") == 1
    assert "The notices job has died" in site.log.splitlines()[-1]
    assert not site.answers()
