from league.competitions import entries
from tests.browser.tour import Stop
from tests.conftest import member
from tests.league.competitions.common import begin, set_up, tables, win


def stops(cast, awkward, dealer):
    players = [cast[0], *awkward[:5], *(member(f"Seed {number}") for number in range(4))]
    cup = begin(dealer, players, name="The Midsummer Invitational")
    win(cup, *(table.players[0] for table in tables(cup)))
    entries.withdraw_from_cup(
        cup.latest_round.berths.exclude(entrant__member=cast[0]).first().entrant.member, cup.pk
    )
    coming = set_up(dealer, players[1:])

    yield Stop("cup", cast[0], cup.get_absolute_url())
    yield Stop("cup-entries", cast[0], coming.get_absolute_url())
    yield Stop("desk-cup", dealer, f"/desk/cups/{cup.pk}/")
    yield Stop("desk-new-cup", dealer, "/desk/cups/new/")
