"""Practice, and a table that bots may fill."""

from tests.browser.tour import Stop
from tests.conftest import member
from tests.dealing import open_table
from tests.games.bots.common import practise


def stops(cast, awkward, dealer):
    pam = member("Pam")
    table = practise(pam)
    table.claim(table.players.index(pam))
    yield Stop("practice", pam, table.url)
    yield Stop("guide", None, "/guide/")
    yield Stop("fair-play", None, "/guide/fair-play/")
    yield Stop("home-practising", pam, "/")
    yield Stop(
        "bots-may-fill", pam, open_table(pam, seats=5, ranked=False, private=True, bots=1).url
    )
