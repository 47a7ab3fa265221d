from pathlib import Path

import pytest

from tests.league.runtime.site import Site


@pytest.fixture
def site(tmp_path):
    """On SQLite, and not yet started."""
    if not Path("/proc/self").exists():
        pytest.skip("needs /proc")
    with Site(tmp_path) as site:
        yield site


@pytest.fixture
def celery_site(postgres, redis, site):
    site.settings |= {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url()}
    return site


@pytest.fixture(params=["sqlite", "celery"])
def either_site(request):
    return request.getfixturevalue({"sqlite": "site", "celery": "celery_site"}[request.param])
