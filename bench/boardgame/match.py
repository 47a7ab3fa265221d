"""One player at one match, speaking Socket.IO over a WebSocket as boardgame.io's client does."""

import json
from dataclasses import dataclass
from typing import Any, Self

from aiohttp import ClientSession, ClientWebSocketResponse

from bench.terms import PAGES_AT_A_TABLE, Fault

PLAYER = "0"
PING, PONG, CONNECT, EVENT = "2", "3", "40/count,", "42/count,"


@dataclass
class Match:
    socket: ClientWebSocketResponse
    id: str
    credentials: str
    moves: int = 0

    @classmethod
    async def join(cls, session: ClientSession, match_id: str = "", number: int = 0) -> Self:
        """Without an id, it makes the match. Only the first seat can move."""
        if not match_id:
            made = await session.post("/games/count/create", json={"numPlayers": PAGES_AT_A_TABLE})
            match_id = (await made.json())["matchID"]
        seat = {"playerID": str(number), "playerName": "Ada"}
        joined = await session.post(f"/games/count/{match_id}/join", json=seat)
        credentials = (await joined.json())["playerCredentials"]
        socket = await session.ws_connect("/socket.io/?EIO=4&transport=websocket")
        await socket.receive_str()  # The greeting.
        await socket.send_str(CONNECT)
        await socket.receive_str()
        match = cls(socket, match_id, credentials)
        await match._call("sync", match_id, str(number), credentials, PAGES_AT_A_TABLE)
        await match.hear("matchData")  # From here on, it is sent the match's updates.
        return match

    async def move(self) -> None:
        payload = {"type": "add", "args": [], "playerID": PLAYER, "credentials": self.credentials}
        action = {"type": "MAKE_MOVE", "payload": payload}
        _match, state, _log = await self._call("update", action, self.moves, self.id, PLAYER)
        self.moves += 1
        if state["G"]["count"] != self.moves:
            raise Fault(f"After {self.moves} moves, boardgame.io counts {state['G']['count']}.")

    async def _call(self, event: str, *arguments: object) -> Any:
        await self.socket.send_str(EVENT + json.dumps([event, *arguments]))
        return await self.hear(event)

    async def hear(self, event: str) -> Any:
        while (packet := await self.socket.receive_str()) == PING:
            await self.socket.send_str(PONG)
        heard, *arguments = json.loads(packet.removeprefix(EVENT))
        if heard == "matchData" != event:  # Someone has joined.
            return await self.hear(event)
        if heard != event:
            raise Fault(f"boardgame.io sent “{heard}” in place of “{event}”.")
        return arguments
