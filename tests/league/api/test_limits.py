import json

import pytest
import redis

from games.engine.events import announce
from games.engine.phrases import phrase
from games.tables.locks import lock_table
from tests.dealing import DOUBLE_BLUFF, open_table
from tests.league.api.calling import ROOT, Caller, answer, nothing_changes, refusal
from tests.services import Redis, needs

TERMS = {"game": DOUBLE_BLUFF, "seats": 3}


def test_a_body_may_be_128_kb_and_no_more(ada):
    body = json.dumps(TERMS).encode().ljust(128 * 1024)
    answer(ada.post("/tables", body), 201)
    assert "128 KB" in refusal(ada.post("/tables", body + b" "), 413)


@pytest.mark.parametrize(
    ("depth", "said"), [(32, "extra: Extra"), (33, "at most 32 deep"), (50_000, "recursion limit")]
)
def test_a_body_may_be_nested_32_deep_and_no_more(ada, depth, said):
    lists = b"[" * (depth - 1) + b"]" * (depth - 1)
    assert said in refusal(ada.post("/tables", b'{"extra": %b}' % lists), 422)


def test_a_member_has_one_allowance_a_minute_for_all_their_tokens(cast, ada, ben, settings, clock):
    settings.API_REQUESTS_PER_MINUTE = 2
    clock.shift(45)
    answer(ada.get("/games"))
    answer(Caller(cast[0]).get("/games"))
    with nothing_changes():
        response = ada.post("/tables", TERMS)
    assert "2 requests a minute" in refusal(response, 429)
    answer(ben.get("/games"))

    assert response["Retry-After"] == "15"
    clock.shift(14)
    refusal(ada.get("/games"), 429)
    clock.shift(1)
    answer(ada.get("/games"))


@needs("redis-server")
def test_no_request_is_refused_because_redis_is_emptied_or_down(ada, settings):
    with Redis() as server, redis.Redis.from_url(server.url()) as counts:
        on_redis = {"BACKEND": "django.core.cache.backends.redis.RedisCache"}
        settings.CACHES = settings.CACHES | {"rates": on_redis | {"LOCATION": server.url()}}
        settings.API_REQUESTS_PER_MINUTE = 2
        assert [ada.get("/games").status_code for _request in range(3)] == [200, 200, 429]
        (key,) = counts.keys()
        assert counts.ttl(key) > 0
        server.empty()
        answer(ada.get("/games"))
        server.stop()
        assert [ada.get("/games").status_code for _request in range(3)] == [200] * 3


def test_a_cookie_spends_the_same_allowance(cast, ada, client, settings):
    settings.API_REQUESTS_PER_MINUTE = 1
    client.force_login(cast[0])
    answer(client.get(f"{ROOT}/games"))
    refusal(ada.get("/games"), 429)


def test_visitors_and_wrong_tokens_are_counted_by_address(ada, client, settings):
    settings.API_REQUESTS_PER_MINUTE = 2
    answer(client.get(f"{ROOT}/games"))
    refusal(client.get(f"{ROOT}/games", headers={"Authorization": "Bearer bh_wrong"}), 401)
    refusal(client.get(f"{ROOT}/games"), 429)
    answer(client.get(f"{ROOT}/games", REMOTE_ADDR="192.0.2.7"))
    answer(ada.get("/games"))


def test_behind_a_proxy_a_visitor_is_the_address_that_the_proxy_saw(db, client, settings):
    def from_(addresses):
        return client.get(f"{ROOT}/games", headers={"X-Forwarded-For": addresses})

    settings.API_REQUESTS_PER_MINUTE = settings.ALLAUTH_TRUSTED_PROXY_COUNT = 1
    answer(from_("192.0.2.1"))
    answer(from_("192.0.2.2"))
    refusal(from_("192.0.2.3, 192.0.2.1"), 429)


def test_a_member_may_sit_at_20_unfinished_tables(cast, ada):
    opened = [answer(ada.post("/tables", TERMS), 201)["id"] for _table in range(20)]
    bens = open_table(cast[1])
    with nothing_changes():
        assert "20 unfinished" in refusal(ada.post("/tables", TERMS), 409)
        assert "20 unfinished" in refusal(ada.post(f"/tables/{bens.id}/join"), 409)
    answer(ada.post(f"/tables/{opened[0]}/cancel"))
    answer(ada.post(f"/tables/{bens.id}/join"))


@pytest.mark.parametrize("query", [{}, {"limit": 101}, {"limit": 10**30}])
def test_a_page_holds_at_most_100(waiting, visitor, query):
    with lock_table(waiting.id) as locked:
        locked.log(*[announce("bell", phrase("A bell rings."))] * 101)
    page = answer(visitor.get(f"/tables/{waiting.id}/events", **query))
    assert (len(page["items"]), page["count"]) == (100, 101)


def test_every_list_refuses_a_senseless_page(waiting, visitor):
    wrong = {"limit": (0, -1, "all", ""), "offset": (-1, 1_000_001, 10**30, 0.5)}
    for path in ("/games", "/tables", "/standings", f"/tables/{waiting.id}/events"):
        assert answer(visitor.get(path, offset=1_000_000))["items"] == []
        for name, values in wrong.items():
            for value in values:
                assert f"{name}:" in refusal(visitor.get(path, **{name: value}), 422)
