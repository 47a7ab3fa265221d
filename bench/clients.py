"""What a client asks again and again in a part, and what it takes for a right answer."""

from collections import Counter
from contextlib import ExitStack, closing
from itertools import cycle

from bench import player
from bench.load import Ask
from bench.page import Page
from bench.terms import Fault, Member
from bench.wire import Wire, request

SIGNED_IN = 'id="bell"'


def read_pages(port: int, member: Member, part: str, opened: ExitStack) -> Ask:
    wire = opened.enter_context(closing(Wire(port)))
    headers = {"Cookie": member.cookie, "Accept-Encoding": "gzip"}
    # Each page's address, and what it has only if it shows the league's data to this member.
    marks = {
        "table": {f"/tables/{table}/": [f"/tables/{table}/move/"] for table in member.tables},
        "home": {"/": [f"/tables/{member.tables[0]}/", SIGNED_IN]},
        "standings": {"/standings/": ["/ledger/", SIGNED_IN]},
        "lobby": {"/tables/": [" seated", SIGNED_IN]},
        "player": {member.page: [f"/tables/{member.tables[0]}/", SIGNED_IN]},
    }[part]
    pages = cycle(marks.items())

    async def ask() -> None:
        path, wanted = next(pages)
        page = await wire.send(request(path, headers))
        for mark in (*wanted, "</html>"):
            if mark.encode() not in page:
                raise Fault(f"The page {path} lacks “{mark}”.")

    return ask


async def tap_calls(port: int, member: Member, accepted: Counter[str], opened: ExitStack) -> Ask:
    """The member calls each claim true, then each a lie, so the game never runs out."""
    page = opened.enter_context(closing(Page(port, member.tables[0], member.cookie, accepted)))
    await page.load()
    if not (ballot := page.find_form(player.BALLOT)):
        raise Fault(f"The page {page.path} has no calls to make.")
    polls = cycle(player.list_polls(ballot))

    async def ask() -> None:
        nonlocal ballot
        assert ballot
        verdict = "lie" if ballot.fields[poll := next(polls)] == "truth" else "truth"
        call = player.make_call(ballot, poll, verdict)
        await page.tap(call.form, call.fields)
        ballot = page.find_form(player.BALLOT)
        if not ballot or ballot.fields[poll] != verdict:
            raise Fault(f"The answer to a tap at {page.path} does not show the call.")

    return ask
