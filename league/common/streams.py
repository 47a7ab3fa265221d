"""Who may follow a table's stream, and for how long. `league.runtime.front` keeps it open."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field

from django.contrib.auth.models import AnonymousUser
from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from accounts.digests import make_digest
from accounts.models import Someone, User
from games.exceptions import NotFound
from games.sql import match_any, run_sql
from games.tables import access

# In a request's META, where the front puts a function that takes a `Follower`.
FOLLOW = "bluffhouse.follow"


@dataclass(frozen=True)
class Follower:
    table_id: str
    is_private: bool = False
    invitation: str = ""
    user_id: int | None = None
    is_spectator: bool = False
    # What a member came with: a token's digest, or a session and the password's hash at the time.
    token: str = field(default="", repr=False)
    session: str = field(default="", repr=False)
    password: str = field(default="", repr=False)


def open_stream(
    request: HttpRequest, user: Someone, table_id: str, invitation: str, token: str = ""
) -> HttpResponse:
    """Under plain WSGI a stream would hold a thread, so 204 tells the client to poll."""
    sight = access.get_visible_table(user, table_id, invitation)
    if FOLLOW not in request.META or request.method != "GET":
        return HttpResponse(status=204)
    credentials = {}
    if token:
        credentials = {"token": make_digest(token)}
    elif isinstance(user, User):
        credentials = {"session": request.session.session_key or "", "password": user.password}
    is_private, is_spectator = sight.table.private, sight.spectator is not None
    follower = Follower(table_id, is_private, invitation, user.pk, is_spectator, **credentials)
    request.META[FOLLOW](follower)
    # The header is for nginx, which would hold the events back.
    return HttpResponse(content_type="text/event-stream", headers={"X-Accel-Buffering": "no"})


def find_signed_out(followers: Collection[Follower]) -> set[Follower]:
    """Those whose account, token, session or password is no longer what let them in."""
    now = connection.ops.adapt_datetimefield_value(timezone.now())
    gone = _find_missing(
        {each.session for each in followers},
        "session_key",
        "django_session WHERE expire_date > %s",
        now,
    )
    gone |= _find_missing(
        {each.token for each in followers},
        "digest",
        "accounts_apitoken t JOIN accounts_user u ON u.id = t.user_id WHERE u.is_active",
    )
    among, users = match_any({each.user_id for each in followers if each.password})
    gone |= _find_missing(
        {each.password for each in followers},
        "password",
        f"accounts_user WHERE is_active AND id {among}",
        users,
    )
    return {each for each in followers if gone & {each.session, each.password, each.token}}


def _find_missing(wanted: set[str], column: str, rows: str, *values: object) -> set[str]:
    if not (wanted := wanted - {""}):
        return set()
    among, listed = match_any(wanted)
    rest = f"FROM {rows} AND {column} {among}"
    # Nearly always, all are there. A count spares fetching thousands of rows.
    if run_sql(f"SELECT count(DISTINCT {column}) {rest}", *values, listed) == [(len(wanted),)]:
        return set()
    return wanted - {each for (each,) in run_sql(f"SELECT {column} {rest}", *values, listed)}


def find_shut_out(followers: Collection[Follower]) -> set[Follower]:
    """Those who can no longer see their table. It costs queries for each viewer."""
    alike = defaultdict(list)
    for each in followers:
        alike[each.user_id, each.table_id, each.invitation].append(each)
    found: set[Follower] = set()
    for (user_id, table_id, invitation), group in alike.items():
        try:
            user = User(pk=user_id) if user_id else AnonymousUser()
            access.get_visible_table(user, table_id, invitation)
        except NotFound:
            found.update(group)
    return found
