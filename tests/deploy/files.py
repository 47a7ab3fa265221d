"""What the files in deploy/ say."""

import shlex

import yaml

from tests import CHECKOUT

DEPLOY = CHECKOUT / "deploy"
COMPOSE = yaml.safe_load((DEPLOY / "compose.yaml").read_text())["services"]


def lines_of(file):
    lines = (DEPLOY / "systemd" / file).read_text().splitlines()
    return [line.split("=", 1) for line in lines if "=" in line and not line.startswith("#")]


def directive(unit, name):
    """Every value that a unit gives it."""
    return [value for key, value in lines_of(unit) if key == name]


def commands(unit):
    """What systemd runs for an instance such as "web@8001", in order."""
    name, at, instance = unit.partition("@")
    file = f"bluffhouse-{name}{at}.service"
    found = directive(file, "ExecStartPre") + directive(file, "ExecStart")
    return [command.replace("%i", instance).replace("$$", "$") for command in found]


def environment(*units):
    settings = {name: shlex.split(value)[0] for name, value in lines_of("bluffhouse.env")}
    for unit in units:
        for line in directive(f"bluffhouse-{unit}.service", "Environment"):
            settings.update(pair.split("=", 1) for pair in shlex.split(line))
    return settings
