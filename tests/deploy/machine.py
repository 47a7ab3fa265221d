"""Runs the commands of deploy/ as plain processes. Only paths and ports are changed."""

import os
import re
import shlex
import shutil
import signal
import ssl
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import httpx
import psycopg

from tests.deploy import files
from tests.league.runtime.site import INHERITED
from tests.services import TIMEOUT, Postgres, descendants, free_port, program, send, wait_until


class Machine:
    def __init__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="bluffhouse-deploy-"))
        self.folder.chmod(0o755)
        self.processes = {}
        self.url = f"https://localhost:{free_port()}"
        self.here = self._paths_and_ports()
        theirs = files.environment("postgres", "proxy")
        self.environment = (
            {name: os.environ[name] for name in INHERITED if name in os.environ}
            | {name: self._moved(value) for name, value in theirs.items()}
            | {"LISTEN_ON": "127.0.0.1", "HTTP_PORT": str(free_port())}
            | {"HEALTH_PORT": self.here["8080"]}
        )

    def _paths_and_ports(self):
        cluster = self.folder / "postgres"
        cluster.mkdir(mode=0o700)
        if Postgres.user:
            shutil.chown(cluster, Postgres.user)
        second_web_port = str(free_port())
        return {
            "https://cards.example.org": self.url,
            "/opt/bluffhouse/bin/": f"{Path(sys.executable).parent}/",
            "/usr/lib/postgresql/15/bin/": f"{Path(program('postgres')).parent}/",
            "/usr/bin/": "",
            "/etc/bluffhouse/": f"{files.DEPLOY}/",
            "/var/lib/bluffhouse-postgres": str(cluster / "data"),
            "/run/bluffhouse-postgres": str(cluster),
            "/var/lib/": f"{self.folder}/",
            "0.0.0.0": "127.0.0.1",
            **{port: str(free_port()) for port in ("6380", "8001", "8080")},
            # The second web server is Compose's.
            **dict.fromkeys(("8000", "8002"), second_web_port),
        }

    def _moved(self, text):
        return re.sub("|".join(map(re.escape, self.here)), lambda found: self.here[found[0]], text)

    def __enter__(self):
        return self

    def __exit__(self, kind, *_error):
        for name in reversed([*self.processes]):
            if kind:
                print(f"--- {name}\n{self.log(name)[-3000:]}")
            if name == "postgres":  # A kill would leave its shared memory behind.
                self.stop(name, signal.SIGINT)
            else:
                self.kill(name)
        shutil.rmtree(self.folder, ignore_errors=True)

    def launch(self, name, command):
        with (self.folder / f"{name}.log").open("a") as log:
            self.processes[name] = subprocess.Popen(
                shlex.split(self._moved(command)),
                cwd=self.folder,
                env=self.environment,
                user=Postgres.user if name == "postgres" else None,
                stdout=log,
                stderr=log,
            )

    def run(self, name, command):
        self.launch(name, command)
        assert self.processes[name].wait(TIMEOUT) == 0

    def start_unit(self, unit):
        *before, command = files.commands(unit)
        for preparation in before:
            self.run(unit, preparation)
        self.launch(unit, command)

    def start_container(self, service):
        self.launch(service, "/opt/bluffhouse/bin/" + files.COMPOSE[service]["command"])

    def stop(self, name, how=signal.SIGTERM):
        self.processes[name].send_signal(how)
        return self.processes[name].wait(TIMEOUT)

    def kill(self, name):
        if self.processes[name].poll() is None:
            send(signal.SIGSTOP, self.processes[name].pid)
            send(signal.SIGKILL, *descendants(self.processes[name].pid))
            self.stop(name, signal.SIGKILL)

    def log(self, name):
        return (self.folder / f"{name}.log").read_text()

    def wait_for_line(self, name, text):
        def is_said():
            assert self.processes[name].poll() is None
            return text in self.log(name)

        wait_until(is_said, f"{name} to say “{text}”")

    def sql(self, query):
        socket_folder = self.here["/run/bluffhouse-postgres"]
        with psycopg.connect(
            host=socket_folder, user="bluffhouse", dbname="postgres"
        ) as connection:
            cursor = connection.execute(query)
            return cursor.fetchall() if cursor.description else []

    def client(self):
        """It trusts the proxy's own authority alone, and comes once there is a certificate."""
        root = self.folder / "bluffhouse-proxy/caddy/pki/authorities/local/root.crt"

        def connected():
            with suppress(OSError, httpx.TransportError):
                trust = ssl.create_default_context(cafile=root)
                httpx.get(f"{self.url}/health/", verify=trust, trust_env=False, timeout=TIMEOUT)
                return trust

        trust = wait_until(connected, "the proxy's certificate")
        return httpx.Client(base_url=self.url, verify=trust, trust_env=False, timeout=TIMEOUT)
