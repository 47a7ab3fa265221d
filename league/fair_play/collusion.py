"""The job that weighs the finished games for signs of collusion, and what a dealer reads of it."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.safestring import SafeString, mark_safe

from accounts.digests import make_digest
from accounts.models import User
from games.engine import suspicion
from games.engine.evidence import Evidence, Observation, is_sound
from games.engine.phrases import Account, phrase
from games.locking import queue_transaction
from games.notices import outbox
from games.tables import faults, plugins
from games.tables.models import Occupancy, Snapshot, Table
from games.tables.rendering.sentences import HtmlRenderer, dump_sentence, load_sentences
from league.fair_play.models import Finding, Weighing

LOOKS_BACK = timedelta(days=183)
MAX_GAMES = 500
INTERVAL = timedelta(hours=1)
# A pair that honest play would match more often than this is not worth a dealer's time.
SHOWN_UP_TO = 0.5


@dataclass(frozen=True)
class Line:
    finding: Finding
    html: SafeString

    @property
    def is_flagged(self) -> bool:
        return self.finding.chance <= suspicion.FLAG_AT

    @property
    def one_in(self) -> int:
        """Rounded down to two figures, and at most a million, since the method is no finer."""
        exact = int(1 / max(self.finding.chance, 1e-6))
        step: int = 10 ** max(len(str(exact)) - 2, 0)
        return exact // step * step


def weigh_games() -> None:
    now, last = timezone.now(), Weighing.objects.first()
    if last and now < last.at + INTERVAL:
        return
    # Dated first, so that a plugin whose evidence fails is not tried again until the next hour.
    if not Weighing.objects.update(at=now):
        Weighing.objects.get_or_create(pk=1, defaults={"at": now, "games": 0, "pairs": 0})
    slugs = [slug for slug, ruleset in plugins.list_playable().items() if ruleset.evidence]
    # A game that a dealer voided after its end is evidence still.
    finished = Table.objects.filter(ranked=True, game__in=slugs, stored_result__isnull=False)
    tables = [*finished.filter(dealt_at__gt=now - LOOKS_BACK).order_by("-dealt_at")[:MAX_GAMES]]
    digest = make_digest(" ".join(sorted(table.pk for table in tables)))
    if last and last.digest == digest:
        return
    games: dict[str, tuple[Evidence[Any], list[list[Observation]]]] = {}
    for table in reversed(tables):
        with suppress(faults.Broken), faults.contain_faults(table.pk, pause=False):
            if evidence := plugins.list_playable()[table.game].evidence:
                games.setdefault(table.game, (evidence, []))[1].append([*_observe(table)])
    weighed = suspicion.weigh_evidence(games)
    findings = [
        _build_finding(games[each.game][0], each)
        for each in weighed.findings
        if each.chance <= SHOWN_UP_TO
    ]
    with queue_transaction():
        Weighing.objects.update(digest=digest, games=len(tables), pairs=weighed.pairs)
        was_flagged = _list_flagged_pairs()
        Finding.objects.all().delete()
        Finding.objects.bulk_create(findings)
        for pair in _list_flagged_pairs() - was_flagged:
            _tell_dealers(pair)


def _observe(table: Table) -> Iterator[Observation]:
    """By member. A seat that changed hands is left out, since it was not one person's play."""
    ruleset = table.ruleset
    seats = Occupancy.objects.filter(table=table)
    holders = Counter(seats.values_list("seat", flat=True))
    people = seats.filter(bot_level="", user__is_active=True).values_list("seat", "user")
    members = {seat: user for seat, user in people if holders[seat] == 1}
    state = ruleset.read_state(Snapshot.objects.get(table=table).state or {})
    for each in ruleset.evidence.observe(state) if ruleset.evidence else ():
        if not is_sound(each, table.seats):
            raise ValueError("An observation needs two seats, and a chance between 0 and 1.")
        if each.player in members and each.other in members:
            yield each._replace(player=members[each.player], other=members[each.other])


def _build_finding(evidence: Evidence[Any], found: suspicion.Finding) -> Finding:
    player, other = found.pair
    said = evidence.describe(Account(account=player), Account(account=other), found.tally)
    sentence = phrase("{game}: {count}", game=plugins.list_playable()[found.game].title, count=said)
    return Finding(
        player_id=player, other_id=other, sentence=dump_sentence(sentence), chance=found.chance
    )


def _list_flagged_pairs() -> set[frozenset[int]]:
    flagged = Finding.objects.filter(chance__lte=suspicion.FLAG_AT)
    return {*map(frozenset, flagged.values_list("player", "other"))}


def _tell_dealers(pair: frozenset[int]) -> None:
    news = phrase("The play of two members is hard to put down to chance. The desk has the counts.")
    dealers = User.objects.dealers().exclude(pk__in=pair)
    outbox.notify(dealers, f"evidence {min(pair)} {max(pair)}", news, reverse("desk-fair-play"))


def list_findings(dealer: User, member: User | None = None) -> list[Line]:
    """The most striking first. A dealer is shown none about themselves."""
    found = Finding.objects.exclude(player=dealer).exclude(other=dealer)
    if member:
        found = found.filter(Q(player=member) | Q(other=member))
    findings = [*found.select_related("player", "other").order_by("chance", "pk")]
    said, names = load_sentences((each.sentence for each in findings), "the evidence")
    say = HtmlRenderer(others=names).say
    return [Line(each, mark_safe(say(text))) for each, text in zip(findings, said, strict=True)]
