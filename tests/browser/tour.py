"""Every page and phase of the site, for the audits and the screenshots."""

from dataclasses import dataclass
from importlib import import_module
from pkgutil import iter_modules
from random import Random

from django.conf import settings
from django.test import Client

from accounts import addresses
from accounts.models import ApiToken, User
from games.tables import access
from games.tables.timing import pauses
from games.talk import posts
from tests.browser import wings
from tests.conftest import member
from tests.dealing import LIARS_CLUE, deal, open_table, save_notes

NAMES = ("Ada", "Ben", "Cleo", "Dev", "Eve Lyn")
AWKWARD_NAMES = ("W" * 30, "<b>Bold</b> & 'Co'", "ليلى الورّاق", "🦊🃏 Fox", "{name} %s")
AWKWARD_POSTS = (
    "<script>alert(1)</script> **bold** [link](https://example.org) 🃏",
    "مرحبا بالجميع، من يكذب؟",
    "W" * 300,
    "```\n" + "code " * 60 + "\n```",
)


@dataclass(frozen=True)
class Stop:
    name: str
    user: User | None
    path: str
    status: int = 200
    taps: tuple[str, ...] = ()
    """Selectors to click on arrival."""


def sign_in(context, user, base_url):
    context.clear_cookies()
    if user:
        client = Client()
        client.force_login(user)
        name = settings.SESSION_COOKIE_NAME
        context.add_cookies([{"name": name, "value": client.cookies[name].value, "url": base_url}])


def play_until(table, key, seed=1):
    """Everyone does what they have to, at random, and presses Ready."""
    random = Random(seed)
    while table.table.phase and table.key != key:
        game = table.game
        for seat in game.todo:
            while seat in (game := table.game).todo and game.phase.key != key:
                move = game.ruleset.random_move(game.view(seat), random).as_json()
                if move["type"] != "guess":
                    table.move(seat, move)
        if game.phase.uses_ready:
            table.ready(*game.phase.playing)
    return table


def stops():
    return [*make_stops()]


def make_stops():
    """One at a time, for whoever needs only the first few."""
    cast = [member(name) for name in NAMES]
    awkward = [member(f"Guest {n}") for n in range(11)]
    for user, name in zip(awkward, AWKWARD_NAMES, strict=False):
        user.username = name
        user.save()
    for part in (_double_bluff, _liars_clue, _house):
        yield from part(cast, awkward)
    for wing in iter_modules(wings.__path__, f"{wings.__name__}."):
        yield from import_module(wing.name).stops(cast, awkward, User.objects.get(username="Dot"))


def _double_bluff(cast, awkward):
    def at(key, players=cast):
        return play_until(deal(players, pace="brisk"), key)

    def debtor(table):
        return max(
            table.players,
            key=lambda user: len(access.get_visible_table(user, table.id).view.choose),
        )

    ada = cast[0]
    yield Stop(
        "claim",
        ada,
        at("1-claim").url,
        taps=("[name=card] >> nth=5", "#kind-highest", "#position-2"),
    )
    calling = at("2-bluff")
    seat = calling.players.index(ada)
    calling.vote(seat, calling.view(seat).polls[0], "lie")
    posts.post_talk(cast[1], calling.id, "Nobody holds *that* many spades.")
    posts.post_to_diary(ada, calling.id, "Ben always overacts when he is telling the truth.")
    yield Stop("calls", ada, calling.url)
    yield Stop("confessional", ada, calling.url, taps=("#tab-confessional",))
    yield Stop("log", ada, calling.url, taps=("#tab-log",))
    yield Stop("spectating", None, calling.url)
    paying = at("2-exchange")
    yield Stop("exchange", debtor(paying), paying.url)
    over = at(None)
    posts.post_to_diary(ada, over.id, "It was all a bluff.")
    posts.publish_diary(ada, over.id)
    yield Stop("result", cast[1], over.url)
    yield Stop("check-the-deal", None, over.url, taps=("#fair-deal > summary",))
    yield Stop("rounds", None, over.url, taps=("#tab-study",))
    yield Stop("replay", None, f"{over.url}replay/?step=2")
    yield Stop("bluff-coach", ada, f"{over.url}coach/")

    crowd = [*cast, *awkward]
    yield Stop("claim-at-16", ada, at("1-claim", crowd).url)
    yield Stop("calls-at-16", ada, at("1-bluff", crowd).url)
    full = at("2-exchange", crowd)
    for user, text in zip(awkward, AWKWARD_POSTS, strict=False):
        posts.post_talk(user, full.id, text)
    yield Stop("exchange-at-16", debtor(full), full.url)
    paused = at("1-bluff", cast[:3])
    pauses.pause_table(paused.id)
    yield Stop("paused", ada, paused.url)


