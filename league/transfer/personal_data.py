"""A member downloads their data, or deletes their account. Their gambler number stays."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from html import unescape
from typing import Any

from allauth.account.models import EmailAddress
from django.contrib.admin.models import LogEntry
from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import F, Q, QuerySet
from django.utils import timezone
from django.utils.html import strip_tags

from accounts import providers, second_step
from accounts.models import User
from games.audience import predictions
from games.audience.models import Follow, Prediction, Score
from games.engine.phrases import phrase
from games.exceptions import ActionError
from games.identity.models import NewsPost
from games.moderation import audit
from games.moderation.dealers import require_another_dealer
from games.moderation.models import Work
from games.moderation.work import STEP_COST, Draft, advance_work, replanning
from games.notices.models import Device, Feed, Mute, Notice
from games.notices.retention import forget_member
from games.notices.webhook import mentions
from games.tables import access
from games.tables.actions import hosting, practice, resignation, seating
from games.tables.models import (
    HOSTS_SEAT,
    UNFINISHED,
    Host,
    Input,
    Oversight,
    Removal,
    Reservation,
    Status,
    Table,
)
from games.tables.rendering.sentences import TextRenderer, load_sentences
from games.tables.sight import VisibleTable
from games.talk import posts
from games.talk.models import Bookmark, Post, PublishedDiary
from league.api import schemas
from league.common.downloads import split_ids
from league.competitions import entries
from league.competitions.models import Berth, Entrant
from league.fair_play import members as fair_play
from league.nights import sign_ups
from league.nights.models import Absence, SignUp
from league.standings.models import MergedPlayer, Rating, Season

# Named one by one, so that no new column leaves the site unless someone means it to.
PROFILE = (
    *("username", "gambler_number", "email", "date_joined", "last_login", "time_zone", "theme"),
    *("four_colours", "wants_mail", "is_staff", "is_suspended", "is_named_host", "about"),
)
LEDGER = ("kind", "table", "at", "played_at", "game", "chips", "place", "won", "reason")
TABLES_AT_ONCE = 20
NOTICES_AT_ONCE = 100
# The league job leaves any tables that remain after this.
WAIT_SECONDS = 5
ByTable = dict[str, list[dict[str, Any]]]


def stream_member_data(user: User) -> Iterator[str]:
    """One JSON object. Its lists grow without end, so each is read a few items at a time."""
    sign_ups = SignUp.objects.filter(member=user).order_by("night__starts_at")
    seatless = Post.objects.filter(author=user).exclude(table__occupancies__user=user)
    as_host = Input.objects.filter(user=user, seat=HOSTS_SEAT)
    bookmarks = Bookmark.objects.filter(user=user)
    addresses = EmailAddress.objects.filter(user=user).order_by("pk")
    merged = MergedPlayer.objects.filter(member=user).order_by("pk")
    won = Season.objects.filter(Q(champions=user) | Q(champions__in=merged.values("placeholder")))
    published = PublishedDiary.objects.filter(diary__user=user)
    lists: dict[str, Iterable[Any]] = {
        "addresses": addresses.values("email", "verified"),
        "merged_names": merged.values_list("placeholder__username", flat=True),
        "tokens": user.tokens.order_by("pk").values("label", "created_at"),
        "linked_accounts": providers.list_links(user).values(
            "provider", "uid", "date_joined", label=F("extra_data__label")
        ),
        "passkeys_and_codes": second_step.list_authenticators(user).values(
            "type", "created_at", "last_used_at", name=F("data__name")
        ),
        "devices": Device.objects.filter(user=user).order_by("pk").values("created_at"),
        "notices": _read_notices(user),
        "muted_notices": Mute.objects.filter(user=user).order_by("pk").values("channel", "kind"),
        "ledger": _read_in_batches(user.ledger.all(), *LEDGER, season_name=F("season__name")),
        "ratings": _read_in_batches(
            Rating.objects.filter(player=user), "game", "mu", "sigma", "games"
        ),
        "seasons_won": won.distinct().order_by("name").values_list("name", flat=True),
        "tables": _read_tables(user),
        "published_diaries": _read_in_batches(published, "at", table=F("diary__table")),
        "posts_without_a_seat": _read_in_batches(seatless, "table", "at", "room", "text"),
        "hosted": _read_in_batches(Host.objects.filter(user=user), "table", "left_at"),
        "dealt_at": _read_in_batches(
            Oversight.objects.filter(dealer=user), "table", "is_named", "has_looked"
        ),
        "seats_kept": _read_in_batches(Reservation.objects.filter(user=user), "table"),
        "removed_from": _read_in_batches(Removal.objects.filter(user=user), "table"),
        "moves_as_host": _read_in_batches(as_host, "table", "at", "phase", "move"),
        "formats": user.formats.order_by("saved_at").values("game", "saved_at", "options"),
        "bookmarks": _read_in_batches(bookmarks, "table", "room", "read_to"),
        "followed": _read_in_batches(Follow.objects.filter(user=user), "table", "at"),
        "played_along": _read_in_batches(
            Prediction.objects.filter(user=user), "table", "at", "question", "answer"
        ),
        "scores_as_spectator": _read_in_batches(Score.objects.filter(user=user), "table", "points"),
        "league_nights": sign_ups.values(
            "confirmed_at", "table", "left_out", starts_at=F("night__starts_at")
        ),
        "cups": _read_in_batches(
            Entrant.objects.filter(member=user), "seed", "has_withdrawn", name=F("cup__name")
        ),
        "cups_won": user.cups_won.order_by("ended_at", "pk").values_list("name", flat=True),
        "cup_rounds": _read_in_batches(
            Berth.objects.filter(entrant__member=user),
            *("place", "is_through"),
            cup=F("round__cup__name"),
            number=F("round__number"),
        ),
        "away": Absence.objects.filter(member=user).order_by("first").values("first", "last"),
        "news": _read_in_batches(
            NewsPost.objects.filter(author=user), "published_at", "title", "text"
        ),
        "desk": _read_desk_entries(user),
        **fair_play.export_member(user),
    }
    profile = {name: getattr(user, name) for name in PROFILE}
    profile["wants_mentions"] = mentions.is_wanted(user)
    profile["has_calendar_link"] = Feed.objects.filter(user=user).exists()
    yield f'{{"made_at": {_dump(timezone.now())},\n"profile": {_dump(profile)}'
    for name, items in lists.items():
        yield f",\n{_dump(name)}: ["
        for index, item in enumerate(items):
            yield f"{',' if index else ''}\n{_dump(item)}"
        yield "]"
    yield "}\n"


def _dump(value: object) -> str:
    return json.dumps(value, cls=DjangoJSONEncoder, indent=1)


def _read_in_batches(rows: QuerySet[Any], *fields: str, **named: F) -> Iterator[Any]:
    rows = rows.order_by("pk")
    for ids in split_ids(rows):
        yield from rows.filter(pk__in=ids).values(*fields, **named)


def _read_tables(user: User) -> Iterator[dict[str, Any]]:
    theirs = access.list_visible(user).filter(occupancies__user=user)
    for ids in split_ids(theirs, TABLES_AT_ONCE):
        moves = Input.objects.filter(user=user, table__in=ids)
        posts = Post.objects.filter(author=user, table__in=ids)
        answers = Post.objects.filter(diary__user=user, is_hidden=False, table__in=ids)
        written = {
            "moves": _group_by_table(moves, "at", "phase", "move"),
            "posts": _group_by_table(posts.exclude(diary__user=user), "at", "room", "text"),
            "diary": _group_by_table(posts.filter(diary__user=user), "at", "text"),
            "diary_answers": _group_by_table(answers.exclude(author=user), "at", "role", "text"),
        }
        for sight in access.get_visible_tables(user, [Table(id=each) for each in ids]):
            if sight.mine:  # They may have left an open table since the download began.
                yield _describe_table(sight, written)


def _read_notices(user: User) -> Iterator[dict[str, Any]]:
    """Most have no sentence of their own: their table's events say what happened."""
    theirs = Notice.objects.filter(user=user).order_by("pk")
    for ids in split_ids(theirs, NOTICES_AT_ONCE):
        notices = [*theirs.filter(pk__in=ids)]
        worded = [each for each in notices if each.sentence]
        sentences, names = load_sentences((each.sentence for each in worded), "a notice")
        tables = {Table(id=each.table_id) for each in worded if each.table_id}
        sitters = {each.table.pk: each.sitters for each in access.get_visible_tables(user, tables)}
        said = dict(zip(worded, sentences, strict=True))
        for each in notices:
            renderer = TextRenderer(sitters.get(each.table_id or "", ()), each.created_at, names)
            yield {
                "at": each.created_at,
                "table": each.table_id,
                "kind": each.kind,
                "text": renderer.say(said[each]) if each in said else None,
            }


