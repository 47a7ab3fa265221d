from argparse import ArgumentParser
from collections.abc import Callable, Mapping
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from random import Random
from typing import Any, TypeVar

from django.core.management.base import BaseCommand, CommandError
from tqdm import tqdm

from games.engine import arena
from games.engine.registry import get_registry
from games.engine.requirements import Nonconforming
from games.engine.ruleset import IllegalMove

T = TypeVar("T")


class Command(BaseCommand):
    help = "Plays seeded matches between a game's bots, and prints their win shares."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("game", help="its slug, such as liars-clue")
        parser.add_argument("--bot", help="the bot to measure (the game's strong one)")
        parser.add_argument(
            "--against", nargs="+", metavar="BOT", help="fills the other seats (each other bot)"
        )
        parser.add_argument("--seats", type=int, help="(the game's usual number)")
        parser.add_argument("--games", type=int, default=200, help="for each figure (200)")
        parser.add_argument("--seed", type=int, default=1, help="(1)")

    def handle(
        self,
        *,
        game: str,
        bot: str | None,
        against: list[str] | None,
        seats: int | None,
        games: int,
        seed: int,
        **_options: Any,
    ) -> None:
        for_bots = {
            slug: each for slug, each in get_registry().newest().items() if not each.has_host
        }
        ruleset = _choose("game", game, for_bots)
        bots, bot = ruleset.all_bots, (bot or ruleset.strong_bot).lower()
        seats = ruleset.usual_seats if seats is None else seats
        for name in (bot, *(against or ())):
            _choose("bot", name, bots)
        if seats not in ruleset.seat_counts:
            counts = ", ".join(map(str, ruleset.seat_counts))
            raise CommandError(f"{ruleset.slug} is not for {seats} seats. Choose one of: {counts}.")
        if games < 2:
            raise CommandError("An interval needs at least 2 games.")

        self.stdout.write(
            f"{ruleset.title}, {seats} seats, {games} games each, seed {seed}, with 95% intervals"
        )
        for rival in against or [name for name in bots if name != bot] or [bot]:
            label = f"{bot} against {seats - 1} {rival.lower()}"
            match = partial(_win_share, ruleset.slug, bot, rival.lower(), seats, seed)
            share = arena.estimate_share(self._play(label, match, games))
            self.stdout.write("{}: win share {:.1%} ({:.1%} to {:.1%})".format(label, *share))
        for index, trial in enumerate(ruleset.trials):
            label = f"{bot} alone"
            attempt = partial(_trial, ruleset.slug, bot, index, seed)
            mean = arena.estimate_mean(self._play(label, attempt, games))
            self.stdout.write("{}: {} {:.2f} ({:.2f} to {:.2f})".format(label, trial.title, *mean))

    def _play(self, label: str, game: Callable[[int], float], games: int) -> list[float]:
        """Each game has a seed of its own, so the number of cores changes no figure."""
        pool = ProcessPoolExecutor(mp_context=get_context("fork"))
        try:
            played = pool.map(game, range(games), chunksize=5)
            return [*tqdm(played, label, games, leave=False, unit="game")]
        finally:
            pool.shutdown(cancel_futures=True)


def _choose(kind: str, name: str, choices: Mapping[str, T]) -> T:
    if name.lower() not in choices:
        raise CommandError(f"There is no {kind} “{name}”. Choose one of: {', '.join(choices)}.")
    return choices[name.lower()]


# Other processes get names, since a stranger's bot need not survive pickling.
def _win_share(game: str, bot: str, rival: str, seats: int, seed: int, number: int) -> float:
    ruleset = get_registry().newest()[game]
    bots = ruleset.all_bots
    try:
        return arena.measure_win_share(ruleset, bots[bot], bots[rival], seats, seed, number)
    except (IllegalMove, Nonconforming) as fault:
        raise CommandError(f"A bot broke the rules in game {number}: {fault}") from None


def _trial(game: str, bot: str, index: int, seed: int, number: int) -> float:
    ruleset = get_registry().newest()[game]
    return ruleset.trials[index].run(ruleset.all_bots[bot], Random(f"{seed}.{number}"))
