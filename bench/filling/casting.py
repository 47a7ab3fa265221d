"""Who sits at each copy."""

from collections.abc import Collection, Sequence
from datetime import timedelta
from itertools import cycle, islice
from random import Random
from secrets import token_hex

from django.conf import settings
from django.contrib import auth
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.db import transaction
from django.utils import timezone

from accounts.models import User
from bench.filling import copies
from bench.filling.copies import Copy
from bench.filling.originals import game_at
from bench.terms import PAGES_AT_A_TABLE, Cast, Member, Party
from games.tables.models import Pace, Table


def at_random(originals: Sequence[str], count: int, members: Sequence[int]) -> list[Copy]:
    """So many copies, of each original in turn."""
    random, seated = Random(count), [(each, copies.players_of(each)) for each in originals]
    return [
        Copy(original, dict(zip(players, random.sample(members, len(players)), strict=True)))
        for original, players in islice(cycle(seated), count)
    ]


def seat_client(member: User, calls: Table, turns: Table, others: Sequence[int]) -> Member:
    """Signs a member in, and seats them at copies of the same two tables as every other client."""
    game, random = game_at(calls), Random(member.pk)
    assert game.phase is not None
    seat = game.phase.playing[0]
    tables = []
    for original in (calls.pk, turns.pk):
        players = copies.players_of(original)
        stand_ins = dict(zip(players, random.sample(others, len(players)), strict=True))
        tables.append(Copy(original, stand_ins | {players[seat]: member.pk}))
    return Member(_sign_in([member.pk])[member.pk], member.get_absolute_url(), copies.make(tables))


def seat_parties(cast: Cast, count: int, is_live: bool) -> list[Party]:
    """Copies of each original in turn. Where a game has four seats, the fifth page watches."""
    others = [*User.objects.order_by("pk").values_list("pk", flat=True)][len(cast.members) :]
    Random(count).shuffle(others)
    members, seated = cycle(others), [(each, copies.players_of(each)) for each in cast.originals]
    present, wanted = [], []
    for original, players in islice(cycle(seated), count):
        present.append([*islice(members, PAGES_AT_A_TABLE)])
        wanted.append(Copy(original, dict(zip(players, present[-1], strict=False))))
    cookies = _sign_in({member for party in present for member in party})
    ids, now = copies.make(wanted), timezone.now()
    if is_live:
        due = now + Pace.LIVE.length(24)
        Table.objects.filter(pk__in=ids).update(pace=Pace.LIVE, running_since=now, deadline=due)
    return [Party(id, [cookies[m] for m in party]) for id, party in zip(ids, present, strict=True)]


def put_off_deadlines(parties: Sequence[Party]) -> None:
    """Or the sweep would play these tables out during the next part."""
    tables = Table.objects.filter(
        pk__in=[each.table_id for each in parties], deadline__isnull=False
    )
    tables.update(deadline=timezone.now() + timedelta(days=365))


@transaction.atomic
def _sign_in(members: Collection[int]) -> dict[int, str]:
    """Each one's cookie. Django's test client would take ten times as long."""
    sessions, expiry = {}, timezone.now() + timedelta(days=1)
    for member in User.objects.filter(pk__in=members):
        data = {
            auth.SESSION_KEY: str(member.pk),
            auth.BACKEND_SESSION_KEY: settings.AUTHENTICATION_BACKENDS[0],
            auth.HASH_SESSION_KEY: member.get_session_auth_hash(),
        }
        sessions[member.pk] = Session(token_hex(16), SessionStore().encode(data), expiry)
    Session.objects.bulk_create(sessions.values())
    return {pk: f"{settings.SESSION_COOKIE_NAME}={each.pk}" for pk, each in sessions.items()}
