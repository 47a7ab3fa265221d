"""What runs on the timer. Each job has a thread or a queue of its own, so none delays another."""

from collections.abc import Callable

from games.clock.sweep import sweep
from games.notices.delivery import send_notices

JOBS: dict[str, Callable[[], None]] = {"sweep": sweep, "notices": send_notices}
