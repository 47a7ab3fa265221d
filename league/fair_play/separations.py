"""Keeping two members apart, in a draw and at ranked tables."""

from collections.abc import Callable, Collection, Iterable, Iterator
from itertools import combinations
from typing import Any
from uuid import uuid4

from django.db import transaction
from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from games.engine.phrases import Phrase, phrase
from games.exceptions import Conflict, Forbidden, Illegal
from games.moderation.audit import AuditEntry
from games.moderation.permissions import require_dealer
from games.notices import outbox
from games.tables.models import Occupancy, Reservation, Table
from games.tables.rendering.sentences import refer_to
from league.fair_play.models import Separation

Pairs = Collection[frozenset[int]]


@transaction.atomic
def keep_apart(dealer: User, one: User, other: User, reason: str) -> None:
    pair = _check_pair(dealer, one, other)
    if not Separation.objects.get_or_create(**pair, defaults={"at": timezone.now()})[1]:
        raise Conflict(_("Those two are kept apart already."), "already_done")
    what = phrase("Keeps {one} and {other} apart.", one=refer_to(one), other=refer_to(other))
    _tell_both(AuditEntry(dealer, what, reason), one, other)


@transaction.atomic
def lift_separation(dealer: User, one: User, other: User) -> None:
    if not Separation.objects.filter(**_check_pair(dealer, one, other)).delete()[0]:
        raise Conflict(_("Those two are not kept apart."), "already_done")
    what = phrase(
        "No longer keeps {one} and {other} apart.", one=refer_to(one), other=refer_to(other)
    )
    _tell_both(AuditEntry(dealer, what), one, other)


def move_separations(placeholder: User, member: User) -> None:
    """In the transaction that merges the one into the other."""
    others = list_kept_from(placeholder)
    list_separations(placeholder).delete()
    for other in {*others} - {member}:
        pair = _order_pair(member, other)
        if Separation.objects.get_or_create(**pair, defaults={"at": timezone.now()})[1]:
            news = phrase(
                "{old} was merged into {new}, who is now kept apart from {other}.",
                old=refer_to(placeholder),
                new=refer_to(member),
                other=refer_to(other),
            )
            _notify_pair((member, other), f"apart {placeholder.pk} {other.pk}", news)


def _check_pair(dealer: User, one: User, other: User) -> dict[str, Any]:
    require_dealer(dealer)
    if one == other:
        raise Illegal(_("Name another member."), "same_member")
    if dealer in (one, other):
        raise Forbidden(_("You are one of the two, so another dealer must do this."), "involved")
    return _order_pair(one, other)


def _order_pair(one: User, other: User) -> dict[str, Any]:
    return dict(zip(("first", "second"), sorted([one, other], key=lambda m: m.pk), strict=True))


def _tell_both(entry: AuditEntry, *pair: User) -> None:
    for member in pair:
        entry.record(None, member)
    key = f"apart {uuid4()}"  # The row's own constraint has made this happen once.
    _notify_pair(pair, key, entry.signed)


def _notify_pair(pair: tuple[User, ...], key: str, news: Phrase) -> None:
    outbox.notify(pair, key, news, reverse("guide", args=["fair-play"]) + "#keeping-two-apart")


def list_separations(member: User) -> QuerySet[Separation]:
    return Separation.objects.filter(Q(first=member) | Q(second=member))


def list_kept_from(member: User) -> list[User]:
    pairs = list_separations(member).select_related("first", "second").order_by("pk")
    return [each.second if each.first == member else each.first for each in pairs]


def find_pairs(members: Iterable[int]) -> set[frozenset[int]]:
    ids = [*members]
    among = Separation.objects.filter(first__in=ids, second__in=ids)
    return {*map(frozenset, among.values_list("first", "second"))}


def refuse_company(member: User, table: Table) -> None:
    """Before they join a table or take over a seat. The caller holds the table's lock."""
    if not table.ranked or not (others := list_kept_from(member)):
        return
    if table.hides_names:  # The answer must not depend on who sits there.
        said = _("%s is kept apart from someone, so only a draw can seat them anonymously.")
        raise Forbidden(said % member.username, "kept_apart")
    # A dealer has chosen these players by name, as for a final.
    if table.by_dealer and Reservation.objects.filter(table=table, user=member).exists():
        return
    seats = Occupancy.objects.filter(table=table, left_at=None, user__in=others)
    if name := seats.values_list("user__username", flat=True).first():
        said = _("The dealers keep %(one)s and %(other)s apart at ranked tables.")
        raise Forbidden(said % {"one": member.username, "other": name}, "kept_apart")


def list_clashes(table: Iterable[int], apart: Pairs) -> Iterator[tuple[int, int]]:
    return (pair for pair in combinations(table, 2) if frozenset(pair) in apart)


def separate_pairs(
    tables: list[list[int]], apart: Pairs, cost: Callable[[int, int], Any]
) -> tuple[int, int] | None:
    """Parts each pair by the cheapest swap. Gives a pair that no swap can part, if there is one."""

    def fits(player: int, table: list[int], leaver: int) -> bool:
        return not any(frozenset((player, each)) in apart for each in table if each != leaver)

    stuck = None
    for here in tables if apart else ():
        for pair in [*list_clashes(here, apart)]:
            if not {*pair} <= {*here}:  # An earlier swap has parted these too.
                continue
            swaps = [
                (cost(mover, other), mover, other, there)
                for mover in pair
                for there in tables
                for other in there
                if there is not here and fits(mover, there, other) and fits(other, here, mover)
            ]
            if swaps:
                _cost, mover, other, there = min(swaps)
                here[here.index(mover)], there[there.index(other)] = other, mover
            else:
                stuck = pair
    return stuck
