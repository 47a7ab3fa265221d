"""One player at one match, speaking Socket.IO over a WebSocket as boardgame.io's client does."""

import json
from dataclasses import dataclass
from typing import Any, Self

from aiohttp import ClientSession, ClientWebSocketResponse

from bench.terms import Fault

PLAYER = "0"
PING, PONG, CONNECT, EVENT = "2", "3", "40/count,", "42/count,"


@dataclass
class Match:
    socket: ClientWebSocketResponse
    id: str
    credentials: str
    moves: int = 0

    @classmethod
    async def join(cls, session: ClientSession) -> Self:
        made = await session.post("/games/count/create", json={"numPlayers": 2})
        match_id = (await made.json())["matchID"]
        seat = {"playerID": PLAYER, "playerName": "Ada"}
        joined = await session.post(f"/games/count/{match_id}/join", json=seat)
        credentials = (await joined.json())["playerCredentials"]
        socket = await session.ws_connect("/socket.io/?EIO=4&transport=websocket")
        await socket.receive_str()  # The greeting.
        await socket.send_str(CONNECT)
        await socket.receive_str()
        match = cls(socket, match_id, credentials)
        await match._call("sync", match_id, PLAYER, credentials, 2)
        await match._hear("matchData")  # From here on, it is sent the match's updates.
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
        return await self._hear(event)

    async def _hear(self, event: str) -> Any:
        while (packet := await self.socket.receive_str()) == PING:
            await self.socket.send_str(PONG)
        heard, *arguments = json.loads(packet.removeprefix(EVENT))
        if heard != event:
            raise Fault(f"boardgame.io sent “{heard}” in place of “{event}”.")
        return arguments
