import pytest

from tests.league.runtime.site import Site

pytestmark = pytest.mark.own_stack


def test_web_servers_on_one_redis_share_a_callers_allowance(celery_site):
    one = celery_site
    one.settings |= {"API_REQUESTS_PER_MINUTE": "1", "ALLAUTH_TRUSTED_PROXY_COUNT": "1"}
    with Site(one.folder / "other", **one.settings | {"BLUFFHOUSE_DATA": str(one.data)}) as other:
        one.start()
        other.start("--only", "web")
        # Two callers, since a new minute may begin between the requests of one.
        seen = set()
        for caller in ("192.0.2.1", "192.0.2.2"):
            headers = {"X-Forwarded-For": caller}
            first, second = (site.get("/api/v1/games", headers=headers) for site in (one, other))
            seen.add((first.status_code, second.status_code))
    assert (200, 429) in seen
