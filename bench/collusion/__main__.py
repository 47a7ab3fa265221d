"""`python -m bench.collusion double-bluff` prints how often each way of cheating is flagged."""

from argparse import ArgumentParser
from collections import defaultdict

from tqdm import tqdm

from bench.collusion.double_bluff import BluffLeague
from bench.collusion.liars_clue import ClueLeague
from bench.collusion.seasons import FRIENDS, Season
from games.engine.arena import estimate_share

LEAGUES = {"double-bluff": BluffLeague, "liars-clue": ClueLeague}
CHEATS = frozenset(FRIENDS[0])


def main() -> None:
    parser = ArgumentParser(prog="python -m bench.collusion")
    parser.add_argument("game", choices=LEAGUES)
    parser.add_argument("--seasons", type=int, default=100, help="(100)")
    parser.add_argument("--subtler", type=int, help="seasons for all but the first cheat (all)")
    parser.add_argument("--seed", type=int, default=1000, help="of the first season (1000)")
    asked = parser.parse_args()
    league, shares = LEAGUES[asked.game], defaultdict(list)
    for number in tqdm(range(asked.seasons), leave=False, unit="season", disable=None):
        season = Season(league(asked.seed + number))
        shares["Nobody cheats, and somebody is flagged"].append(bool(season.list_flagged(None)))
        is_full = asked.subtler is None or number < asked.subtler
        for index, (title, cheat) in enumerate(league.cheats.items()):
            if index == 0 or is_full:
                flagged = season.list_flagged(cheat)
                shares[title].append(CHEATS in flagged)
            if index == 0:
                shares["  and another pair is flagged"].append(bool(flagged - {CHEATS}))
    for title, outcomes in shares.items():
        interval = "{:.1%} ({:.1%} to {:.1%})".format(*estimate_share(outcomes))
        print(f"{title}: {sum(outcomes)} of {len(outcomes)} seasons, {interval}")


if __name__ == "__main__":
    main()
