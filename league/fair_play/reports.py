"""A member's report on another or on a post: making it, who may read it, and answering it."""

from dataclasses import dataclass
from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from games.engine.phrases import phrase
from games.exceptions import Conflict, Illegal, NotFound, RateLimited
from games.locking import Lock, lock_rows
from games.moderation.permissions import require_dealer
from games.notices import outbox
from games.tables import aliases
from games.tables.models import (
    IN_PLAY,
    Host,
    Occupancy,
    Oversight,
    Table,
    could_be_code,
    filter_hiding_names,
)
from games.tables.sight import VisibleTable
from games.tables.sitters import Sitter
from games.talk.models import Post
from games.talk.rooms import Kind, Room
from league.fair_play.models import OPEN, Report

MAX_A_DAY = 10


@dataclass(frozen=True)
class Subject:
    member_id: int
    alias: str = ""
    table: Table | None = None
    post: Post | None = None
    is_from_private_room: bool = False


def choose_player(sight: VisibleTable, player: Sitter) -> Subject:
    return Subject(player.account, player.alias if player.is_disguised else "", sight.table)


def choose_post(sight: VisibleTable, room: Room, number: int) -> Subject:
    """The caller has the `Room`, and so the right to read it."""
    post = Post.objects.filter(table=sight.table, room=room.key, number=number).first()
    if post is None:
        raise NotFound(_("There is no such post."))
    alias = aliases.get_name(post.alias) if sight.table.hides_names else ""
    is_secret = not room.is_public and room.kind != Kind.SPECTATORS
    return Subject(post.author_id, alias, sight.table, post, is_secret)


@transaction.atomic
def make_report(reporter: User, subject: Subject, text: str) -> Report:
    lock_rows(Lock.MEMBER, User.objects.filter(pk=reporter.pk)).get()
    own, now = Report.objects.filter(reporter=reporter), timezone.now()
    if subject.member_id == reporter.pk:
        raise Illegal(_("You cannot report yourself."), "own_report")
    if subject.post and own.filter(post=subject.post, state__in=OPEN).exists():
        raise Conflict(_("You have reported that post already."), "already_done")
    if own.filter(at__gt=now - timedelta(days=1)).count() >= MAX_A_DAY:
        raise RateLimited(_("You may make %d reports a day. Try again tomorrow.") % MAX_A_DAY)
    report = Report.objects.create(at=now, reporter=reporter, text=text, **vars(subject))
    # A notice can be read on a lock screen, so it says nothing of who or what.
    news = phrase("A report waits for a dealer.")
    outbox.notify(list_readers(report), _make_key(report), news, report.get_absolute_url())
    return report


def list_readers(report: Report) -> QuerySet[User]:
    """The dealers who are not involved. `list_for_dealer` is the same rule, turned round."""
    dealers = User.objects.dealers().exclude(pk__in=[report.reporter_id, report.member_id])
    for model in (Occupancy, Host) if report.table_id else ():
        dealers = dealers.exclude(pk__in=model.objects.filter(table=report.table_id).values("user"))
    return dealers


def list_for_dealer(dealer: User) -> QuerySet[Report]:
    """Newest first. The names in one that `is_sealed` are a secret of its game."""
    reports = Report.objects.exclude(reporter=dealer).exclude(member=dealer)
    for model in (Occupancy, Host):
        reports = reports.exclude(
            Exists(model.objects.filter(table=OuterRef("table"), user=dealer))
        )
    has_secret = filter_hiding_names("table__") | Q(
        is_from_private_room=True, table__status__in=IN_PLAY
    )
    looked = Oversight.objects.filter(table=OuterRef("table"), dealer=dealer, has_looked=True)
    reports = reports.annotate(is_sealed=Q(table__isnull=False) & has_secret & ~Exists(looked))
    return reports.select_related("reporter", "member", "dealer", "table").order_by("-at", "pk")


def get_for_dealer(dealer: User, report_id: str) -> Report:
    require_dealer(dealer)
    if could_be_code(report_id) and (found := list_for_dealer(dealer).filter(pk=report_id).first()):
        return found
    raise NotFound(_("There is no such report, or it is for other dealers to read."))


@transaction.atomic
def answer_report(dealer: User, report_id: str, state: str, answer: str) -> None:
    report = get_for_dealer(dealer, report_id)
    still_open = Report.objects.filter(pk=report.pk, state__in=OPEN)
    if not still_open.update(state=state, answer=answer, dealer=dealer):
        raise Conflict(_("This report has just been closed or withdrawn."), "already_done")
    if state in OPEN:
        news = phrase("A dealer is looking into your report.")
    else:
        news = phrase("A dealer has answered your report.")
        _withdraw_notices(report)
    key = f"{_make_key(report)} {state}"
    outbox.withdraw_notices([report.reporter_id], key)  # An open one may be answered again.
    outbox.notify([report.reporter], key, news, reverse("reports"))


@transaction.atomic
def withdraw_report(reporter: User, report_id: str) -> None:
    own = Report.objects.filter(reporter=reporter, pk=report_id if could_be_code(report_id) else "")
    if not own.filter(state__in=OPEN).update(state=Report.State.WITHDRAWN):
        raise Conflict(_("That report is no longer open."), "already_done")
    _withdraw_notices(own.get())


def list_own(reporter: User) -> QuerySet[Report]:
    own = Report.objects.filter(reporter=reporter).select_related("member", "dealer", "table")
    return own.order_by("-at", "pk")


def delete_reports(reports: QuerySet[Report]) -> None:
    for report in reports.filter(state__in=OPEN):
        _withdraw_notices(report)
    reports.delete()


def _withdraw_notices(report: Report) -> None:
    dealers = User.objects.filter(is_staff=True).values_list("pk", flat=True)
    outbox.withdraw_notices([*dealers], _make_key(report))


def _make_key(report: Report) -> str:
    return f"report {report.pk}"
