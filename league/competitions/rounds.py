"""Beginning a cup, drawing its rounds and dealing them. The callers hold the cup's lock."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from datetime import datetime

from django.db.models import Case, Exists, OuterRef, When
from django.db.models.expressions import Combinable
from django.utils import timezone
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from accounts.models import User
from games.engine.phrases import phrase
from games.exceptions import ActionError, Conflict
from games.locking import Lock, lock_rows
from games.tables import plugins
from games.tables.actions import opening, seating
from games.tables.models import MAX_NAME_LENGTH, Pace, Table
from league.competitions import notifications, outcomes, reserves, seeding, stages
from league.competitions.models import Berth, Cup, Deal, Entrant, Heat, Round, Stage
from league.fair_play import separations


def begin_cup(cup: Cup) -> None:
    plan = stages.list_stages(cup)
    store_stages(cup, plan)
    players = seeding.seed_entrants(cup, plan[0])
    if stages.count_needed(plan, len(players)) > sum(
        each.may_play for each in cup.entrants.select_related("member")
    ):
        outcomes.call_off_cup(cup, phrase("There are too few players."))
        return
    cup.status = Cup.Status.RUNNING
    # A cup's entrants have known the hour all along. Qualifiers need time to decline.
    round = _add_round(cup, 1, players, timezone.now() + cup.interval * bool(cup.season))
    if not cup.season:
        notifications.tell_reserves(cup, reserves.list_reserves(round))


def store_stages(cup: Cup, plan: Sequence[Stage]) -> None:
    cup.stages.all().delete()
    for number, stage in enumerate(plan, start=1):
        stage.pk, stage.cup, stage.number = None, cup, number
    Stage.objects.bulk_create(plan)


def draw_next_round(cup: Cup, last: Round) -> Round:
    through = last.berths.filter(is_through=True).select_related("entrant__member")
    players = [each.entrant for each in through.order_by("entrant__seed")]
    return _add_round(cup, last.number + 1, players, timezone.now() + cup.interval)


def _add_round(cup: Cup, number: int, players: Iterable[Entrant], deals_at: datetime) -> Round:
    round = Round.objects.create(cup=cup, number=number, deals_at=deals_at)
    berths = Berth.objects.bulk_create(Berth(round=round, entrant=each) for each in players)
    for berth in berths:
        if not berth.entrant.may_play:
            reserves.refill_berth(cup, berth)
    plan = stages.list_stages(cup)
    top_up_round(cup, round, plan)
    field = [each.entrant for each in list_berths(round)]
    is_final = stages.choose_stage(plan, number, len(field)).is_final
    notifications.tell_of_round(cup, round, field, is_final=is_final)
    return round


def top_up_round(cup: Cup, round: Round, plan: Sequence[Stage]) -> None:
    """With reserves, if too few are left for the final's game."""
    players = round.berths.count()
    if lacking := stages.count_needed(plan, players) - players:
        for entrant in reserves.list_reserves(round)[:lacking]:
            berth = Berth.objects.create(round=round, entrant=entrant)
            notifications.tell_of_free_berth(cup, berth)


def list_berths(round: Round) -> list[Berth]:
    """The top seed first."""
    return [*round.berths.select_related("entrant__member").order_by("entrant__seed")]


def fix_round(cup: Cup, round: Round) -> None:
    """Settles its field, its game and its heats. Each heat is then dealt by itself."""
    plan = stages.list_stages(cup)
    top_up_round(cup, round, plan)
    berths = _admit(cup, list_berths(round))
    if stages.count_needed(plan, len(berths)) > len(berths):
        raise Conflict(
            _("Too few players are left for the final’s game. Add one, or choose another game."),
            "too_few_players",
        )
    round.copy_terms(stages.choose_stage(plan, round.number, len(berths)))
    round.is_dealt = True
    round.save()
    byes = Berth.objects.filter(round__cup=cup, heat=None, is_through=True)
    had = Counter(byes.values_list("entrant", flat=True))
    draw = stages.draw_tables(round, [had[each.entrant_id] for each in berths])
    seeds = {each.entrant.member_id: at for at, each in enumerate(berths)}
    apart = {frozenset(map(seeds.__getitem__, pair)) for pair in separations.find_pairs(seeds)}
    # By a swap with the nearest seed. Where none will do, as in a final, both have earned the seat.
    separations.separate_pairs(draw.tables, apart, lambda one, other: (abs(one - other), -one))
    for number, table in enumerate(draw.tables, start=1):
        heat = Heat.objects.create(round=round, number=number, deals_at=timezone.now())
        Berth.objects.filter(pk__in=[berths[at].pk for at in table]).update(heat=heat)
    round.berths.filter(heat=None).update(is_through=True)
    notifications.tell_of_byes(cup, round, [berths[at].entrant for at in draw.byes])


