"""The example game, installed by pip where only this test's processes can see it."""

import json
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from tests import CHECKOUT
from tests.league.views.browsing import page
from tests.services import TIMEOUT, wait_until

pytestmark = pytest.mark.own_stack

OFFLINE = ("--isolated", "--no-index", "--no-build-isolation", "--no-cache-dir")
MEMBERS = """
from django.core.management import call_command
from django.test import Client
from accounts.models import User

client = Client()
client.force_login(User.objects.create_user("ada", "ada@example.org"))
print(client.session.session_key)
call_command("token", User.objects.create_user("ben", "ben@example.org").username)
"""
# After the first round Ada takes four more prizes, and any five of the seven outweigh the rest.
BIDS = ["32", "43", "54", "65", "26", "A7"]


@pytest.fixture
def players(site, tmp_path):
    """Ada's browser and Ben's program."""
    target = tmp_path / "plugins"
    pip = [sys.executable, "-m", "pip", "install", *OFFLINE, "--disable-pip-version-check"]
    subprocess.run([*pip, f"--target={target}", CHECKOUT / "examples/goofspiel"], check=True)
    site.settings |= {"PYTHONPATH": str(target), "OUTAGE_SECONDS": "0"}
    session, token = site.start().shell(MEMBERS).split()
    with (
        site.client(cookies={"sessionid": session}, follow_redirects=True) as ada,
        site.client(headers={"Authorization": f"Bearer {token}"}) as ben,
    ):
        yield ada, ben


def api(client, path, **body):
    answer = client.request("POST" if body else "GET", f"/api/v1{path}", json=body or None)
    assert answer.is_success, answer.text
    return answer.json()


def submit(client, path, form_id, fields):
    form = page(client.get(path)).one("form", id=form_id)
    return page(client.post(form["action"], data=form.fields | fields))


def bid_and_be_ready(client, path, rank):
    table = api(client, path)
    key, suit = table["phase"]["key"], "SH"[table["you"]]
    api(client, f"{path}/moves", phase=key, move={"type": "bid", "card": rank + suit})
    api(client, f"{path}/ready", phase=key, ready=True)


def test_it_gets_all_that_a_built_in_game_has(site, players):
    ada, ben = players
    assert page(ada.get("/tables/")).all("a", href="/tables/new/goofspiel/")
    assert "goofspiel" in [game["slug"] for game in api(ben, "/games")["items"]]
    terms = {"game": "goofspiel", "seats": 2, "pace": "brisk", "options": {"rounds": 7}}
    practice = api(ben, "/tables", **terms, ranked=False, bots=1)
    bid_and_be_ready(ben, f"/tables/{practice['id']}", "A")

    form = page(ada.get("/tables/new/goofspiel/")).one("main").one("form")
    chosen = {"seats": "2", "pace": "brisk", "option_rounds": "7"}
    url = ada.post("/tables/new/goofspiel/", data=form.fields | chosen).url.path
    path, table_id = url.rstrip("/"), url.split("/")[2]
    seat = 1 - ben.post(f"/api/v1{path}/join").json()["you"]
    suit = "SH"[seat]

    shown = submit(ada, url, "move-bid", {"bid-card": f"7{suit}"})
    assert shown.one(id="yours").one(role="img")["aria-label"].startswith("7 of")
    assert api(ben, path)["view"]["your_bid"] is None
    with closing(sqlite3.connect(site.data / "bluffhouse.sqlite3", timeout=TIMEOUT)) as db, db:
        db.execute("UPDATE tables_table SET deadline = running_since WHERE id = ?", [table_id])
    missed = f"SELECT seat FROM tables_occupancy WHERE missed AND table_id = '{table_id}'"
    assert wait_until(lambda: site.rows(missed), "the deadline to act") == [(1 - seat,)]
    assert "ada wins" in page(ada.get("/notices/")).one("main").text

    for hers, his in BIDS:
        submit(ada, url, "move-bid", {"bid-card": hers + suit})
        submit(ada, url, "ready", {"ready": "yes"})
        bid_and_be_ready(ben, path, his)
    assert api(ben, path)["result"]["winners"] == [seat]
    leader = api(ben, "/standings")["items"][0]
    assert (leader["player"], leader["chips"]) == ("ada", 5)
    assert "ben wins" in page(ada.get(f"{url}replay/?step=7")).one(id="story").text

    (site.folder / "record.json").write_text(json.dumps(api(ben, f"{path}/record")))
    verified = site.run("verify", "record.json")
    assert verified.returncode == 0, verified.stderr
    arena = site.run("arena", "goofspiel", "--games=4")
    assert (arena.returncode, "%" in arena.stdout) == (0, True), arena.stderr

    bots_bids = f"""SELECT 1 FROM tables_input WHERE table_id = '{practice["id"]}'
        AND phase = 'round-1' AND seat = {1 - practice["you"]}"""
    wait_until(lambda: site.rows(bots_bids), "the bot to bid")
    assert "Traceback" not in site.log
