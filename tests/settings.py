"""The league's settings, kept away from any real league on this machine.

TEST_DATABASE_URL chooses the database; `python -m tests.services COMMAND` sets it to PostgreSQL.
"""

import atexit
import os
import shutil
import tempfile

for name in ("REDIS_URL", "EMAIL_URL", "SITE_URL", "HEALTH_URL", "DEBUG", "SECRET_KEY"):
    os.environ.pop(name, None)
for name in ("DISCORD", "GOOGLE"):
    os.environ[f"{name}_CLIENT_ID"] = os.environ[f"{name}_CLIENT_SECRET"] = ""
os.environ["DATABASE_URL"] = os.environ.get("TEST_DATABASE_URL", "")
os.environ["BLUFFHOUSE_DATA"] = tempfile.mkdtemp(prefix="bluffhouse-tests-")
atexit.register(shutil.rmtree, os.environ["BLUFFHOUSE_DATA"], ignore_errors=True)

from league.settings import *  # noqa: E402, F403
from league.settings import DATA_FOLDER, DATABASES  # noqa: E402

if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, as in a real league: in memory, SQLite locks in another way.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_FOLDER / "test.sqlite3")}
# The live server's threads come and go, and each would leave a connection open.
DATABASES["default"]["CONN_MAX_AGE"] = 0
OUTAGE_SECONDS = 0
IDENTITY_SECONDS = 3600  # Or a count of queries would depend on the real clock.
FRONT_PAGE_SECONDS = 0
API_REQUESTS_PER_MINUTE = 100_000
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Or each test's client would begin by reading the size of every static file.
WHITENOISE_AUTOREFRESH = True