def _liars_clue(cast, awkward):
    table = play_until(deal(cast[:4], LIARS_CLUE), "turn-7")
    asker = table.players[table.view(None).turn]
    save_notes(
        asker,
        table.id,
        {"marks": {"hidden": {"AS": "no", "3H": "maybe", "5H": "no", "QD": "yes", "JC": "no"}}},
    )
    yield Stop("question", asker, table.url, taps=("[name=seat] >> nth=0", "#common-diamond"))
    yield Stop("question-of-lists", asker, table.url, taps=("#shape-lists", "#joint-xor"))
    grid = ("[name=seat] >> nth=0", "#shape-hands", "#hand-AS-JC", "#hand-3H-QD", "#indirect")
    yield Stop("question-of-hands", asker, table.url, taps=grid)
    yield Stop("chart", asker, table.url, taps=("#chart-title",))
    guess = ("#got-it", "#guess-4S", "#guess-QD", "#send-guess")
    yield Stop("got-it", table.players[0], table.url, taps=guess)
    sealed = deal(awkward[:4], LIARS_CLUE, pace="brisk", options={"sealed": True})
    sealed.ask(0)
    sealed.guess(0, right=False)
    yield Stop("sealed", sealed.players[0], sealed.url)
    over = play_until(deal([cast[0], *awkward[:3]], LIARS_CLUE), "turn-11")
    over.guess(0, right=False)
    over.guess(over.players.index(awkward[0]) or 1)
    yield Stop("clue-result", cast[0], over.url)
    yield Stop("clue-replay", None, f"{over.url}replay/")


def _house(cast, awkward):
    ada, dealer = cast[0], member("Dot", is_staff=True)
    ApiToken.issue(ada, "My bot")
    waiting = open_table(ada, seats=5, private=True)
    public = open_table(awkward[0], LIARS_CLUE, seats=4)
    yield Stop("hosting", ada, waiting.url)
    yield Stop("joining", ada, public.url)
    yield Stop("home", ada, "/")
    yield Stop("first-home", dealer, "/")
    yield Stop("status", dealer, "/status/")
    yield Stop("not-found", ada, "/tables/nothing/", 404)
    yield Stop("forbidden", ada, "/status/", 403)
    for name, path in {
        "welcome": "/",
        "lobby": "/tables/",
        "lobby-in-play": "/tables/?show=running",
        "games": "/rules/",
        "double-bluff-rules": "/rules/double-bluff/",
        "liars-clue-rules": "/rules/liars-clue/",
        "standings": "/standings/",
        "player": awkward[0].get_absolute_url(),
        "sign-up": "/accounts/signup/",
        "sign-in": "/accounts/login/",
        "reset-password": "/accounts/password/reset/",
        "reset-sent": "/accounts/password/reset/done/",
        "confirm-address": "/accounts/confirm-email/",
        "unsubscribe": addresses.make_unsubscribe_link(ada),
    }.items():
        yield Stop(name, None, path)
    for name, path in {
        "new-table": "/tables/new/liars-clue/",
        "account": "/accounts/profile/",
        "tokens": "/accounts/tokens/",
        "address": "/accounts/email/",
        "password": "/accounts/password/change/",
        "sign-out": "/accounts/logout/",
        "reauthenticate": "/accounts/delete/",
    }.items():
        yield Stop(name, ada, path)
