"""A yardstick's server."""

import os
import signal
import socket
import subprocess
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress

from bench.terms import Fault
from tests import CHECKOUT
from tests.services import wait_until


@contextmanager
def serving(command: Sequence[str], environment: Mapping[str, str], port: int) -> Iterator[int]:
    """Gives the process's id, once it listens."""
    with subprocess.Popen(command, cwd=CHECKOUT, env=environment, start_new_session=True) as server:

        def listens() -> bool:
            if server.poll() is not None:
                raise Fault(f"{' '.join(command)} ended with status {server.returncode}.")
            with socket.socket() as probe:
                return probe.connect_ex(("127.0.0.1", port)) == 0

        try:
            wait_until(listens, "a yardstick to listen")
            yield server.pid
        finally:
            with suppress(ProcessLookupError):
                os.killpg(server.pid, signal.SIGKILL)
