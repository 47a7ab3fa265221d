"""A member's waiting notices as one piece of news, made only from what they may see."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from games.notices import choices, wording
from games.notices.models import PROMPTS, Channel, Kind, Notice
from games.notices.outbox import REMINDER_REACH
from games.tables import access
from games.tables.hooks import Change
from games.tables.models import Status
from games.tables.paces import Pace
from games.tables.sight import Happening, Sight


@dataclass(frozen=True)
class News:
    """What one table has to tell."""

    sight: Sight
    notices: list[Notice]

    @property
    def headline(self) -> str:
        sight, table = self.sight, self.sight.table
        subjects = {wording.get_subject(notice) for notice in self.notices}
        # News of a seat or of a proposal is neither a call to move nor a pause.
        is_about_play = not subjects <= {*Change} - {Change.CLOCK}
        if not sight.is_seated:
            what = wording.gist([Change.SEAT_LOST])
        elif table.status == Status.VOID:
            what = wording.describe_void(table)
        elif table.result:
            what = wording.gist([Kind.RESULT])
        elif is_about_play and table.status == Status.PAUSED and not sight.owes_answer:
            what = _("paused")
        else:
            is_owed = is_about_play and sight.todo
            what = wording.gist(subjects | {Kind.MOVE} if is_owed else subjects)
        return wording.headline(table, what)

    @property
    def tells_of_deal(self) -> bool:
        return any(notice.kind == Kind.DEAL for notice in self.notices)

    @property
    def events(self) -> list[Happening]:
        since = min(notice.created_at for notice in self.notices)
        return [event for event in self.sight.events() if event.at >= since]


@dataclass(frozen=True)
class Digest:
    tables: list[News]
    league: list[Notice]

    @property
    def notices(self) -> list[Notice]:
        return [notice for news in self.tables for notice in news.notices] + self.league

    @property
    def headline(self) -> str:
        if not self.tables:
            return _("News from the league")
        if len(self.tables) == 1:
            return self.tables[0].headline
        return _("News from %d tables") % len(self.tables)

    @property
    def deadline(self) -> datetime | None:
        """The first that waits for the reader."""
        owed = [news.sight for news in self.tables if news.sight.todo]
        return min((sight.deadline for sight in owed if sight.deadline), default=None)


def digest_for(user: User, channel: Channel, notices: Sequence[Notice]) -> Digest:
    """Leaves out what has gone stale, and what the member does not want by this channel."""
    kinds = choices.wanted(user, channel) if user.is_active else []
    wanted = [notice for notice in notices if notice.kind in kinds]
    sights = access.look_at_all(user, dict.fromkeys(each.table for each in wanted if each.table))
    tables = [News(sight, [each for each in wanted if _is_fresh(each, sight)]) for sight in sights]
    league = [notice for notice in wanted if notice.table is None]
    return Digest([news for news in tables if news.notices], league)


def _is_fresh(notice: Notice, sight: Sight) -> bool:
    table = sight.table
    if notice.table_id != table.pk:
        return False
    subject = wording.get_subject(notice)
    if not sight.is_seated:
        return subject == Change.SEAT_LOST
    if subject in (Change.PAUSE_PROPOSED, Change.PLAY_ON_PROPOSED):
        return sight.owes_answer
    is_this_phase = table.phase is not None and table.phase.key == notice.key
    if notice.kind == Kind.PHASE:
        # A live phase is over before its news would be read.
        return is_this_phase and table.pace != Pace.LIVE
    if notice.kind not in PROMPTS:
        return True
    if not (is_this_phase and sight.todo and sight.deadline and timezone.now() < sight.deadline):
        return False
    return notice.kind == Kind.MOVE or sight.deadline <= notice.created_at + REMINDER_REACH
