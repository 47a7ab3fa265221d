"""What the drill does to a site. Each fault returns once whoever must restart the victim has."""

import signal
import socket
import time
from contextlib import ExitStack
from functools import partial

from tests.services import frozen, send, wait_until

# Longer than the drill's OUTAGE_SECONDS.
HANG_SECONDS = 5
STALLED_FORM = b"POST %s HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99999\r\n\r\nhalf=a"
STALLS = [
    *(STALLED_FORM % path for path in (b"/accounts/login/", b"/desk/roster/", b"/tables/x/move/")),
    b"GET / HTTP/1.1\r\nHost: local",
    # Answers that nobody reads.
    b"GET /api/v1/openapi.json HTTP/1.1\r\nHost: localhost\r\n\r\n" * 3,
]


def of(site, postgres=None, redis=None):
    faults = {
        "serve killed": partial(_kill_serve, site),
        "web server killed": partial(_kill_child, site, "granian"),
        "web server hung": partial(_hang_child, site, "granian"),
        "clients stalled": partial(_stall_clients, site),
    }
    if postgres and redis:
        faults |= {
            "beat killed": partial(_kill_child, site, "beat"),
            "sweep worker killed": partial(_kill_child, site, "--queues=sweep"),
            "league worker killed": partial(_kill_child, site, "--queues=league"),
            "notices worker killed": partial(_kill_child, site, "--queues=notices"),
            "PostgreSQL killed": partial(_kill_service, postgres),
            "PostgreSQL hung": partial(_hang_service, site, postgres, status=503),
            "Redis killed": partial(_kill_service, redis),
            "Redis hung": partial(_hang_service, site, redis, status=200),
            "Redis emptied": redis.empty,
        }
    return faults


def _stall_clients(site):
    with ExitStack() as stalled:
        for bytes_sent in STALLS * 8:
            line = stalled.enter_context(socket.socket())
            line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
            line.connect(("127.0.0.1", site.port))
            line.sendall(bytes_sent)
        _expect_answers(site, 200)


def _hang_service(site, service, status):
    wait_until(site.answers, "the site to answer")
    with service.hung():
        _expect_answers(site, status)


def _expect_answers(site, status):
    until = time.monotonic() + HANG_SECONDS
    while time.monotonic() < until:
        for path in ("/health/", "/api/v1/standings"):
            assert site.get(path).status_code == status, path
        time.sleep(0.5)


def _hang_child(site, word):
    with frozen(*wait_until(lambda: site.processes(word), f"{word} to be running")):
        time.sleep(HANG_SECONDS)


def _kill_serve(site):
    site.stop(signal.SIGKILL)
    site.start()


def _kill_child(site, word):
    victims = wait_until(lambda: site.processes(word), f"{word} to be running")
    send(signal.SIGKILL, *victims)
    wait_until(lambda: {*site.processes(word)} - {*victims}, f"serve to restart {word}")


def _kill_service(service):
    service.kill()
    service.start()
