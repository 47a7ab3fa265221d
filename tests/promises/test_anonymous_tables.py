"""Two leagues that differ only in who sits where at an anonymous table look the same."""

from functools import partial

import pytest

from games.tables import locks, sitters
from games.talk import posts
from league.standings import careers
from tests.promises.masquerade import CASTS, VIEWERS, Masquerade, in_play, voided, waiting
from tests.promises.routes import AT_A_TABLE, EVERY_ROUTE, LISTS, get, post
from tests.promises.twins import Leak, Watcher

pytestmark = pytest.mark.django_db

# What can be asked about one member. Each is asked about three: one who moves to another seat,
# one who plays in the first league alone, and one who plays in the second alone.
ABOUT_A_MEMBER = {
    "player": [get()],
    "ledger": [get()],
    "desk-member": [get(), post({"action": "suspend", "reason": "-"}), post({"action": "recover"})],
    "desk-tables": [get({"show": "<shelf>", "find": "<other_name>"})],
    "desk-table": [
        post({"action": "name", "name-member": "<other_name>", "name-reason": "-"}),
        post(
            {
                "action": "replace",
                "replace-leaver": "<alias>",
                "replace-substitute": "<other_name>",
                "replace-reason": "-",
            }
        ),
        post(
            {"action": "bot", "bot-leaver": "<other_name>", "bot-level": "weak", "bot-reason": "-"}
        ),
    ],
    "desk-night": [post({"do": "withdraw", "name": "<other_name>"})],
    "report-member": [post({"text": "They cheat."})],
    "talk": [post({"talk": "@<other_name>"})],
    **{name: AT_A_TABLE[name] for name in ("reserve", "remove", "api:reserve", "api:remove")},
}


def watch(scene, kind, caplog, client):
    show = Masquerade(scene, kind)
    watcher = Watcher(show, kind, caplog, client)
    return (
        show,
        watcher,
        partial(watcher.compare, change=partial(show.stage, 1), otherwise=partial(show.stage, 0)),
    )


def ask_about_members(show, watcher):
    alias = watcher.sight.players[0].name
    return [
        request
        for member in map(show.members.get, ("Ada", "Dev", "Gus"))
        for request in watcher.requests(
            ABOUT_A_MEMBER,
            by=["token"],
            number=member.gambler_number,
            other_name=member.username,
            alias=alias,
        )
    ]


@pytest.mark.parametrize("kind", VIEWERS)
@pytest.mark.slow
def test_no_route_tells_who_plays(caplog, client, kind):
    show, watcher, compare = watch(in_play, kind, caplog, client)
    requests = watcher.requests(EVERY_ROUTE, by=["token"]) + ask_about_members(show, watcher)
    got = compare(
        requests + watcher.scripted({name: AT_A_TABLE[name] for name in ("table", "talk")})
    )
    page = got[f"GET {show.table.url} {{}} by cookie"]
    assert page.startswith("200")
    assert all(player.name in page for player in watcher.sight.players)
    assert not {player.name for player in watcher.sight.players} & {*CASTS[0]}


@pytest.mark.parametrize(
    ("scene", "kind"),
    [
        (waiting, "visitor"),
        (waiting, "member"),
        (waiting, "opener"),
        (waiting, "player"),
        (waiting, "watching dealer"),
        (voided, "player"),
        (voided, "watching dealer"),
    ],
)
@pytest.mark.slow
def test_nor_before_the_deal_nor_after_a_game_that_was_cut_short(caplog, client, scene, kind):
    show, watcher, compare = watch(scene, kind, caplog, client)
    routes = (
        AT_A_TABLE | LISTS | {name: EVERY_ROUTE[name] for name in ("desk-log", "download-account")}
    )
    compare(watcher.requests(routes, by=["token"]) + ask_about_members(show, watcher))


@pytest.mark.slow
class TestAPlantedLeakIsSeen:
    @pytest.fixture
    def look(self, caplog, client):
        def look(*routes):
            show, watcher, compare = watch(in_play, "member", caplog, client)
            dev = show.members["Dev"].gambler_number
            compare(watcher.requests({name: EVERY_ROUTE[name] for name in routes}, number=dev))

        return look

    def test_in_a_regions_version(self, look, monkeypatch):
        monkeypatch.setattr(sitters.Sitter, "bare_name", property(lambda each: str(each.account)))
        with pytest.raises(Leak, match="GET /tables/"):
            look("table")

    def test_in_the_log(self, look, monkeypatch):
        monkeypatch.setattr(locks, "disguise", lambda sentence, *_: sentence)
        with pytest.raises(Leak, match=r"mail and log|events"):
            look("api:list_events")

    def test_in_a_notice(self, look, monkeypatch):
        monkeypatch.setattr(posts, "_find_alias", lambda _sight: 0)
        with pytest.raises(Leak, match=r"mail|notices"):
            look("notices")

    def test_on_a_members_page(self, look, monkeypatch):
        run_sql = careers.run_sql
        monkeypatch.setattr(
            careers,
            "run_sql",
            lambda sql, *more: run_sql(sql.replace("t.anonymous", "false"), *more),
        )
        with pytest.raises(Leak, match="GET /players/"):
            look("player")
