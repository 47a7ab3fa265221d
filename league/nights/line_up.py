"""The draw of a night as things stand. The preview and the deal both come from here."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial
from itertools import chain, permutations

from django.db.models import Case, Exists, OuterRef, QuerySet, When
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from accounts.models import User
from games.exceptions import Conflict
from games.moderation.models import HouseRules
from games.tables import plugins
from games.tables.models import Status, filter_hiding_names
from league.fair_play import separations
from league.nights import absences, draw
from league.nights.models import LeftOut, Night, Seating, SignUp
from league.standings import ledger, seasons

MEETINGS_REMEMBERED = timedelta(days=365)
# The draw avoids a pair that is kept apart as if they had met this often. A swap does the rest.
APART_AS_MEETINGS = 1000


@dataclass(frozen=True)
class LineUp:
    tables: list[list[SignUp]]
    """By `drawn_to`, so a table that was broken up is here as an empty list."""
    left_out: list[SignUp]
    """Each with its reason set, though not saved. Those with no seat come first, in queue order."""
    legal_sizes: Sequence[int]
    met: draw.Meetings


def build_line_up(night: Night, refused: Collection[int] = ()) -> LineUp:
    """Until the roll call opens, it takes everyone who has signed up as confirmed."""
    ruleset = plugins.list_playable().get(night.game)
    if ruleset is None:
        raise Conflict(
            _("This night’s game is not installed. Install it, or choose another."), "not_installed"
        )
    sizes = ruleset.seat_counts_for(ruleset.read_options(night.options))
    entries = sort_by_priority(night, night.sign_ups.select_related("member"))
    absent = absences.find_absent_during(night, (each.member for each in entries))
    host = find_host(night) if ruleset.has_host else None
    for each in entries:
        if each.member_id in absent:
            each.left_out = LeftOut.AWAY
        elif night.is_calling and each.confirmed_at is None:
            each.left_out = LeftOut.UNANSWERED
        elif each.member_id in refused or each.member == host or not may_play(each.member):
            each.left_out = LeftOut.REFUSED
    entries.sort(key=lambda each: each.placing)
    queue = {each.member_id: each for each in entries if not each.left_out}

    standing = max((each.drawn_to + 1 for each in entries if each.drawn_to is not None), default=0)
    kept: list[list[int]] = [[] for _table in range(standing)]
    for pk, each in queue.items():
        if each.drawn_to is not None:
            kept[each.drawn_to].append(pk)
    met = _count_meetings(night, queue)
    drawn, benched = _draw_apart(night, queue, sizes, met, kept)
    tables = [sorted(map(queue.pop, table), key=_get_gambler_number) for table in drawn]
    others = [each for each in entries if each.left_out]
    for pk, each in queue.items():
        # At an anonymous night, the reason would tell them that the other has signed up.
        each.left_out = LeftOut.APART if pk in benched and not night.anonymous else LeftOut.NO_ROOM
    return LineUp(tables, [*queue.values(), *others], sizes, met)


def _draw_apart(
    night: Night,
    queue: dict[int, SignUp],
    sizes: Sequence[int],
    met: draw.Meetings,
    kept: list[list[int]],
) -> tuple[list[list[int]], set[int]]:
    """The tables, and who sits out since no swap parts them from someone with a better claim."""
    apart, benched, seed = separations.find_pairs(queue), set[int](), _make_seed(night)
    pinned = {pk for pk in queue if queue[pk].placing == SignUp.Placing.PINNED}
    avoided = met + Counter(
        {both: APART_AS_MEETINGS for pair in apart for both in permutations(pair, 2)}
    )
    rank = partial(_sort_by_standing, night) if night.seating == Seating.STANDING else None

    def cost(mover: int, other: int) -> tuple[int, int]:
        return len(pinned & {mover, other}), abs(position[mover] - position[other])

    while True:
        playing = [pk for pk in queue if pk not in benched]
        drawn = draw.draw_tables(
            playing, sizes, night.table_size, avoided, seed, kept, pinned, rank
        )
        position = {pk: index for index, pk in enumerate(chain(*drawn))}
        if (stuck := separations.separate_pairs(drawn, apart, cost)) is None:
            return drawn, benched
        benched.add(max(stuck, key=playing.index))


def _make_seed(night: Night) -> int:
    """Nobody may be able to work out an anonymous night's draw for themselves."""
    seed = int(night.starts_at.timestamp()) + night.redraws
    return int(salted_hmac("draw", str(seed)).hexdigest(), 16) if night.anonymous else seed


