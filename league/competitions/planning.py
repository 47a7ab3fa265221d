"""Setting a cup up, and changing its terms."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from games.engine.phrases import phrase
from games.exceptions import Illegal
from games.moderation import audit
from games.moderation.permissions import require_dealer
from games.tables.actions import opening
from games.tables.models import Pace
from games.tables.prizes import check_prizes
from league.competitions import entries, notifications, rounds, stages
from league.competitions.locks import change_cup
from league.competitions.models import Cup, Stage
from league.nights.notifications import format_local_time

# So that a table's name has room for the round too.
MAX_NAME_LENGTH = 40
MAX_AHEAD = timedelta(days=365)


@dataclass(frozen=True)
class Rules:
    """What can change until the final is dealt. It holds from the next deal on."""

    final: Stage
    early: Sequence[Stage] = ()
    pace: str = Pace.OFFICIAL
    interval: timedelta = timedelta(days=1)
    ranked: bool = True
    prizes: list[int] | None = None
    seeding: str = Cup.Seeding.STANDINGS
    """Too late once the cup has begun."""


@dataclass(frozen=True)
class Entry:
    """What only a cup has, and only until it begins. Play-offs take it from their season."""

    name: str
    starts_at: datetime
    is_open: bool = True
    limit: int | None = None


def create_cup(dealer: User, entry: Entry, rules: Rules, members: Sequence[User] = ()) -> Cup:
    require_dealer(dealer)
    cup = Cup(host=dealer, due_at=entry.starts_at)
    _set_entry(cup, entry)
    with transaction.atomic():
        cup.save()
        _set_rules(cup, rules)
        cup.save()
        entries.invite_members(cup, [*members])
        audit.record_action(dealer, phrase("Set up {cup}.", cup=cup.name))
        if cup.is_open:
            time = format_local_time(entry.starts_at)
            news = phrase("Entries for {cup} are open until {time}.", cup=cup.name, time=time)
            notifications.post_bulletin(cup, "open", news)
    return cup


def change_terms(dealer: User, cup_id: int, entry: Entry | None, rules: Rules) -> None:
    require_dealer(dealer)
    with change_cup(cup_id) as cup:
        before = _list_news(cup)
        if entry and cup.is_coming and not cup.season:
            _set_entry(cup, entry)
        _set_rules(cup, rules)
        cup.host = cup.host or dealer
        audit.record_action(dealer, phrase("Changed the terms of {cup}.", cup=cup.name))
        if _list_news(cup) != before and cup.entrants.exists():
            sentence = phrase("The start, games or pace of {cup} have changed.", cup=cup.name)
            notifications.tell_everyone(cup, notifications.make_topic("changed"), sentence)


def _list_news(cup: Cup) -> object:
    """The terms that could change a player's mind."""
    return cup.starts_at, cup.pace, [*cup.stages.order_by("number").values("game", "options")]


def _set_entry(cup: Cup, entry: Entry) -> None:
    name, now = opening.clean_name(entry.name, MAX_NAME_LENGTH), timezone.now()
    if not name:
        raise Illegal(_("Give the cup a name."), "name_length")
    if entry.starts_at != cup.starts_at and not now < entry.starts_at <= now + MAX_AHEAD:
        raise Illegal(
            _("Choose an hour that is still to come, within a year of today."), "start_range"
        )
    cup.name, cup.starts_at = name, entry.starts_at
    cup.is_open, cup.limit = entry.is_open, entry.limit


def _set_rules(cup: Cup, rules: Rules) -> None:
    if rules.prizes is not None:
        if not rules.ranked:
            raise Illegal(_("Only ranked games pay prizes. Rank them, or set none."), "prizes")
        check_prizes(rules.prizes, rules.final.table_size)
    rounds.store_stages(cup, stages.complete_stages(rules.early, rules.final))
    cup.pace, cup.interval = rules.pace, rules.interval
    cup.ranked, cup.prizes = rules.ranked, rules.prizes
    if cup.is_coming:
        cup.seeding = rules.seeding
