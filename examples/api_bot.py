"""A bot that plays one table of either game, through the API alone. It needs only httpx.

python api_bot.py https://cards.example.org TOKEN TABLE_ID
"""

import argparse
import sys
import time
import uuid
from collections import Counter
from collections.abc import Iterator
from itertools import permutations, product
from typing import Any

import httpx

Json = dict[str, Any]
Hand = tuple[str, str]

NUMBERS = ("AS", "2S", "3H", "4S", "5H", "6H")
FACES = ("JC", "QC", "KC", "JD", "QD", "KD")
HIDDEN = 4
# By number card, the askers who get the truth: so many seats to the answerer's left.
HONEST_WITH = {"AS": [1], "2S": [2], "3H": [1, 2], "4S": [3], "5H": [1, 3], "6H": [2, 3]}


def double_bluff(view: Json) -> Json | None:
    """Tells the truth, believes everyone, and pays with its lowest cards."""
    if view["phase"] == "claim" and not view["claim"]:
        return {"type": "claim", "card": view["hand"][-1], "kind": "highest", "position": 1}
    for seat in view["polls"]:
        if str(seat) not in view["votes"]:
            return {"type": "vote", "seat": seat, "verdict": "truth"}
    unpicked: list[str] = [*Counter(view["hand"]) - Counter(view["picks"].values())]
    for seat in view["choose"]:
        if unpicked and str(seat) not in view["picks"]:
            return {"type": "give", "seat": seat, "card": unpicked[0]}
    return None


def liars_clue(view: Json) -> Json | None:
    """Asks what best halves the deals that are still possible, and guesses when it is sure."""
    me, deals = view["seat"], [*possible_deals(view)]
    hidden = Counter(deal[HIDDEN] for deal in deals)
    if (len(hidden) == 1 or view["phase"] == "guess") and not view["pending_guess"]:
        return {"type": "guess", "cards": hidden.most_common(1)[0][0]}
    if view["turn"] != me or view["pending_question"]:
        return None
    asks = [
        {"type": "ask", "seat": seat, "question": {"any": [card]}}
        for seat, card in product(range(4), NUMBERS + FACES)
        if seat != me
    ]
    return min(asks, key=lambda ask: abs(sum(answer(d, me, ask) for d in deals) - len(deals) / 2))


def possible_deals(view: Json) -> Iterator[list[Hand]]:
    """Each is the four seats' hands, and then the hidden one."""
    seen = view["hand"] + view["revealed"]
    unseen = ([card for card in pile if card not in seen] for pile in (NUMBERS, FACES))
    for numbers, faces in product(*map(permutations, unseen)):
        deal = [*zip(numbers, faces, strict=True)]
        deal.insert(view["seat"], tuple(view["hand"]))
        if all(answer(deal, ask["asker"], ask) == ask["answer"] for ask in view["questions"]):
            yield deal


def answer(deal: list[Hand], asker: int, ask: Json) -> bool:
    hand = deal[ask["seat"]]
    is_honest = (asker - ask["seat"]) % 4 in HONEST_WITH[hand[0]]
    return is_true(ask["question"], hand) == is_honest


def is_true(question: Json, hand: Hand) -> bool:
    [(word, inner)] = question.items()
    if word == "any":
        return any(card in inner for card in hand)
    if word == "not":
        return not is_true(inner, hand)
    truths = [is_true(each, hand) for each in inner]
    return {"and": all(truths), "or": any(truths), "xor": sum(truths) == 1}[word]


STRATEGIES = {"double-bluff": double_bluff, "liars-clue": liars_clue}


def call(site: httpx.Client, path: str, body: Json | None = None) -> Json | None:
    """The table, or None if it has moved on since we looked."""
    method = "GET" if body is None else "POST"
    # One key for every try, so that a move whose answer was lost is not made twice.
    headers = {"Idempotency-Key": str(uuid.uuid4())}
    while True:
        try:
            reply = site.request(method, path, json=body, headers=headers)
        except (httpx.NetworkError, httpx.RemoteProtocolError, httpx.TimeoutException) as error:
            print(f"No answer, so trying again: {error}", file=sys.stderr)
            time.sleep(5)
            continue
        if reply.status_code in (429, 502, 503, 504):
            time.sleep(float(reply.headers.get("Retry-After", 5)))
        elif reply.status_code == 409:
            return None
        elif reply.is_success:
            return dict(reply.json())
        else:
            sys.exit(f"The site answered {reply.status_code}: {reply.text[:300]}")


def take_turn(site: httpx.Client, path: str, table: Json) -> Json | None:
    """Makes one move, or says Ready. None if there is nothing to do but wait."""
    view = table["view"]
    if table["status"] != "running" or view is None or table["you"] in view["out"]:
        return None
    phase = table["phase"]["key"]
    if move := STRATEGIES[table["game"]](view):
        return call(site, f"{path}/moves", {"phase": phase, "move": move})
    has_ready = table["game"] == "double-bluff" or view["sealed"]
    if has_ready and not table["ready"]:
        return call(site, f"{path}/ready", {"phase": phase, "ready": True})
    return None


def play(site: httpx.Client, path: str, every: float) -> Json:
    table = call(site, path)
    if table and table["game"] not in STRATEGIES:
        sys.exit(f"This bot cannot play {table['game']}.")
    if table and table["status"] == "open":
        table = call(site, f"{path}/join", {})
    while not table or table["status"] not in ("finished", "void"):
        if table and table["status"] != "open" and table["you"] is None:
            sys.exit("You have no seat at this table.")
        if not (table := table and take_turn(site, path, table)):
            time.sleep(every)
            table = call(site, path)
    return table


def main() -> None:
    parser = argparse.ArgumentParser(description="Joins a table, and plays its game to the end.")
    parser.add_argument("site", help="such as http://127.0.0.1:8000")
    parser.add_argument("token", help="from /accounts/tokens/")
    parser.add_argument("table", help="the id in the table's address")
    parser.add_argument("--invitation", default="", help="the code in a private table's link")
    parser.add_argument("--every", type=float, default=5, help="seconds between looks (5)")
    given = parser.parse_args()
    if not given.site.startswith(("http://", "https://")):
        parser.error("the site's address starts with http:// or https://")
    with httpx.Client(
        base_url=f"{given.site.rstrip('/')}/api/v1",
        headers={"Authorization": f"Bearer {given.token}"},
        params={"invitation": given.invitation},
        timeout=30,
    ) as site:
        table = play(site, f"/tables/{given.table}", given.every)
    if table["status"] == "void":
        print("The game is void.")
    else:
        winners = [table["players"][seat] for seat in table["result"]["winners"]]
        print(f"Won by {', '.join(winners) or 'nobody'}.")


if __name__ == "__main__":
    main()
