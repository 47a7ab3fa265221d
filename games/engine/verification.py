"""Checking a record: its secret and its moves must give all that the table showed."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from pydantic import ValidationError

from games.engine.events import CHOSEN, DRAWN, HOST, Event
from games.engine.game import DEAL, Game, Played, draw_seats
from games.engine.malformed import explain_errors
from games.engine.phrases import Renderer, listed
from games.engine.record import (
    Record,
    Told,
    Unverified,
    describe_outcome,
    make_fingerprint,
    make_printable,
)
from games.engine.registry import MissingRuleset, get_registry
from games.engine.ruleset import AnyRuleset, IllegalMove

MAX_QUOTE_LENGTH = 120


def verify_record(record: Record, noted: str | None = None) -> list[str]:
    """Raises Unverified at the first difference. `noted` is a player's copy of the fingerprint.

    Gives a line for each draw that the game has marked, and for each choice in place of one.
    """
    _check_fingerprint(record, noted)
    ruleset = _find_ruleset(record)
    _check_seating(record, ruleset)
    try:
        draws = _check_play(record, ruleset)
    except Unverified:
        raise
    except Exception as error:  # A plugin may trust what the site would never have sent it.
        raise Unverified(f"The rules of {record.game} failed on this record: {error!r}") from error
    if record != record.sealed():
        raise Unverified("The checksum differs: the record was edited after it was downloaded.")
    names = _Names(record.players)
    return [make_printable(f"{phase}: {names.say(event.sentence)}") for phase, event in draws]


@dataclass(frozen=True)
class _Names(Renderer):
    players: Sequence[str]

    def seat(self, seat: int) -> str:
        return self.players[seat]


def _check_fingerprint(record: Record, noted: str | None) -> None:
    if (true := make_fingerprint(record.secret)) != record.fingerprint:
        raise Unverified(
            f"The secret does not match the fingerprint: its SHA-256 is {true}, "
            f"and the record gives {record.fingerprint}."
        )
    if noted is not None and "".join(noted.split()).lower() != true:
        raise Unverified(f"The fingerprint differs: the record's is {true}, and yours is {noted}.")


def _find_ruleset(record: Record) -> AnyRuleset:
    try:
        return get_registry().get(record.game, record.version)
    except MissingRuleset as error:
        raise Unverified(f"The game is unknown: {error}.") from error


def _check_seating(record: Record, ruleset: AnyRuleset) -> None:
    if len(record.joined) not in ruleset.seat_counts:
        counts = Renderer().say(listed(ruleset.seat_counts, "or"))
        raise Unverified(
            f"The seating is impossible: {len(record.joined)} joined, and the game takes {counts}."
        )
    seated = dict(enumerate(draw_seats(bytes.fromhex(record.secret), record.joined)))
    for change in record.substitutions:
        if seated.get(change.seat) != change.leaver:
            raise Unverified(
                f"The seating differs: {_quote(change.leaver)} leaves seat {change.seat}, "
                "which the draw did not give them."
            )
        seated[change.seat] = change.substitute
    _compare("The seating differs", "players", [*record.players], [*seated.values()])


def _check_play(record: Record, ruleset: AnyRuleset) -> list[tuple[str, Event]]:
    """Gives the draws, each with the key of its phase."""
    try:
        game = Game.deal(ruleset, bytes.fromhex(record.secret), len(record.joined), record.options)
    except ValidationError as error:
        raise Unverified(f"The options are wrong: {explain_errors(error.errors())}") from error
    events, draws = [*_list_told(game)], _list_draws(game, DEAL)
    for index, played in enumerate(record.inputs):
        game = _apply_input(game, played, len(record.joined), f"inputs[{index}]")
        events += _list_told(game)
        draws += _list_draws(game, played.phase)
    if game.result is None:
        raise Unverified("The game is unfinished: the record's inputs stop before its end.")
    _compare("The result differs", "result", record.result, describe_outcome(game.result))
    shown, due = ([each.as_json() for each in told] for told in (record.events, events))
    _compare("What the players were shown differs", "events", shown, due)
    try:
        # As a table reads it, so that a field which the rules have gained since takes its default.
        state = ruleset.read_state(record.state)
    except ValidationError as error:
        raise Unverified(f"The final state is damaged: {explain_errors(error.errors())}") from error
    _compare("The final cards or moves differ", "state", state.as_json(), game.state.as_json())
    return draws


def _list_draws(game: Game, phase: str) -> list[tuple[str, Event]]:
    return [(phase, event) for event in game.step.events if event.kind in (DRAWN, CHOSEN)]


def _apply_input(game: Game, played: Played, seats: int, where: str) -> Game:
    if game.phase is None:
        raise Unverified(f"A move comes too late: the game is over before {where}.")
    if played.phase != game.phase.key:
        raise Unverified(
            f"A move is in the wrong phase: {where} is in {_quote(played.phase)}, "
            f"and the game is then in {_quote(game.phase.key)}."
        )
    closes = played.seat is None and played.move is None
    if not closes and played.seat not in (*range(seats), HOST):
        raise Unverified(f"A move is illegal: {where} is by no seat of this table.")
    try:
        return game.replay([played])
    except IllegalMove as refusal:
        raise Unverified(
            f"A move is illegal: {where}, by seat {played.seat}, is refused: {refusal.sentence}"
        ) from refusal


def _list_told(game: Game) -> Iterator[Told]:
    for event in game.step.events:
        for seat in event.hearers:
            yield Told.of(seat, event.kind, event.sentence)


def _compare(finding: str, path: str, recorded: object, replayed: object) -> None:
    """Names the innermost path at which the two first differ."""
    if recorded == replayed:
        return
    if isinstance(recorded, dict) and isinstance(replayed, dict):
        for key in sorted(recorded.keys() | replayed.keys()):
            _compare(finding, f"{path}.{key}", recorded.get(key), replayed.get(key))
    if isinstance(recorded, list) and isinstance(replayed, list):
        for index, pair in enumerate(zip(recorded, replayed, strict=False)):
            _compare(finding, f"{path}[{index}]", *pair)
        path, recorded, replayed = f"the length of {path}", len(recorded), len(replayed)
    raise Unverified(
        f"{finding}: {path} is {_quote(recorded)}, and the replay gives {_quote(replayed)}."
    )


def _quote(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)[:MAX_QUOTE_LENGTH]
