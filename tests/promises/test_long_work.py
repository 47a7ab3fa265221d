"""Long work holds no lock for long, and is all or nothing even through a crash."""

from contextlib import suppress
from datetime import date, timedelta

import pytest
from django.db import OperationalError, connection, transaction
from django.utils import timezone

from accounts.models import User
from games import pacing
from games.exceptions import Conflict
from games.identity.models import NewsPost
from games.moderation import all_tables, work
from games.moderation.models import DeskEntry, Step
from games.notices.models import Notice
from games.tables.models import Occupancy, Table
from league.home import news
from league.runtime.jobs import do_chores
from league.standings import bookings, ledger, ratings, seasons
from league.standings.models import LedgerRow, Rating, Season, Total
from league.submissions.models import Submission, prune_submissions
from league.transfer import merges, personal_data, placeholders
from league.transfer.importing import enrolment, imports
from league.transfer.models import ClaimLink, Import, Receipt
from tests.conftest import member
from tests.dealing import deal, open_table
from tests.league.standings.common import chips, imported, march, take_back
from tests.league.transfer.importing.files import HEADER, enrol, numbers, pay, run
from tests.refusals import refused

FILE = "player,chips,date,game,season\n" + "".join(
    f"{name},{day},2030-02-0{day},Whist,Winter\n"
    for day in (1, 2)
    for name in ("Zed", "Ada", "Yul")
)


def named(name):
    return User.objects.get(username=name)


def after_an_import(action):
    def prepare(dealer):
        pay(FILE)
        return lambda: action(dealer)

    return prepare


def with_tables(action):
    def prepare(dealer):
        for _table in range(2):
            deal([*User.objects.order_by("pk")[:3]])
        open_table(named("Ada"))
        return lambda: action(dealer)

    return prepare


def rating(dealer):
    finishers = [bookings.Finisher(each, each.gambler_number) for each in User.objects.all()]
    bookings.enter_result(dealer, "Whist", date(2030, 3, 1), finishers)
    return ratings.update_ratings


def shorten_winter(dealer):
    seasons.edit_season(dealer, Season.objects.get(), "Cold", date(2030, 1, 1), date(2030, 2, 1))


def sending_news(dealer):
    post = news.publish_post(dealer, "Finals", "On Friday.")
    return lambda: news.send_post(dealer, post.pk)


def removing_news(dealer):
    sending_news(dealer)()
    return lambda: news.remove_post(dealer, NewsPost.objects.get().pk)


WORKS = {
    "news": sending_news,
    "removal": removing_news,
    "import": lambda dealer: lambda: pay(FILE, dealer),
    "roster": lambda _dealer: lambda: enrol("#1 Ben\n#2 Cleo\n#3 Zed\n#4 Ada"),
    "reversal": after_an_import(lambda d: imports.reverse_import(d, Import.objects.get().pk)),
    "players": after_an_import(lambda d: merges.merge_player(d, named("Zed"), named("Ben"))),
    "games": after_an_import(lambda dealer: merges.merge_game(dealer, "Whist", "liars-clue")),
    "links": after_an_import(placeholders.make_links),
    "season": after_an_import(shorten_winter),
    "closing": after_an_import(lambda d: seasons.close_season(d, Season.objects.get())),
    "ratings": rating,
    "pause": with_tables(all_tables.pause_all_tables),
    "extension": with_tables(lambda d: all_tables.extend_all_tables(d, timedelta(hours=1))),
    "deletion": with_tables(lambda _dealer: personal_data.delete_member(named("Ada"))),
}
FACTS = {
    User: ("username", "gambler_number", "is_active", "is_placeholder"),
    LedgerRow: ("player__username", "kind", "chips", "game", "played_at", "season__name"),
    Total: ("player__username", "season", "game", "chips", "results"),
    Season: ("name", "ends_on", "closed_at", "champions__username", "final_rows__chips"),
    Import: ("results", "reversed_at"),
    Receipt: ("name", "result", "row__player__username"),
    Rating: ("player", "mu"),
    ClaimLink: ("member",),
    Table: ("pk", "status", "deadline"),
    Occupancy: ("pk", "is_on_offer"),
    Notice: ("user", "kind"),
    NewsPost: ("sent_at",),
    DeskEntry: ("dealer",),
}


def read_league():
    return [sorted(model.objects.values_list(*FACTS[model]), key=repr) for model in FACTS]


def finish_all():
    for each in work.list_under_way():
        work.advance_work(each.lane)


@pytest.fixture
def small_steps(monkeypatch):
    monkeypatch.setattr(work, "STEP_COST", 1)