def read_draw_terms(night: Night) -> object:
    """All that a dealer or the job can change about the draw, to tell if one is out of date."""
    moved = night.sign_ups.exclude(drawn_to=None, placing=SignUp.Placing.IN_TURN).order_by("pk")
    plan = night.status, night.starts_at, night.closes_at, night.revision, night.redraws
    terms = night.game, night.options, night.pace, night.table_size, night.days_of_play
    seating = night.seating, night.anonymous
    return plan, terms, seating, [*moved.values_list("pk", "drawn_to", "placing")]


def find_host(night: Night) -> User | None:
    """The dealer who planned it, or another if they no longer can."""
    own_first = Case(When(pk=night.host_id, then=0), default=1)
    return User.objects.dealers().order_by(own_first, "pk").first()


def may_play(member: User) -> bool:
    return member.is_active and not member.is_suspended


def sort_by_priority(night: Night, sign_ups: Iterable[SignUp]) -> list[SignUp]:
    """First those who are owed most seats, then those who sat out last, then as they confirmed."""
    entries = [*sign_ups]
    owed, history = Counter[int](), defaultdict(list)
    missed = _list_missed_seats(night, (each.member_id for each in entries))
    for member, at, is_owed in missed.order_by("-night__closes_at"):
        owed[member] += is_owed
        history[member].append(at)
    entries.sort(key=lambda each: (each.confirmed_at is None, each.confirmed_at, each.pk))
    # Of two who sat out together, the time before decides. The sort keeps the order of equals.
    entries.sort(key=lambda each: (owed[each.member_id], history[each.member_id]), reverse=True)
    return entries


def goes_first(night: Night, member: User) -> bool:
    """Whether they have confirmed for a night and had no seat, since they last had one."""
    return any(is_owed for *_rest, is_owed in _list_missed_seats(night, [member.pk]))


def find_known_to_go_first(night: Night) -> set[int]:
    """For the dealers, who may not learn who signed up for an anonymous night."""
    missed = _list_missed_seats(night, night.sign_ups.values_list("member", flat=True))
    return {member for member, _at, is_owed in missed.filter(night__anonymous=False) if is_owed}


def _list_missed_seats(
    night: Night, members: Iterable[int]
) -> QuerySet[SignUp, tuple[int, datetime, bool]]:
    """Who confirmed and got no seat, when, and whether they have had none since."""
    seated_since = SignUp.objects.filter(
        member=OuterRef("member"),
        night__closes_at__gt=OuterRef("night__closes_at"),
        table__isnull=False,
    )
    if not night.anonymous:  # Its draw is shown, and would tell who sits under an alias.
        seated_since = seated_since.exclude(filter_hiding_names("table__"))
    confirmed = SignUp.objects.filter(member__in=[*members], confirmed_at__isnull=False)
    in_vain = confirmed.exclude(left_out="").annotate(is_owed=~Exists(seated_since))
    return in_vain.values_list("member", "night__closes_at", "is_owed")


def _sort_by_standing(night: Night, members: list[int]) -> list[int]:
    """In the night's season or, outside every season, for all time."""
    day = night.starts_at.astimezone(HouseRules.current().zone).date()
    return ledger.sort_by_standing(members, seasons.find_season_on(day))


def _count_meetings(night: Night, members: Collection[int]) -> draw.Meetings:
    seats = SignUp.objects.filter(
        member__in=[*members], table__dealt_at__gte=night.starts_at - MEETINGS_REMEMBERED
    ).exclude(table__status=Status.VOID)
    seats = seats.exclude(filter_hiding_names("table__"))  # The desk shows these counts.
    tables = defaultdict(list)
    for table, member in seats.values_list("table", "member"):
        tables[table].append(member)
    return draw.count_meetings(tables.values())


def _get_gambler_number(entry: SignUp) -> int:
    return entry.member.gambler_number
