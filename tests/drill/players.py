"""Players who keep trying until the site gives them an answer, and remember what it accepted."""

import time
from collections import Counter
from contextlib import closing, suppress
from dataclasses import dataclass, field
from datetime import timedelta
from functools import cache
from itertools import count
from random import Random
from threading import Event

import httpx
from django.db import InterfaceError, OperationalError, connection
from django.utils import timezone

from accounts.models import ApiToken, User
from games.engine.game import Game
from games.engine.registry import get_registry
from games.tables.actions.bots import list_unrested
from games.tables.models import Table
from tests.drill.audit import Acknowledged

TERMS = (
    {"game": "double-bluff", "seats": 3, "bots": 1, "ranked": False},
    {"game": "liars-clue", "seats": 4},
    {"game": "double-bluff", "seats": 3},
    {"game": "double-bluff", "seats": 4},
    {"game": "liars-clue", "seats": 4, "options": {"sealed": True}},
)
ONE_IN_SO_MANY_UNRANKED = 7
ONE_IN_SO_MANY_LEFT_TO_THE_SWEEP = 6
SILENCE = 0.05
# Left to chance, a game of Liar's Clue can last two hundred turns.
TURNS_BEFORE_GUESSING = 10
TIMEOUT = 240


@dataclass
class Diary:
    """One table, as its players saw it."""

    table_id: str = ""
    moves: list[Acknowledged] = field(default_factory=list)
    tally: Counter = field(default_factory=Counter)
    is_finished: bool = False


class CalledOff(Exception):
    """Some other part of the drill has failed."""


def keep_trying(attempt, what, called_off, timeout=TIMEOUT):
    give_up = time.monotonic() + timeout
    while not called_off.is_set():
        if outcome := attempt():
            return outcome
        if time.monotonic() > give_up:
            raise TimeoutError(f"waited {timeout} s for {what}")
        called_off.wait(0.4)
    raise CalledOff


def enrol(club):
    """Four new members' tokens, by name."""
    names = [f"{name} {club}" for name in ("Ada", "Ben", "Cleo", "Dev")]
    members = [User.objects.create_user(n, f"{n.replace(' ', '')}@example.org") for n in names]
    return {member.username: ApiToken.issue(member, "Drill") for member in members}


@cache
def _view_type(slug):
    ruleset = get_registry().newest()[slug]
    return type(Game.deal(ruleset, bytes(32), ruleset.usual_seats, {}).view(0))


@dataclass
class Players:
    client: httpx.Client
    tokens: dict[str, str]
    random: Random
    diary: Diary
    called_off: Event

    def play_table(self, number):
        table = self._deal(number)
        people = [name for name in table["players"] if name in self.tokens]
        for nth in count():
            key = table["phase"]["key"]
            is_for_the_sweep = (number + nth) % ONE_IN_SO_MANY_LEFT_TO_THE_SWEEP == 0
            must_guess = table["game"] == "liars-clue" and nth >= TURNS_BEFORE_GUESSING
            for name in people:
                if self.random.random() >= SILENCE and _is_in(table, key):
                    table = self._guess(name) if must_guess else self._do_what_is_asked(name, key)
            if any(table["bots"]):
                keep_trying(self._have_bots_rested, f"the bots to play {key}", self.called_off)
            for name in people:
                if not is_for_the_sweep and _is_in(table, key):
                    table = self._press_ready(name, key)
            if _is_in(table, key):
                table = self._leave_to_the_sweep(key)
            if table["status"] == "finished":
                self.diary.is_finished = True
                return

    def _deal(self, number):
        ranked = (number + 1) % ONE_IN_SO_MANY_UNRANKED != 0
        terms = {"pace": "brisk", "ranked": ranked} | TERMS[number % len(TERMS)]
        host, *guests = self.random.sample([*self.tokens], terms["seats"] - terms.get("bots", 0))
        # If the answer is lost, a second table is opened, and the first is never dealt.
        self.diary.table_id = self._call(host, "", terms, expected={201}).json()["id"]
        for guest in guests:
            self._call(guest, "/join", {}, expected={200, 409})
        return self._look(host)

    def _do_what_is_asked(self, name, key):
        table = self._look(name)
        while table["todo"] and _is_in(table, key):
            table = self._move(name, table)
        return table

    def _guess(self, name):
        """Out of turn, a guess is the only move that there is to choose."""
        return self._move(name, self._look(name), turn=None)

    def _move(self, name, table, **pretence):
        view = _view_type(table["game"]).model_validate(table["view"]).but(**pretence)
        if move := get_registry().newest()[table["game"]].random_move(view, self.random):
            once, key = f"move {len(self.diary.moves)}", table["phase"]["key"]
            table = self._call(name, "/moves", {"phase": key, "move": move.as_json()}, once).json()
            self.diary.moves.append(Acknowledged(name, once, key, move.as_json()))
        return table

    def _press_ready(self, name, key):
        # 409: the answer to the last Ready was lost. 422: this player or this phase has no Ready.
        answer = self._call(name, "/ready", {"phase": key, "ready": True}, expected={200, 409, 422})
        return answer.json() if answer.is_success else self._look(name)

    def _have_bots_rested(self):
        with suppress(InterfaceError, OperationalError), closing(connection):
            return not list_unrested(timezone.now()).filter(table=self.diary.table_id).exists()
        return False

    def _leave_to_the_sweep(self, key):
        phase = Table.objects.filter(pk=self.diary.table_id, stored_phase__key=key)

        def bring_the_deadline_forward():
            # So far that no outage's grace can put it ahead again.
            with suppress(InterfaceError, OperationalError), closing(connection):
                phase.update(deadline=timezone.now() - timedelta(hours=1))
                return True
            return False

        def next_phase():
            table = self._look(next(iter(self.tokens)))
            return None if _is_in(table, key) else table

        keep_trying(bring_the_deadline_forward, "the database", self.called_off)
        table = keep_trying(next_phase, f"the sweep to close {key}", self.called_off)
        self.diary.tally["phases closed by the sweep"] += 1
        return table

    def _look(self, name):
        table = self._call(name, "").json()
        assert table["status"] in ("running", "finished"), table
        return table

    def _call(self, name, action, body=None, once="", expected=frozenset({200})):
        method = "GET" if body is None else "POST"
        path = f"/api/v1/tables/{self.diary.table_id}{action}".rstrip("/")
        headers = {"Authorization": f"Bearer {self.tokens[name]}", "Idempotency-Key": once}

        def attempt():
            try:
                answer = self.client.request(method, path, json=body, headers=headers)
            except httpx.TransportError:
                self.diary.tally["requests sent again after no answer"] += 1
                return None
            if answer.is_server_error:
                self.diary.tally[f"requests sent again after a {answer.status_code}"] += 1
                return None
            return answer

        answer = keep_trying(attempt, f"an answer to {method} {path}", self.called_off)
        assert answer.status_code in expected, f"{path} {body}: {answer.text}"
        return answer


def _is_in(table, key):
    return table["phase"] is not None and table["phase"]["key"] == key
