"""docs/fair-deal.md, step by step. It must import nothing of the site."""

import hashlib
import hmac
from itertools import count

RANKS = "2 3 4 5 6 7 8 9 10 J Q K A"
DECK = [rank + suit for rank in RANKS.split() for suit in "SCDH"] + ["JKB", "JKR"]


def fingerprint(secret):
    return hashlib.sha256(secret.encode("ascii")).hexdigest()


def stream(secret, phase, purpose):
    for i in count():
        message = phase.encode() + b"\0" + purpose.encode() + b"\0" + i.to_bytes(8, "big")
        digest = hmac.new(bytes.fromhex(secret), message, hashlib.sha256).digest()
        yield int.from_bytes(digest[:8], "big")


def draw(numbers, n):
    while (number := next(numbers)) >= 2**64 - 2**64 % n:
        pass
    return number % n


def shuffle(numbers, items):
    items = [*items]
    for p in reversed(range(1, len(items))):
        q = draw(numbers, p + 1)
        items[p], items[q] = items[q], items[p]
    return items


def seating(secret, joined):
    return shuffle(stream(secret, "deal", "seating"), joined)


def liars_clue(secret):
    numbers = shuffle(stream(secret, "deal", "numbers"), ["AS", "2S", "3H", "4S", "5H", "6H"])
    faces = shuffle(stream(secret, "deal", "faces"), ["JC", "QC", "KC", "JD", "QD", "KD"])
    return [*zip(numbers, faces, strict=True)]


def in_order(cards):
    return sorted(cards, key=DECK.index)


def less(cards, taken):
    cards = [*cards]
    for card in taken:
        cards.remove(card)
    return in_order(cards)


class DoubleBluff:
    """Where every card is. It is told the players' choices, the debts and who goes out."""

    def __init__(self, secret, n):
        size = 2 * (n - 1) if n <= 8 else min(n + 4, 15)
        decks = next(decks for decks in count(1) if decks * 54 >= n * size)
        pile = shuffle(stream(secret, "deal", "shuffle"), DECK * decks)
        self.hands = {seat: in_order(pile[seat * size :][:size]) for seat in range(n)}
        self.secret, self.stock, self.discards, self.paid = secret, pile[n * size :], [], []
        self.rarities = set()

    def absent(self, phase, seat):
        hand = self.hands[seat]
        return hand[draw(stream(self.secret, phase, f"absent {seat}"), len(hand))]

    def settle(self, phase, shown, debts, out):
        for seat, card in sorted(shown.items()):
            self.hands[seat] = less(self.hands[seat], [card])
            self.discards.append(card)
        leaving = {seat: self.hands.pop(seat) for seat in sorted(out)}
        for seat, hand in leaving.items():
            numbers = stream(self.secret, phase, f"going out {seat}")
            creditors = [other for other in self.hands if (seat, other) in debts]
            taken = shuffle(numbers, hand)[: len(creditors)]
            rest = less(hand, taken)
            while len(taken) < len(creditors):
                if not self.stock:
                    self.rarities.add("discards" if self.discards else "new deck")
                    self.stock, self.discards = shuffle(numbers, self.discards or DECK), []
                taken.append(self.stock.pop(0))
            self.paid += zip(creditors, shuffle(numbers, taken), strict=True)
            self.discards += rest

    def exchange(self, phase, debts, picks):
        debts = sorted(debt for debt in debts if debt[0] in self.hands)
        streams = {seat: stream(self.secret, phase, f"pay {seat}") for seat in self.hands}
        piles = {
            seat: less(hand, [card for debt, card in picks.items() if debt[0] == seat])
            for seat, hand in self.hands.items()
        }
        cards = dict(sorted(picks.items()))
        on_their_way = self.paid + [(creditor, card) for (_, creditor), card in cards.items()]
        while True:
            for seat, pile in piles.items():
                unpaid = [to for by, to in debts if by == seat and (by, to) not in cards]
                for creditor in shuffle(streams[seat], unpaid):
                    if pile:
                        cards[seat, creditor] = pile.pop(draw(streams[seat], len(pile)))
                        on_their_way.append((creditor, cards[seat, creditor]))
            for creditor, card in on_their_way:
                piles.get(creditor, []).append(card)
            on_their_way = []
            if len(cards) == len(debts):
                break
            self.rarities.add("second pass")
        self.hands, self.paid = {seat: in_order(pile) for seat, pile in piles.items()}, []
        self.discards += [cards[debt] for debt in debts if debt[1] not in self.hands]
