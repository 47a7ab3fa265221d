"""The conformance kit's second half: `check_pages(MyGame())` shows every page of a real table.

Call it from a test that has a database. The table and its players are rolled back afterwards.
"""

import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from logging.handlers import BufferingHandler
from random import Random
from unittest.mock import patch

from django.db import transaction
from django.template.loader import render_to_string
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from games.engine.events import DEALER, HOST, Mover
from games.engine.game import Game
from games.engine.random_play import MAX_STEPS
from games.engine.registry import get_registry
from games.engine.requirements import Nonconforming, Rule, require
from games.engine.ruleset import AnyRuleset
from games.engine.values import Json
from games.exceptions import ActionError
from games.tables import access, faults, plugins
from games.tables.actions import opening, play, seating
from games.tables.models import Snapshot, Table

LOOKS_AT_A_PHASE = 3


def check_pages(ruleset: AnyRuleset, options: Json | None = None, seed: int = 0) -> None:
    """Raises Nonconforming, with the error, for the first page that cannot be shown.

    Without `options`, every switch among them is turned on.
    """
    require(not (fault := plugins.find_fault(ruleset)), Rule.PAGES, fault)
    if options is None:
        fields = ruleset.options_type.model_fields
        options = {name: True for name, field in fields.items() if field.annotation is bool}
    installed = {(ruleset.slug, ruleset.version): ruleset}
    with patch.dict(get_registry().rulesets, installed), transaction.atomic(), _report_faults():
        _play_and_look(ruleset, options, Random(seed))
        transaction.set_rollback(True)


def _play_and_look(ruleset: AnyRuleset, options: Json, random: Random) -> None:
    seats = min(ruleset.seat_counts_for(ruleset.read_options(options)))
    host, *others = (User.objects.create_user(f"Kit {n}") for n in range(seats + ruleset.has_host))
    table = opening.open_table(host, ruleset.slug, seats, options=options)
    url = table.get_absolute_url()
    _show([host], url, *(reverse(name, args=[ruleset.slug]) for name in ("rules", "new-table")))
    for user in others:
        seating.join_table(user, table.pk)
    seated = table.occupancies.order_by("seat").select_related("user")
    players = [occupancy.user for occupancy in seated]
    looked_at: list[str] = []
    for _step in range(MAX_STEPS):
        snapshot = Snapshot.objects.get(table=table)
        game = Game.resume(ruleset, bytes.fromhex(snapshot.secret), snapshot.state)
        if game.phase is None:
            break
        if looked_at.count(game.phase.name) < LOOKS_AT_A_PHASE:
            looked_at.append(game.phase.name)
            _show([None, host, *random.sample(players, min(2, seats))], url)
            _show_dealers_view(table, game)
        _take_step(table, game, host, players, random)
    _show([None, host], url, reverse("replay", args=[table.pk]))
    if ruleset.coach:
        _show(players[:1], reverse("coach", args=[table.pk]))


def _take_step(
    table: Table, game: Game, host: User, players: Sequence[User], random: Random
) -> None:
    assert game.phase is not None
    if game.phase.hours is None or game.todo:
        seat: Mover = HOST if game.phase.hours is None else random.choice(game.todo)
        move = game.ruleset.random_move(game.view(seat), random)
        require(move is not None, Rule.LEGAL_RANDOM_MOVE, f"none for {seat} in {game.phase.key}")
        assert move is not None
        mover = players[seat] if isinstance(seat, int) else host
        play.submit_moves(mover, table.pk, game.phase.key, [move.as_json()])
    else:
        Table.objects.filter(pk=table.pk).update(deadline=timezone.now())
        play.close_if_due(table.pk)


def _show(viewers: Sequence[User | None], *paths: str) -> None:
    for viewer in viewers:
        client = Client(headers={"host": "localhost"})
        if viewer:
            client.force_login(viewer)
        for path in paths:
            status = client.get(path, secure=True).status_code
            require(status == 200, Rule.PAGES, f"status {status} at {path}")


def _show_dealers_view(table: Table, game: Game) -> None:
    half, view = plugins.get_web_half(game.ruleset), game.view(DEALER)
    context = {"sight": access.get_table_for_dealer(table.pk), "view": view, **half.dealer(view)}
    render_to_string(half.templates("dealer"), context)


@contextmanager
def _report_faults() -> Iterator[None]:
    """The site contains a plugin's errors and only logs them, so the log is read too."""
    logged = BufferingHandler(MAX_STEPS)
    logged.setLevel(logging.ERROR)
    faults.log.addHandler(logged)
    try:
        yield
    except (Nonconforming, ActionError):
        if not logged.buffer:
            raise
    except Exception as error:
        raise Nonconforming(Rule.PAGES, repr(error)) from error
    finally:
        faults.log.removeHandler(logged)
    if logged.buffer:
        raise Nonconforming(Rule.PAGES, logged.buffer[0].getMessage())
