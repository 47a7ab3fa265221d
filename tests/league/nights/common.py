from datetime import date, time

from games.engine.phrases import Phrase
from games.moderation.models import DeskEntry
from games.notices.models import Kind, Notice
from games.tables.rendering.sentences import load_sentences
from league.nights import scheduling, sign_ups
from league.nights.line_up import build_line_up
from league.nights.models import Night
from league.nights.plans import Plan
from league.runtime.jobs import do_chores
from tests.conftest import member
from tests.dealing import DOUBLE_BLUFF, LIARS_CLUE

FRIDAY, EIGHT = date(2030, 3, 8), time(20)


def plan(game=LIARS_CLUE, day=FRIDAY, hour=EIGHT, **terms):
    return Plan(game, day, hour, **{"table_size": 5 if game == DOUBLE_BLUFF else 4} | terms)


def schedule(dealer, game=LIARS_CLUE, **terms):
    return scheduling.schedule_night(dealer, plan(game, **terms))


def crowd(size):
    return [member(f"Player {number}") for number in range(size)]


def fresh(night):
    return Night.objects.get(pk=night.pk)


def enter(night, members):
    for each in members:
        sign_ups.sign_up(each, night.pk)


def tick(clock, moment):
    clock.move_to(moment)
    do_chores()


def call_roll(night, members, clock):
    tick(clock, night.calls_at)
    enter(night, members)


def hold(night, members, clock):
    call_roll(night, members, clock)
    tick(clock, night.starts_at)


def drawn(night):
    return [
        {each.member for each in table} for table in build_line_up(fresh(night)).tables if table
    ]


def seated(night):
    return {
        frozenset(occupancy.user for occupancy in t.occupancies.all()) for t in night.tables.all()
    }


def everyone_seated(night):
    return set().union(*seated(night))


def told(member):
    notices = Notice.objects.filter(user=member, kind=Kind.LEAGUE).order_by("pk")
    return [str(Phrase.model_validate(each.sentence)) for each in notices]


def journal():
    stored = DeskEntry.objects.order_by("pk").values_list("stored_sentence", flat=True)
    return [*map(str, load_sentences(stored, "the dealers' log")[0])]


def coming():
    return [*Night.objects.filter(status="coming").order_by("starts_at")]


def hours():
    return [f"{night.starts_at:%d %b %H:%M}" for night in coming()]
