"""What the drill does to a site. Each fault returns once whoever must restart the victim has."""

import signal
from functools import partial

from tests.services import send, wait_until


def of(site, postgres=None, redis=None):
    faults = {
        "serve killed": partial(_kill_serve, site),
        "web server killed": partial(_kill_child, site, "granian"),
    }
    if postgres and redis:
        faults |= {
            "beat killed": partial(_kill_child, site, "beat"),
            "sweep worker killed": partial(_kill_child, site, "--queues=sweep"),
            "notices worker killed": partial(_kill_child, site, "--queues=notices"),
            "PostgreSQL killed": partial(_kill_service, postgres),
            "Redis killed": partial(_kill_service, redis),
            "Redis emptied": redis.empty,
        }
    return faults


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
