from league.transfer import placeholders
from tests.browser.tour import Stop
from tests.league.transfer.importing.files import HEADER, enrol, pay


def stops(cast, awkward, dealer):
    enrol("Old Hand\n" + "M" * 30)
    placeholders.make_links(dealer)
    pay(HEADER + "Old Hand,0,2020-03-04", dealer)
    pay("player,chips,date,game\nOld Hand,0,2020-03-11,Liars Klue", dealer)
    link = placeholders.list_valid_links()[1].get_absolute_url()
    yield Stop("desk-import", dealer, "/desk/import/")
    yield Stop("desk-work", dealer, "/desk/work/")
    yield Stop("desk-roster", dealer, "/desk/roster/")
    yield Stop("desk-placeholders", dealer, "/desk/placeholders/")
    yield Stop("desk-merge-players", dealer, "/desk/merge/players/")
    yield Stop("desk-merge-games", dealer, "/desk/merge/games/")
    yield Stop("claim-account", None, link)
    yield Stop("claim-account-signed-in", dealer, link)
