"""Opening a hosted table, and its hosts."""

from games.tables.actions import hosting
from tests.browser.tour import Stop
from tests.hosting import open_hosted


def stops(cast, awkward, dealer):
    table = open_hosted(cast[4], 7, options={"title": "Auction", "rules": "Bid.\n\nThen pay."})
    hosting.add_cohost(cast[4], table.id, awkward[0])
    yield Stop("new-hosted-table", cast[4], "/tables/new/hosted/?format=werewolf")
    yield Stop("hosted-before-the-deal", None, table.url)
    yield Stop("co-hosts", cast[4], f"{table.url}#hosts")
