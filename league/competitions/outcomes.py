"""What follows when a cup's table ends or is voided. The callers hold the cup's lock."""

from collections.abc import Sequence

from django.utils import timezone

from accounts.models import User
from games.engine.phrases import Phrase, phrase
from games.engine.results import Result
from games.tables.models import Status, Table
from league.competitions import notifications, stages
from league.competitions.models import Berth, Cup, Deal, Entrant, Heat
from league.standings import seasons


def read_deal(cup: Cup, deal: Deal) -> None:
    # Cleared before the table is read, so that a void which comes now is news once more.
    Deal.objects.filter(pk=deal.pk).update(is_news=False)
    table, heat = Table.objects.get(pk=deal.table_id), deal.heat
    if cup.status == Cup.Status.CANCELLED or deal.attempt != heat.attempt:
        return
    if table.status == Status.VOID:
        _follow_void(cup, heat, table)
    elif (result := table.result) and not heat.is_settled:
        if result.winners or _has_been_blank(heat):
            settle_heat(cup, heat, result)
        else:
            _replay_heat(cup, heat, phrase("Nobody won."))


def settle_heat(cup: Cup, heat: Heat, result: Result | None) -> None:
    """By place, and then by seed. Whoever has withdrawn is passed over."""
    berths = [*heat.berths.select_related("entrant__member")]
    for berth in berths:
        berth.place = result.places[berth.seat] if result and berth.seat is not None else None
    able = [each for each in berths if not each.entrant.has_withdrawn]
    able.sort(key=lambda each: (each.place or 0, each.entrant.seed))
    if heat.round.is_final:
        through = [each for each in able if result and each.seat in result.winners] or able[:1]
    else:
        through = able[: stages.count_through(heat.round, len(berths))]
    places_out = {each.place for each in able if each not in through}
    for berth in through:
        berth.is_through, berth.by_seeding = True, berth.place in places_out
    Berth.objects.bulk_update(berths, ["place", "is_through", "by_seeding"])
    heat.is_settled = True
    heat.save()
    if heat.round.is_final:
        champions = [each.entrant.member for each in through]
        _set_champions(cup, champions)
        cup.status, cup.ended_at = Cup.Status.FINISHED, timezone.now()
        notifications.tell_of_champions(cup, heat, champions)
    else:
        notifications.tell_of_outcome(cup, heat, able)


def reopen_heat(cup: Cup, heat: Heat) -> None:
    """Its game no longer counts, and it waits for another deal."""
    heat.berths.update(seat=None, place=None, is_through=False, by_seeding=False)
    heat.attempt, heat.is_settled = heat.attempt + 1, False
    heat.deals_at = timezone.now() + cup.interval
    heat.save()
    if cup.status == Cup.Status.FINISHED:
        _set_champions(cup, [])
        cup.status, cup.ended_at = Cup.Status.RUNNING, None
        sentence = phrase("The final of {cup} no longer counts, nor does its title.", cup=cup.name)
        notifications.tell_everyone(cup, f"open-{heat.pk}-{heat.attempt}", sentence)


def call_off_cup(cup: Cup, why: Phrase) -> None:
    """Games in play go on. A season's title then goes by its table."""
    cup.status, cup.ended_at, cup.fault = Cup.Status.CANCELLED, timezone.now(), ""
    sentence = phrase("Called off: {cup}. {why}", cup=cup.name, why=why)
    if cup.season:
        seasons.crown_leaders(cup.season)
        sentence = phrase("{news} The title goes to the top of the table.", news=sentence)
    notifications.tell_everyone(cup, "off", sentence)
    notifications.notify_dealers(cup, "off", sentence)


def _follow_void(cup: Cup, heat: Heat, table: Table) -> None:
    later = cup.rounds.filter(number__gt=heat.round.number)
    if later.filter(is_dealt=True).exists():
        sentence = phrase(
            "{table} is void, but the next round has been dealt, so the bracket stands. "
            "You can replace a player at their table, or take that round back.",
            table=table.name,
        )
        notifications.notify_dealers(cup, f"void-{table.pk}", sentence)
        return
    for round in later:
        waiting = Entrant.objects.filter(berths__round=round).select_related("member")
        sentence = phrase(
            "The next round of {cup} must wait, since {table} is void.",
            cup=cup.name,
            table=table.name,
        )
        notifications.notify_entrants(cup, waiting, f"waits-{round.pk}", sentence)
        round.delete()
    _replay_heat(cup, heat, phrase("The game is void."))


def _replay_heat(cup: Cup, heat: Heat, why: Phrase) -> None:
    reopen_heat(cup, heat)
    players = Entrant.objects.filter(berths__heat=heat, has_withdrawn=False)
    notifications.tell_of_replay(cup, heat, players.select_related("member"), why)


def _has_been_blank(heat: Heat) -> bool:
    """Whether an earlier game of it was played to the end, which nobody then won."""
    return heat.deals.filter(attempt__lt=heat.attempt, table__status=Status.FINISHED).exists()


def _set_champions(cup: Cup, champions: Sequence[User]) -> None:
    cup.champions.set(champions)
    if cup.season:
        cup.season.champions.set(champions)
