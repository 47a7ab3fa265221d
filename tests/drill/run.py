"""One drill on one stack. It is paced by play, never by the time, so a slow machine can pass."""

import math
import re
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import count
from random import Random
from threading import Event

from django.db import connection
from django.db.models import Sum

from accounts.models import FIRST_BOT
from games.tables.models import Input, LogEntry
from league.nights.models import Night
from league.standings.models import LedgerRow
from tests.drill.audit import audit
from tests.drill.nights import audit_nights, bring_on_a_night
from tests.drill.players import CalledOff, Diary, Players, enrol, keep_trying
from tests.services import wait_until


class Drill:
    def __init__(self, site, faults, options):
        self.site, self.faults, self.options = site, faults, options
        self.diaries, self.struck = [], Counter()
        self.table_numbers = count()
        self.faults_over, self.called_off = Event(), Event()

    def play(self):
        clubs = [enrol(club) for club in range(self.options.at_once)]
        connection.close()
        with ThreadPoolExecutor(len(clubs)) as threads:
            playing = [threads.submit(self._or_call_off, self._play_on, club) for club in clubs]
            self._or_call_off(self._strike)
            for club in playing:
                self._or_call_off(club.result)

    def _or_call_off(self, part, *arguments):
        try:
            with suppress(CalledOff):
                part(*arguments)
        except BaseException:
            self.called_off.set()
            raise

    def _play_on(self, tokens):
        """New tables are opened until the last fault, so that every fault meets play."""
        with self.site.client() as client:
            for number in self.table_numbers:
                if number >= self.options.tables and self.faults_over.is_set():
                    return
                self.diaries.append(diary := Diary())
                random = Random(f"{self.options.seed} {number}")
                Players(client, tokens, random, diary, self.called_off).play_table(number)

    def _strike(self):
        random, total = Random(self.options.seed), self.options.faults
        order = []
        while len(order) < total:
            order += random.sample([*self.faults], len(self.faults))
        for nth, name in enumerate(order[:total]):
            self._wait_for_play(tables=nth * self.options.tables // total)
            bring_on_a_night(nth)
            # Not always just after a sweep.
            time.sleep(random.random())
            self.faults[name]()
            self.struck[name] += 1
            print(f"Fault {nth + 1} of {total}, at table {len(self.diaries)}: {name}", flush=True)
        self.faults_over.set()

    def _wait_for_play(self, tables):
        """Until the clock has run again, moves are being made, and so many tables are begun."""
        heartbeat, moves = self.site.heartbeat(), self._moves()

        def has_recovered():
            return self._moves() > moves and self.site.heartbeat() != heartbeat

        keep_trying(has_recovered, "the site to recover", self.called_off)
        keep_trying(lambda: len(self.diaries) >= tables, "more tables", self.called_off, math.inf)

    def _moves(self):
        return sum(len(diary.moves) for diary in self.diaries)

    def figures(self):
        return {
            "tables finished": sum(diary.is_finished for diary in self.diaries),
            "moves acknowledged": self._moves(),
            "moves by bots": Input.objects.filter(user__gambler_number__gte=FIRST_BOT).count(),
            "nights dealt": Night.objects.exclude(tables=None).count(),
            "phases closed by Ready or the sweep": Input.objects.filter(seat=None).count(),
            **sum((diary.tally for diary in self.diaries), Counter()),
            "deadlines moved for an outage": LogEntry.objects.filter(kind="outage").count(),
            "chips paid": LedgerRow.objects.aggregate(all=Sum("chips"))["all"] or 0,
            "faults": self.struck.total(),
            **{f"  {name}": times for name, times in sorted(self.struck.items())},
            "restarts after a hang": self.site.log.count("has gone quiet"),
        }


def run(site, faults, options):
    """Whether every promise was kept."""
    began, drill = time.monotonic(), Drill(site, faults, options)
    drill.play()
    broken = [
        f"Table {diary.table_id} breaks the promise that {promise}."
        for diary in drill.diaries
        for promise in audit(diary.table_id, diary.moves)
    ]
    # The last night may not have been dealt yet.
    with suppress(TimeoutError):
        wait_until(lambda: not audit_nights(), "the nights to be dealt")
    broken += audit_nights()
    # Celery carries on after a job's error, so only the log shows one.
    broken += sorted({*re.findall(r"Task league\.tick\S* (raised .*)", site.log)})
    print(f"The {options.stack} stack, seed {options.seed}, {time.monotonic() - began:.0f} s")
    for name, figure in drill.figures().items():
        print(f"{figure:7} {name}")
    print("\n".join(broken) or "The audit found nothing wrong.")
    return not broken
