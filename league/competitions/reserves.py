"""Who steps in when a berth comes free. The callers hold the cup's lock."""

from django.db.models import Max

from accounts.models import User
from league.competitions import notifications
from league.competitions.models import Berth, Cup, Entrant, Round


def list_reserves(round: Round, leaver: Entrant | None = None) -> list[Entrant]:
    """Those who went out last come first: from the leaver's table, then by place, then by seed."""
    berths = Berth.objects.filter(round__cup=round.cup_id).select_related("round")
    latest = {each.entrant_id: each for each in berths.order_by("round__number")}
    earlier = berths.filter(entrant=leaver, round__number=round.number - 1) if leaver else ()
    own_heats = {each.heat_id for each in earlier}

    def rank(entrant: Entrant) -> tuple[int, bool, bool, int, int]:
        if (last := latest.get(entrant.pk)) is None:
            return 0, False, False, 0, entrant.seed
        elsewhere = last.heat_id not in own_heats
        return -last.round.number, elsewhere, last.place is None, last.place or 0, entrant.seed

    waiting = Entrant.objects.filter(cup=round.cup_id).exclude(berths__round=round)
    return sorted((each for each in waiting.select_related("member") if each.may_play), key=rank)


def refill_berth(cup: Cup, berth: Berth) -> Berth | None:
    """Gives it to the first reserve. With none, it is no more."""
    if reserves := list_reserves(berth.round, berth.entrant):
        hand_over_berth(berth, reserves[0])
        notifications.tell_of_free_berth(cup, berth)
        return berth
    berth.delete()
    return None


def hand_over_berth(berth: Berth, entrant: Entrant) -> None:
    berth.stands_in_for, berth.entrant = berth.stands_in_for or berth.entrant, entrant
    berth.save()


def enter_late(cup: Cup, member: User) -> Entrant:
    """As the lowest seed, unless they have been in it before."""
    last = cup.entrants.aggregate(last=Max("seed", default=0))["last"]
    entrant, _is_new = Entrant.objects.update_or_create(
        cup=cup,
        member=member,
        defaults={"has_withdrawn": False},
        create_defaults={"seed": last + 1},
    )
    return entrant


def strike_out(entrant: Entrant) -> None:
    entrant.has_withdrawn = True
    entrant.save(update_fields=["has_withdrawn"])