def _read_desk_entries(user: User) -> Iterator[dict[str, Any]]:
    theirs = audit.list_entries_for(user).filter(Q(member=user) | Q(dealer=user))
    for ids in split_ids(theirs):
        for line in audit.render_entries(theirs.filter(pk__in=ids)):
            yield {
                "at": line.at,
                "dealer": line.dealer.username if line.dealer else None,
                "text": unescape(strip_tags(line.html)),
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
        "said_no_to_same_again": mine.declines_rematch,
        "alias": sight.own_sitter and sight.own_sitter.alias,
        "used_token": mine.used_token,
        "deadlines": {"met": mine.met, "missed": mine.missed},
        "events": [
            {"at": event.at, "kind": event.kind, "text": event.text, "private": event.private}
            for event in sight.events()
        ],
        **{name: rows[sight.table.pk] for name, rows in written.items()},
        "notes": mine.notes,
    }


@replanning
def delete_member(user: User) -> None:
    """The account closes at once. Its tables are left one by one, even if this process dies."""
    draft = Draft(f"member {user.pk}", user)
    with draft.begin(phrase("Deleting an account")):
        require_another_dealer(user)
        user.username, user.email, user.about = user.gambler, "", ""
        user.is_active = user.is_staff = user.is_superuser = user.wants_mail = False
        user.is_named_host = False
        user.time_zone, user.last_login = "UTC", None
        user.set_unusable_password()
        user.save()
        user.tokens.all().delete()
        providers.list_links(user).delete()
        second_step.list_authenticators(user).delete()
        user.formats.all().delete()
        EmailAddress.objects.filter(user=user).delete()
        forget_member(user)
        # The admin's history calls a member by the name that they had then.
        LogEntry.objects.filter(object_id=str(user.pk)).update(object_repr=user.gambler)
        for merged in MergedPlayer.objects.filter(member=user).select_related("placeholder"):
            merged.placeholder.username = merged.placeholder.gambler
            merged.placeholder.save()
        posts.forget_member(user)
        predictions.forget_member(user)
        sign_ups.forget_member(user)
        entries.forget_member(user)
        fair_play.forget_member(user)
        hosted = Table.objects.filter(status=Status.OPEN, by_dealer=True, host=user)
        own = access.list_own(user).filter(status__in=UNFINISHED)
        kept = Reservation.objects.filter(user=user, table__status=Status.OPEN)
        Removal.objects.filter(user=user).delete()
        draft.end_step()  # A table's lock comes before a member's.
        draft.add(leave_tables, sorted({table.pk for table in [*hosted, *own]}), STEP_COST)
        # Leaving again, with no seat, gives up the one that was kept.
        draft.add(leave_tables, sorted(kept.values_list("table", flat=True)), STEP_COST)
    advance_work(draft.lane, WAIT_SECONDS)


def leave_tables(work: Work, ids: list[str]) -> None:
    user = work.dealer
    assert user is not None
    for table in Table.objects.filter(pk__in=ids):
        with suppress(ActionError):  # If they are a game's only host, the dealers are told.
            hosting.remove_host(user, table.pk, user)
            continue
        # A dealer's table never passes to a player, and nor does a hosted game.
        is_hosted = (table.by_dealer or table.is_hosted) and table.host_id == user.pk
        with suppress(ActionError):  # It has been dealt, so it is resigned below.
            (seating.cancel_table if is_hosted else seating.leave_table)(user, table.pk)
            continue
        table.refresh_from_db()
        with suppress(ActionError):  # They are out, or have resigned already.
            give_up = practice.abandon_practice if table.is_practice else resignation.resign_seat
            give_up(user, table.pk)
