from concurrent.futures import ThreadPoolExecutor

import pytest
import schemathesis
from playwright.sync_api import sync_playwright

from tests.league.api.calling import ROOT, answer
from tests.services import TIMEOUT, needs, program


@pytest.mark.slow
def test_the_document_is_valid_openapi(visitor):
    schemathesis.openapi.from_dict(answer(visitor.get("/openapi.json"))).validate()


def test_a_move_is_documented_with_each_games_schema_and_every_refusal(visitor):
    document = answer(visitor.get("/openapi.json"))
    responses = document["paths"][f"{ROOT}/tables/{{table_id}}/moves"]["post"]["responses"]
    assert [*map(int, responses)] == [200, 401, 403, 404, 409, 413, 422, 429, 503]
    assert {"double-bluff.Claim", "liars-clue.Ask"} <= {*document["components"]["schemas"]}


def try_opening_a_table(site, session):
    """What the page showed as the answer, what it complained of, and what it fetched."""
    complaints, fetched = [], []
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=program("chromium")).new_page()
        page.set_default_timeout(TIMEOUT * 1000)
        page.context.add_cookies([{"name": "sessionid", "value": session, "url": site}])
        page.on("console", lambda said: said.type == "error" and complaints.append(said.text))
        page.on("pageerror", complaints.append)
        page.on("request", lambda request: fetched.append(request.url))
        page.goto(f"{site}{ROOT}/docs")
        page.get_by_text("Make a move").click()
        page.locator("#operations-Play-move .responses-table").wait_for()
        page.get_by_text("Open a table", exact=True).click()
        route = page.locator("#operations-Tables-open_table")
        route.get_by_role("button", name="Try it out").click()
        route.get_by_role("button", name="Execute").click()
        status = route.locator(".live-responses-table tbody .response-col_status").inner_text()
    return status, complaints, fetched


@needs("chromium")
@pytest.mark.real_time
def test_the_page_runs_under_the_sites_policy_from_the_sites_own_files(live_url, cast, client):
    client.force_login(cast[0])
    policy = "Content-Security-Policy"
    assert client.get(f"{ROOT}/docs")[policy] == client.get(f"{ROOT}/games")[policy]
    # In a thread of its own, since Django refuses to query beside Playwright's event loop.
    with ThreadPoolExecutor() as thread:
        visit = thread.submit(try_opening_a_table, live_url, client.session.session_key)
    status, complaints, fetched = visit.result()
    assert (status, complaints) == ("201", [])
    assert [url for url in fetched if not url.startswith((live_url, "blob:"))] == []
