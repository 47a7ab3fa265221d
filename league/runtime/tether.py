"""A child's end of the socket that ties it to `serve`.

`python -m league.runtime.tether MODULE ARGUMENTS...` runs a module that cannot outlive `serve`.
"""

import os
import runpy
import signal
import sys
import threading
from contextlib import suppress

DESCRIPTOR = "BLUFFHOUSE_TETHER"


def is_held() -> bool:
    """Whether `serve` started this process."""
    return DESCRIPTOR in os.environ


def promise(seconds: float) -> None:
    """Asks to be restarted unless there is another promise within so many seconds."""
    if is_held():
        with suppress(ConnectionError):
            os.write(int(os.environ[DESCRIPTOR]), f"{seconds}\n".encode())


def _hold() -> None:
    threading.Thread(target=_die_with_serve, daemon=True).start()


def _die_with_serve() -> None:
    # Nothing is ever sent this way. The read ends when `serve` does, however it was killed.
    with suppress(ConnectionError):
        os.read(int(os.environ[DESCRIPTOR]), 1)
    os.killpg(0, signal.SIGKILL)


if __name__ == "__main__":
    _hold()
    os.register_at_fork(after_in_child=_hold)
    del sys.argv[0]
    runpy.run_module(sys.argv[0], run_name="__main__", alter_sys=True)
