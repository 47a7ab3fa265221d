"""A member downloads their data, or deletes their account. Their gambler number stays."""

from collections import defaultdict
from contextlib import suppress
from html import unescape
from typing import Any

from allauth.account.models import EmailAddress
from django.contrib.admin.models import LogEntry
from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone
from django.utils.html import strip_tags

from accounts.models import User
from games.exceptions import ActionError, Conflict
from games.moderation import audit
from games.moderation.dealers import require_another_dealer
from games.notices.models import Mute
from games.notices.retention import forget_member
from games.tables import access
from games.tables.actions import practice, resignation, seating
from games.tables.models import IN_PLAY, Input, Status
from games.tables.sight import VisibleTable
from games.talk import posts
from games.talk.models import Bookmark, Post
from league.api import schemas
from league.nights import sign_ups
from league.nights.models import Absence, SignUp
from league.standings.models import MergedPlayer

# Named one by one, so that no new column leaves the site unless someone means it to.
PROFILE = (
    *("username", "gambler_number", "email", "date_joined", "last_login", "time_zone", "theme"),
    *("four_colours", "wants_mail", "is_staff", "is_suspended"),
)
LEDGER = ("kind", "table", "at", "played_at", "game", "chips", "place", "won", "reason")
ByTable = dict[str, list[dict[str, Any]]]


def collect_member_data(user: User) -> dict[str, Any]:
    tables = access.list_visible(user).filter(occupancies__user=user)
    sign_ups = SignUp.objects.filter(member=user).order_by("night__starts_at")
    about_them = audit.render_entries(audit.list_entries_for(user).filter(member=user))
    posts = Post.objects.filter(author=user)
    answers = Post.objects.filter(diary__user=user, is_hidden=False).exclude(author=user)
    written = {
        "moves": _group_by_table(Input.objects.filter(user=user), "at", "phase", "move"),
        "posts": _group_by_table(posts.exclude(diary__user=user), "at", "room", "text"),
        "diary": _group_by_table(posts.filter(diary__user=user), "at", "text"),
        "diary_answers": _group_by_table(answers, "at", "role", "text"),
    }
    return {
        "made_at": timezone.now(),
        "profile": {name: getattr(user, name) for name in PROFILE},
        "tokens": [*user.tokens.order_by("pk").values("label", "created_at")],
        "muted_notices": [*Mute.objects.filter(user=user).order_by("pk").values("channel", "kind")],
        "ledger": [*user.ledger.order_by("pk").values(*LEDGER, season_name=F("season__name"))],
        "tables": [
            _describe_table(sight, written) for sight in access.get_visible_tables(user, tables)
        ],
        "posts_without_a_seat": [
            *posts.exclude(table__occupancies__user=user)
            .order_by("pk")
            .values("table", "at", "room", "text")
        ],
        "bookmarks": [
            *Bookmark.objects.filter(user=user).order_by("pk").values("table", "room", "read_to")
        ],
        "league_nights": [
            *sign_ups.values("confirmed_at", "table", "left_out", starts_at=F("night__starts_at"))
        ],
        "away": [*Absence.objects.filter(member=user).order_by("first").values("first", "last")],
        "desk": [
            {
                "at": line.at,
                "dealer": line.dealer.username if line.dealer else None,
                "text": unescape(strip_tags(line.html)),
            }
            for line in about_them
        ],
    }


def _group_by_table(rows: QuerySet[Any], *fields: str) -> ByTable:
    found: ByTable = defaultdict(list)
    for row in rows.order_by("pk").values("table", *fields):
        found[row.pop("table")].append(row)
    return found


def _describe_table(sight: VisibleTable, written: dict[str, ByTable]) -> dict[str, Any]:
    mine = sight.mine
    assert mine is not None
    return {
        **schemas.Table.of(sight).model_dump(mode="json", exclude={"invitation"}),
        "joined_at": mine.joined_at,
        "left_at": mine.left_at,
        "deadlines": {"met": mine.met, "missed": mine.missed},
        "events": [
            {"at": event.at, "kind": event.kind, "text": event.text, "private": event.private}
            for event in sight.events()
        ],
        **{name: rows[sight.table.pk] for name, rows in written.items()},
        "notes": mine.notes,
    }


def delete_member(user: User) -> None:
    with transaction.atomic():
        require_another_dealer(user)
        user.username, user.email = user.gambler, ""
        user.is_active = user.is_staff = user.is_superuser = user.wants_mail = False
        user.time_zone, user.last_login = "UTC", None
        user.set_unusable_password()
        user.save()
        user.tokens.all().delete()
        EmailAddress.objects.filter(user=user).delete()
        forget_member(user)
        # The admin's history calls a member by the name that they had then.
        LogEntry.objects.filter(object_id=str(user.pk)).update(object_repr=user.gambler)
        for merged in MergedPlayer.objects.filter(member=user).select_related("placeholder"):
            merged.placeholder.username = merged.placeholder.gambler
            merged.placeholder.save()
        posts.forget_member(user)
        sign_ups.forget_member(user)
    for table in access.list_visible(user).filter(status=Status.OPEN, by_dealer=True, host=user):
        with suppress(Conflict):  # A dealer's table never passes to another host.
            seating.cancel_table(user, table.pk)
    for table in access.list_seated_at(user).filter(status=Status.OPEN):
        with suppress(Conflict):  # It was dealt meanwhile, so it is resigned below.
            seating.leave_table(user, table.pk)
    for table in access.list_seated_at(user).filter(status__in=IN_PLAY):
        with suppress(ActionError):  # They are out, or have resigned already.
            give_up = practice.abandon_practice if table.is_practice else resignation.resign_seat
            give_up(user, table.pk)
