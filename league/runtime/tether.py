"""A child's end of the socket that ties it to `serve`.

`python -m league.runtime.tether MODULE ARGUMENTS...` runs a module that cannot outlive `serve`.
Otherwise a killed `serve` leaves its web server holding the port, and cannot start again.
"""

import os
import runpy
import signal
import sys
import threading
from contextlib import suppress

FD_VARIABLE = "BLUFFHOUSE_TETHER"


def is_child_of_serve() -> bool:
    return FD_VARIABLE in os.environ


def reset_watchdog(seconds: float) -> None:
    """`serve` restarts this process unless it calls again within `seconds`."""
    if is_child_of_serve():
        with suppress(ConnectionError):
            os.write(int(os.environ[FD_VARIABLE]), f"{seconds}\n".encode())


def _start_watching() -> None:
    threading.Thread(target=_exit_with_serve, daemon=True).start()


def _exit_with_serve() -> None:
    # `serve` never writes, so the read returns only when it has ended.
    with suppress(ConnectionError):
        os.read(int(os.environ[FD_VARIABLE]), 1)
    os.killpg(0, signal.SIGKILL)


if __name__ == "__main__":
    _start_watching()
    os.register_at_fork(after_in_child=_start_watching)  # Granian's workers may outlive Granian.
    del sys.argv[0]
    runpy.run_module(sys.argv[0], run_name="__main__", alter_sys=True)
