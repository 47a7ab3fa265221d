"""Matching a file's players with members, renumbering them, and making placeholders."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count
from typing import Any

from django.core.exceptions import ValidationError
from django.db.models import Exists, OuterRef
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts import names
from accounts.models import FIRST_BOT, Roll, User
from games.engine import phrases
from games.engine.phrases import phrase
from games.locking import lock_ledger
from games.moderation import audit
from games.moderation.models import Work
from games.moderation.work import Draft, Outdated, replanning
from games.notices import outbox
from games.notices.models import Notice
from games.tables.models import Occupancy, filter_hiding_names
from games.tables.rendering.sentences import refer_to
from league.standings import ledger
from league.standings.models import LedgerRow, MergedPlayer
from league.transfer.importing.problems import BadCell, Problems, quote
from league.transfer.importing.roster import Entrant

# Above every member's number, and below every bot's.
OUT_OF_THE_WAY = FIRST_BOT // 2
MOVE_COST = 15


@dataclass
class Enrolment:
    players: dict[str, User] = field(default_factory=dict)
    """By the key of their name in the file. A newcomer is not saved yet."""
    newcomers: list[User] = field(default_factory=list)
    moves: dict[User, int] = field(default_factory=dict)
    """Members who get another gambler number."""
    last_number: int = 0
    """The last that had been given out when the plan was made."""

    def number_of(self, player: User) -> int:
        return self.moves.get(player, player.gambler_number) if player.pk else player.gambler_number

    def listed(self) -> list[tuple[int, User]]:
        """By the numbers that they will have."""
        return sorted({self.number_of(player): player for player in self.players.values()}.items())

    def notes(self) -> Iterator[str]:
        if new := len(self.newcomers):
            made = ngettext(
                "%d player is new, and becomes a placeholder.",
                "%d players are new, and become placeholders.",
                new,
            )
            yield made % new
        for member, number in self.moves.items():
            parts = {"name": member.username, "old": member.gambler, "new": f"#{number:02}"}
            yield _("%(name)s moves from gambler %(old)s to %(new)s.") % parts


def plan_enrolment(
    entrants: Iterable[Entrant], *, is_roster: bool, formerly: Mapping[str, int] | None = None
) -> Enrolment:
    """`formerly` has the ids of members who were imported under names that they no longer use."""
    last = Roll.objects.values_list("last", flat=True).first() or 0
    seats = Occupancy.objects.exclude(filter_hiding_names("table__"))
    members = User.objects.annotate(
        has_played=Exists(seats.filter(user=OuterRef("pk")))
        | Exists(LedgerRow.objects.filter(player=OuterRef("pk")))
    ).in_bulk()
    known = {key: members[pk] for key, pk in (formerly or {}).items()}
    known |= {member.name_key: member for member in members.values()}
    # A merged placeholder's name means its member, and its number nothing.
    merged = dict(MergedPlayer.objects.values_list("placeholder", "member"))
    known = {key: members[merged.get(each.pk, each.pk)] for key, each in known.items()}
    retired = {members[old].gambler_number: member for old, member in merged.items()}
    holders = {member.gambler_number: member for member in members.values()}
    looks = {names.make_skeleton(each.username): each.username for each in members.values()}
    enrolment, problems = Enrolment(last_number=last), Problems()
    wanted: dict[int, Entrant] = {}
    given: dict[str, Entrant] = {}
    for each in entrants:
        with problems.on_line(each.line):
            if each.key not in enrolment.players:
                enrolment.players[each.key] = known.get(each.key) or _build_placeholder(each, looks)
            player = enrolment.players[each.key]
            if each.number and retired.get(each.number, 0) != player.pk:
                own = given.setdefault(player.name_key, each)
                _require_agreement(each, own, wanted.setdefault(each.number, each), enrolment)
    problems.refuse_any()

    named = {player.pk for player in enrolment.players.values()} if is_roster else set()
    displaced = []
    for number, each in wanted.items():
        player, holder = enrolment.players[each.key], holders.get(number)
        with problems.on_line(each.line):
            if holder is player:
                continue
            if holder and not _may_move(holder, named):
                raise _make_held_error(number, holder)
            if holder and holder.name_key not in given:
                displaced.append(holder)
            if not player.pk:
                player.gambler_number = number
            elif _may_move(player, named):
                enrolment.moves[player] = number
            else:
                raise _make_settled_error(player, number)
    problems.refuse_any()

    free = count(max(last, *holders, *wanted, 0) + 1)
    enrolment.moves |= {member: next(free) for member in displaced}
    enrolment.newcomers = [player for player in enrolment.players.values() if not player.pk]
    for newcomer in enrolment.newcomers:
        newcomer.gambler_number = newcomer.gambler_number or next(free)
    return enrolment


def add_enrolment(draft: Draft, enrolment: Enrolment) -> None:
    """After these steps, each player has the number that `number_of` gives."""
    moves = [(member.pk, member.gambler_number, new) for member, new in enrolment.moves.items()]
    draft.add(renumber_members, moves, MOVE_COST)
    newcomers = [(new.gambler_number, new.username, new.is_active) for new in enrolment.newcomers]
    draft.add(make_placeholders, newcomers)


def reserve_numbers(dealer: User | None, enrolment: Enrolment) -> None:
    """In the transaction that begins the work, so that no sign-up takes a number of the plan's."""
    roll = Roll.lock()
    if roll.last != enrolment.last_number:
        raise Outdated
    lock_ledger()
    planned = [*enrolment.moves.values(), *(new.gambler_number for new in enrolment.newcomers)]
    roll.last = max([roll.last, *planned])
    roll.save()
    if enrolment.newcomers:
        sentence = phrases.ngettext(
            "Made a placeholder for {count} player.",
            "Made placeholders for {count} players.",
            len(enrolment.newcomers),
        )
        audit.record_action(dealer, sentence)


