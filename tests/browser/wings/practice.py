"""Practice, and a table that bots may fill."""

from tests.bots.common import practise
from tests.browser.tour import Stop
from tests.conftest import member
from tests.dealing import open_table


def stops(cast, awkward, dealer):
    pia = member("Pia")
    table = practise(pia)
    table.claim(table.players.index(pia))
    yield Stop("practice", pia, table.url)
    yield Stop("home-practising", pia, "/")
    yield Stop(
        "bots-may-fill", pia, open_table(pia, seats=5, ranked=False, private=True, bots=1).url
    )