@pytest.mark.parametrize("name", WORKS)
@pytest.mark.slow
def test_a_crash_in_any_step_leaves_nothing_or_is_made_good(name, dealer, monkeypatch):
    act = WORKS[name](dealer)
    before = read_league()
    with transaction.atomic():
        act()
        whole = read_league()
        transaction.set_rollback(True)
    assert whole != before

    do_step, crashed = work._do_step, []

    def crash_once_in_each(running, calls):
        do_step(running, calls)
        if running.done not in crashed:
            crashed.append(running.done)
            raise OperationalError("gone")

    monkeypatch.setattr(work, "STEP_COST", 1)
    monkeypatch.setattr(work, "_do_step", crash_once_in_each)
    with pytest.raises(OperationalError):
        act()
    assert read_league() == before
    with suppress(OperationalError):
        act()
    while work.list_under_way():
        with suppress(OperationalError):
            finish_all()
    assert (read_league(), Step.objects.count()) == (whole, 0)
    assert len(crashed) > 1


def test_no_transaction_of_an_import_writes_more_than_a_step(db):
    pay(HEADER + "".join(f"Player {n % 7},{n},2024-03-04\n" for n in range(600)))
    counts = [LedgerRow.objects.count()]
    work.advance_work(ledger.LANE, report=lambda _work: counts.append(LedgerRow.objects.count()))
    assert counts == [243, 493, 600]
    assert sum(chips().values()) == sum(range(600))


def test_a_page_shows_progress_and_refuses_more_until_the_job_is_done(dealer, client, small_steps):
    client.force_login(dealer)
    text = HEADER + "Ada,1,2024-03-04\nBen,2,2024-03-04"
    page = client.post("/desk/import/", {"text": text, "confirm": ""}, follow=True)
    assert ("Importing past results: 50%" in page.text, page["Refresh"]) == (True, "2")
    assert "Importing past results: 50%" in client.get("/standings/").text
    with refused(Conflict, "work_under_way"):
        march()
    do_chores()
    page = client.get("/desk/work/")
    assert ("All is done" in page.text, "Refresh" in page) == (True, False)
    assert chips() == {"Ada": 1, "Ben": 2}


def test_a_command_finishes_earlier_work_and_then_its_own(cast, small_steps):
    batch = pay(FILE)
    run("reverse_import", batch.pk)
    assert (LedgerRow.objects.count(), chips(), Step.objects.count()) == (12, {}, 0)


def test_a_sign_up_during_the_plan_makes_a_new_plan(cast, monkeypatch):
    plan = enrolment.plan_enrolment

    def plan_slowly(*arguments, **named):
        planned = plan(*arguments, **named)
        if "Nia" not in numbers():
            member("Nia")
        return planned

    monkeypatch.setattr(enrolment, "plan_enrolment", plan_slowly)
    enrol("Zed")
    assert (numbers()["Nia"], numbers()["Zed"]) == (6, 7)


def test_a_sign_up_between_steps_gets_neither_a_planned_number_nor_the_chips(cast, small_steps):
    pay(HEADER + "Yul,1,2024-03-04\nZed,2,2024-03-04")
    assert member("Zed").gambler_number == 8
    finish_all()
    assert chips() == {"Yul": 1, "#07 Zed": 2}


def test_a_season_closes_with_what_stands_at_its_last_step(cast, dealer, monkeypatch):
    season = march()
    for number, player in enumerate(cast[:2], start=1):
        imported(player, number)
    monkeypatch.setattr(work, "STEP_COST", 1)
    seasons.close_season(dealer, season, early=True)
    take_back(player=cast[1])
    imported(cast[2], 7)
    finish_all()
    season.refresh_from_db()
    assert sorted(season.final_rows.values_list("chips", flat=True)) == [1, 7]
    assert (chips(season), [*season.champions.all()]) == ({"Ada": 1, "Cleo": 7}, [cast[2]])


def test_a_purge_deletes_a_bounded_number_in_each_statement_and_round(db, monkeypatch):
    monkeypatch.setattr(pacing, "DELETED_AT_ONCE", 2)
    long_ago = timezone.now() - timedelta(days=2)
    Submission.objects.bulk_create(Submission(str(key), long_ago) for key in range(25))
    prune_submissions()
    assert Submission.objects.count() == 25 - 2 * pacing.DELETIONS_IN_A_ROUND
    prune_submissions()
    assert not Submission.objects.exists()


def test_on_sqlite_a_step_leaves_a_gap_as_long_as_itself(transactional_db, monkeypatch):
    gaps, times = [], iter([10, 13])
    monkeypatch.setattr(pacing, "monotonic", lambda: next(times))
    monkeypatch.setattr(pacing, "sleep", lambda gap: gaps.append((gap, connection.in_atomic_block)))
    with pacing.paced_transaction():
        pass
    assert gaps == ([(3, False)] if connection.vendor == "sqlite" else [])