def deal_heat(cup: Cup, heat: Heat) -> None:
    """If too few are left to play it, and there is no reserve, the seeding decides it."""
    round = heat.round
    berths = _admit(cup, [each for each in list_berths(round) if each.heat_id == heat.pk])
    heat.deals_at = None
    heat.save()
    if len(berths) not in stages.list_sizes(round):
        outcomes.settle_heat(cup, heat, None)
        return
    players = [each.entrant.member for each in berths]
    table = opening.open_table(
        _find_host(cup, round, players),
        round.game,
        len(players),
        Pace(cup.pace),
        name=_name_table(cup, heat),
        reserved_for=players,
        prizes=cup.prizes[: len(players)] if cup.prizes and round.is_final else None,
        ranked=cup.ranked,
        options=round.options,
        by_dealer=True,
        players=players,
    )
    Deal.objects.create(heat=heat, attempt=heat.attempt, table=table)
    seats = dict(table.occupancies.values_list("user", "seat"))
    for berth in berths:
        berth.seat = seats[berth.entrant.member_id]
    Berth.objects.bulk_update(berths, ["seat"])


def _admit(cup: Cup, berths: Sequence[Berth]) -> list[Berth]:
    """With a reserve for each player who cannot sit. They are locked, so that it stays true."""
    ids = [each.entrant.member_id for each in berths]
    locked = {each.pk: each for each in lock_rows(Lock.MEMBER, User.objects.filter(pk__in=ids))}
    admitted = []
    for each in berths:
        each.entrant.member = locked[each.entrant.member_id]
        berth: Berth | None = each
        while berth and not _may_sit(cup, berth.entrant):
            reserves.strike_out(berth.entrant)
            berth = reserves.refill_berth(cup, berth)
        if berth:
            admitted.append(berth)
    return sorted(admitted, key=lambda berth: berth.entrant.seed)


def _may_sit(cup: Cup, entrant: Entrant) -> bool:
    """One who may not is told why."""
    if entrant.has_withdrawn:
        return False
    try:
        seating.check_admission(Table(by_dealer=True), entrant.member)
    except ActionError as refusal:
        sentence = phrase(
            "You could not be seated in {cup}, and are out. {why}", cup=cup.name, why=str(refusal)
        )
        notifications.notify_entrants(cup, [entrant], notifications.make_topic("unable"), sentence)
        return False
    return True


def _find_host(cup: Cup, round: Round, players: Collection[User]) -> User:
    """The dealer who set it up. A hosted game's sees every secret, so should be out of the cup."""
    dealers = User.objects.dealers()
    order: list[Combinable | str] = [Case(When(pk=cup.host_id or 0, then=0), default=1), "pk"]
    if plugins.list_playable()[round.game].has_host:
        dealers = dealers.exclude(pk__in=[each.pk for each in players])
        order.insert(0, Exists(round.berths.filter(entrant__member=OuterRef("pk"))))
    if host := dealers.order_by(*order).first():
        return host
    raise Conflict(_("No dealer is free to host a table. Make another member one."), "no_dealer")


def _name_table(cup: Cup, heat: Heat) -> str:
    if heat.round.is_final:
        part = _("final")
    else:
        part = _("round %(round)d, table %(table)d") % {
            "round": heat.round.number,
            "table": heat.number,
        }
    if heat.attempt > 1:
        part = _("%s again") % part
    return f"{Truncator(cup.name).chars(MAX_NAME_LENGTH - len(part) - 2)}: {part}"[:MAX_NAME_LENGTH]