@replanning
def enrol_roster(dealer: User | None, roster: Sequence[Entrant]) -> Enrolment:
    draft = Draft(ledger.LANE, dealer)
    enrolment = plan_enrolment(roster, is_roster=True)
    add_enrolment(draft, enrolment)
    with draft.begin(phrase("Importing the roster")):
        reserve_numbers(dealer, enrolment)
    return enrolment


def make_placeholders(_work: Work, newcomers: list[tuple[int, str, bool]]) -> None:
    Roll.lock()
    keys = [names.make_name_key(name) for _number, name, _is_active in newcomers]
    taken = {*User.objects.filter(name_key__in=keys).values_list("name_key", flat=True)}
    players = []
    for key, (number, name, is_active) in zip(keys, newcomers, strict=True):
        # Someone has taken the name since the plan. No member's name can hold a "#".
        free = f"#{number:02} {name}"[: names.MAX_NAME_LENGTH] if key in taken else name
        player = User(username=free, name_key=names.make_name_key(free), gambler_number=number)
        player.is_active = player.is_placeholder = is_active
        player.set_unusable_password()
        players.append(player)
    User.objects.bulk_create(players)


def _build_placeholder(entrant: Entrant, looks: dict[str, str]) -> User:
    """`looks` has every name by its skeleton, and gains this one."""
    player = User(username=entrant.name, name_key=entrant.key, is_placeholder=True)
    # So a download of results names a deleted account, which is nobody's to claim.
    if entrant.number and entrant.name == f"#{entrant.number:02}":
        player.is_active = player.is_placeholder = False
        return player
    try:
        names.validate(entrant.name)
    except ValidationError as error:
        raise BadCell(f"{quote(entrant.name)}: {error.messages[0]}") from error
    alike = looks.setdefault(names.make_skeleton(entrant.name), entrant.name)
    if alike != entrant.name:
        twins = _(
            "%(name)s looks like %(other)s, but has other characters. If they are one player, "
            "use one spelling. If not, change this one so that they can be told apart."
        )
        raise BadCell(twins % {"name": quote(entrant.name), "other": quote(alike)})
    return player


def _require_agreement(each: Entrant, own: Entrant, first: Entrant, enrolment: Enrolment) -> None:
    """With the first line that numbers this player, and the first that has this number."""
    is_theirs = enrolment.players[first.key] is enrolment.players[each.key]
    if own.number != each.number or not is_theirs:
        other = own if is_theirs else first
        clash = _(
            "%(name)s is #%(number)02d here, but line %(line)d has %(other)s as #%(its)02d. "
            "Give each player one number of their own."
        )
        here = {"name": each.name, "number": each.number}
        raise BadCell(
            clash % {**here, "line": other.line, "other": other.name, "its": other.number}
        )


def _may_move(member: User, named: set[int]) -> bool:
    is_fresh = not vars(member)["has_played"] and not member.is_placeholder
    # A deleted account is known by its number alone.
    return member.username != member.gambler and (member.pk in named or is_fresh)


def _make_held_error(number: int, holder: User) -> BadCell:
    if holder.username == holder.gambler:
        gone = _("#%02d belongs to a deleted account. Give this player another, or none.")
        return BadCell(gone % number)
    held = _(
        "%(name)s holds #%(number)02d. If that is this player, write that name. If not, change "
        "the number here, or import a roster that gives %(name)s another."
    )
    return BadCell(held % {"name": holder.username, "number": number})


def _make_settled_error(member: User, number: int) -> BadCell:
    settled = _(
        "%(name)s is gambler %(old)s, not #%(new)02d. Change the number here, or import a roster "
        "that gives them the new one."
    )
    return BadCell(settled % {"name": member.username, "old": member.gambler, "new": number})


def renumber_members(work: Work, moves: list[tuple[int, int, int]]) -> None:
    """Each is a member's id, their number before the import, and their number after it."""
    Roll.lock()
    lock_ledger()  # Before any member's row changes: a payout holds this lock, and needs them.
    for pk, old, new in moves:
        member = User.objects.get(pk=pk)
        # Whoever has the number now moves later, and keeps this member's until then.
        User.objects.filter(gambler_number=new).exclude(pk=pk).update(gambler_number=OUT_OF_THE_WAY)
        User.objects.filter(pk=pk).update(gambler_number=new)
        displaced = User.objects.filter(gambler_number=OUT_OF_THE_WAY)
        displaced.update(gambler_number=member.gambler_number)
        old_path, new_path = (reverse("ledger", args=[each]) for each in (old, new))
        Notice.objects.filter(user=member, path=old_path).update(path=new_path)
        change: dict[str, Any] = {"old": f"#{old:02}", "new": f"#{new:02}"}
        done = phrase("Moved {member} from {old} to {new}.", member=refer_to(member), **change)
        audit.record_action(work.dealer, done, member=member)
        if not member.is_placeholder:
            news = phrase("An import changed your gambler number from {old} to {new}.", **change)
            key = f"gambler {new} {timezone.now().timestamp()}"
            outbox.notify([member], key, news, reverse("profile"))
