"""What the players, the dealers and the league's channel are told about a cup."""

from collections.abc import Iterable, Sequence

from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from games.engine.phrases import Part, Phrase, listed, ngettext, phrase
from games.notices import outbox
from games.notices.webhook import bulletins
from games.tables.rendering.sentences import refer_to
from league.competitions.models import Berth, Cup, Entrant, Heat, Round
from league.nights.notifications import format_local_time


def notify_entrants(cup: Cup, entrants: Iterable[Entrant], topic: str, sentence: Phrase) -> None:
    """Once for each topic."""
    members = [each.member for each in entrants if each.member.is_active]
    outbox.notify(members, f"cup-{cup.pk}-{topic}", sentence, cup.get_absolute_url())


def notify_dealers(cup: Cup, topic: str, sentence: Phrase) -> None:
    path = reverse("desk-cup", args=[cup.pk])
    outbox.notify(User.objects.dealers(), f"cup-{cup.pk}-desk-{topic}", sentence, path)


def post_bulletin(cup: Cup, topic: str, sentence: Phrase) -> None:
    bulletins.announce(f"cup-{cup.pk}-{topic}", sentence, cup.get_absolute_url())


def make_topic(subject: str) -> str:
    """For news that can come again, but not twice in a minute."""
    return f"{subject}-{timezone.now():%y%m%d%H%M}"


def name_round(cup: Cup, number: int, *, is_final: bool) -> Phrase:
    if is_final:
        return phrase("the final of {cup}", cup=cup.name)
    return phrase("round {number} of {cup}", number=number, cup=cup.name)


def tell_of_round(cup: Cup, round: Round, players: Sequence[Entrant], *, is_final: bool) -> None:
    parts: dict[str, Part] = {
        "round": name_round(cup, round.number, is_final=is_final),
        "time": format_local_time(round.deals_at),
    }
    if round.deals_at > timezone.now():
        own = phrase(
            "You are in {round}, which is dealt on {time}. If you cannot play, withdraw by then.",
            **parts,
        )
        notify_entrants(cup, players, f"round-{round.pk}", own)
    count = phrase("{count} players", count=len(players))
    who = listed(refer_to(each.member) for each in players) if is_final and players else count
    news = phrase("In {round}, from {time}: {players}.", players=who, **parts)
    post_bulletin(cup, f"round-{round.pk}", news)


def tell_reserves(cup: Cup, reserves: Iterable[Entrant]) -> None:
    sentence = phrase(
        "You missed the cut for {cup}. You are a reserve, and hear if a seat comes free.",
        cup=cup.name,
    )
    notify_entrants(cup, reserves, "reserve", sentence)


def tell_of_free_berth(cup: Cup, berth: Berth) -> None:
    sentence = phrase(
        "A seat has come free in {cup}, and it is yours. If you cannot play, withdraw.",
        cup=cup.name,
    )
    notify_entrants(cup, [berth.entrant], f"berth-{berth.round_id}", sentence)


def tell_of_byes(cup: Cup, round: Round, entrants: Iterable[Entrant]) -> None:
    sentence = phrase(
        "You have a bye in {round}, and go through without playing.",
        round=name_round(cup, round.number, is_final=False),
    )
    notify_entrants(cup, entrants, f"bye-{round.pk}", sentence)


def tell_of_outcome(cup: Cup, heat: Heat, berths: Sequence[Berth]) -> None:
    round = name_round(cup, heat.round.number, is_final=False)
    tied = {each.place for each in berths if each.by_seeding}
    for berth in berths:
        if berth.is_through:
            sentence = phrase("You go through from {round}.", round=round)
        elif berth.place in tied:
            sentence = phrase(
                "You are out in {round}: a higher seed had the same place. You are a reserve now.",
                round=round,
            )
        else:
            sentence = phrase("You are out in {round}. You are a reserve now.", round=round)
        notify_entrants(cup, [berth.entrant], f"heat-{heat.pk}-{heat.attempt}", sentence)


def tell_of_replay(cup: Cup, heat: Heat, players: Iterable[Entrant], why: Phrase) -> None:
    assert heat.deals_at is not None
    sentence = phrase(
        "{why} Your table in {round} is dealt again on {time}.",
        why=why,
        round=name_round(cup, heat.round.number, is_final=heat.round.is_final),
        time=format_local_time(heat.deals_at),
    )
    notify_entrants(cup, players, f"again-{heat.pk}-{heat.attempt}", sentence)


def tell_of_champions(cup: Cup, heat: Heat, champions: Sequence[User]) -> None:
    sentence = phrase("Nobody was left to win {cup}.", cup=cup.name)
    if champions:
        sentence = ngettext(
            "{players} has won {cup}.",
            "{players} share the title in {cup}.",
            len(champions),
            players=listed(map(refer_to, champions)),
            cup=cup.name,
        )
    tell_everyone(cup, f"won-{heat.pk}-{heat.attempt}", sentence)


def tell_everyone(cup: Cup, topic: str, sentence: Phrase) -> None:
    """Those who have had a berth or, before it begins, have entered. And the channel."""
    entrants = cup.entrants.filter(has_withdrawn=False).select_related("member")
    if cup.rounds.exists():
        entrants = entrants.exclude(berths=None)
    notify_entrants(cup, entrants, topic, sentence)
    post_bulletin(cup, topic, sentence)
