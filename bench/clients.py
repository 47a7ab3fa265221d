"""What a client asks in each part, and what it takes for a right answer."""

import html
import json
import re
from collections import Counter
from dataclasses import dataclass
from itertools import cycle
from uuid import uuid4

from bench.load import Ask
from bench.terms import Fault, Player
from bench.wire import Wire, request

POLL = re.compile(r'data-poll="([^"]+)"')
SIGNED_IN = 'id="bell"'


@dataclass(frozen=True)
class Client:
    player: Player
    wire: Wire
    # Moves that the site has acknowledged, by table.
    acknowledged: Counter[str]

    async def asking_for(self, part: str) -> Ask:
        match part:
            case "polls":
                page = await self.wire.send(self._get(f"/tables/{self.player.tables[0]}/"))
                return self._nothing(html.unescape(POLL.findall(page.decode())[0]))
            case "empty":
                return self._nothing("/")
            case "moves":
                return self._moves()
        return self._pages(part)

    def _get(self, path: str) -> bytes:
        return request(path, {"Cookie": self.player.cookie, "Accept-Encoding": "gzip"})

    def _nothing(self, path: str) -> Ask:
        poll = self._get(path)

        async def ask() -> None:
            await self.wire.send(poll, status=204)

        return ask

    def _pages(self, part: str) -> Ask:
        player = self.player
        # Each page's address, and something that it has only if it shows the league's data.
        marks = {
            "table": {f"/tables/{table}/": f"/tables/{table}/move/" for table in player.tables},
            "home": {"/": f"/tables/{player.tables[0]}/"},
            "standings": {"/standings/": "/ledger/"},
            "lobby": {"/tables/": " seated"},
            "player": {player.page: f"/tables/{player.tables[0]}/"},
        }[part]
        pages = cycle(marks.items())

        async def ask() -> None:
            path, mark = next(pages)
            page = await self.wire.send(self._get(path))
            for wanted in (mark, SIGNED_IN, "</html>"):
                if wanted.encode() not in page:
                    raise Fault(f"The page {path} lacks “{wanted}”.")

        return ask

    def _moves(self) -> Ask:
        """The player calls each claim true, then each a lie, so the game never runs out."""
        player, table = self.player, self.player.tables[0]
        calls = cycle((seat, verdict) for verdict in ("truth", "lie") for seat in player.polls)
        headers = {"Authorization": f"Bearer {player.token}", "Content-Type": "application/json"}

        async def ask() -> None:
            seat, verdict = next(calls)
            move = {"type": "vote", "seat": seat, "verdict": verdict}
            body = json.dumps({"phase": player.phase, "move": move})
            once = {"Idempotency-Key": uuid4().hex}
            sent = request(f"/api/v1/tables/{table}/moves", headers | once, body)
            votes = json.loads(await self.wire.send(sent))["view"]["votes"]
            if votes.get(str(seat)) != verdict:
                raise Fault(f"After the move {move}, the calls are {votes}.")
            self.acknowledged[table] += 1

        return ask
