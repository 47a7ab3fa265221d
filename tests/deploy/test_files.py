import re
from ipaddress import ip_network

import pytest
import yaml

from tests.deploy.files import COMPOSE, DEPLOY, commands, directive, environment

UNITS = sorted(path.name for path in (DEPLOY / "systemd").glob("*.*") if path.is_file())


def without_places(command):
    return re.sub(r"/\S*/| --(host|port|bind) \S+", "", command)


@pytest.mark.parametrize(
    ("service", "unit"),
    [
        ("migrate", "migrate"),
        ("web-1", "web@8001"),
        ("web-2", "web@8002"),
        ("worker", "worker@1"),
        ("beat", "beat"),
        ("redis", "redis"),
        ("proxy", "proxy"),
    ],
)
def test_compose_and_systemd_run_the_same_commands(service, unit):
    command = COMPOSE[service]["command"].replace("$$", "$")
    assert [without_places(command)] == [*map(without_places, commands(unit))]


def test_the_target_pulls_in_every_unit_and_no_other():
    wanted, found = ["bluffhouse.target"], set()
    for unit in wanted:
        found.add(file := re.sub(r"@\w+", "@", unit))
        wanted += re.findall(r"bluffhouse\S+", " ".join(directive(file, "Wants")))
    assert found == {*UNITS} - {"bluffhouse.env"}


def test_the_proxy_knows_every_web_server():
    wanted = " ".join(directive("bluffhouse.target", "Wants"))
    ports = re.findall(r"web@(\d+)", wanted)
    assert environment()["WEB_SERVERS"].split() == [f"127.0.0.1:{port}" for port in ports]
    containers = [f"{name}:8000" for name in COMPOSE if name.startswith("web")]
    assert COMPOSE["proxy"]["environment"]["WEB_SERVERS"].split() == containers


def test_compose_opens_no_port_but_the_proxys():
    assert [name for name, service in COMPOSE.items() if "ports" in service] == ["proxy"]


def test_composes_network_has_ipv6_so_that_visitors_keep_their_addresses():
    [(name, network)] = yaml.safe_load((DEPLOY / "compose.yaml").read_text())["networks"].items()
    assert (name, network["enable_ipv6"]) == ("default", True)
    assert ip_network(network["ipam"]["config"][0]["subnet"]).subnet_of(ip_network("fd00::/8"))
