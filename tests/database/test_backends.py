"""Each backend on a database of its own, whichever one the suite runs on."""

import fcntl
import os
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import psycopg
import pytest
from django.db import OperationalError
from django.db.utils import ConnectionHandler

from database.postgresql import base as postgresql
from league import environment
from tests.services import TIMEOUT, Postgres, needs, wait_until


@pytest.fixture
def connect(tmp_path, monkeypatch, django_db_blocker):
    made = []

    def connect(url="", **options):
        monkeypatch.setenv("DATABASE_URL", url)
        config = environment.read_database(tmp_path)
        config["OPTIONS"] |= options
        made.append(ConnectionHandler({"default": config})["default"])
        made[-1].inc_thread_sharing()
        made[-1].ensure_connection()
        return made[-1]

    with django_db_blocker.unblock():
        yield connect
        for connection in made:
            connection.close()


def begin(connection):
    """As `transaction.atomic` does."""
    connection.set_autocommit(False, force_begin_transaction_with_broken_autocommit=True)


def commit(connection):
    connection.commit()
    connection.set_autocommit(True)


def is_taken(turnstile):
    descriptor = os.open(turnstile, os.O_RDONLY)
    try:
        with suppress(BlockingIOError):
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
            return False
        return True
    finally:
        os.close(descriptor)


class TestSqlite:
    @pytest.mark.parametrize("end", [commit, lambda connection: connection.close()])
    def test_a_writer_waits_in_the_queue_until_the_one_before_has_ended(self, connect, end):
        first, second, statements = connect(), connect(timeout=0), []
        second.connection.set_trace_callback(statements.append)
        begin(first)
        with pytest.raises(OperationalError, match="locked"):
            begin(second)
        end(first)
        begin(second)
        assert statements == ["BEGIN IMMEDIATE"]

    def test_a_writer_that_gives_up_leaves_the_queue(self, connect, tmp_path):
        ours = connect(timeout=0)
        with closing(sqlite3.connect(ours.settings_dict["NAME"])) as outsider:
            outsider.execute("BEGIN IMMEDIATE")
            with pytest.raises(OperationalError, match="locked"):
                begin(ours)
        assert not is_taken(tmp_path)
        begin(ours)

    def test_the_turnstile_is_held_while_waiting_for_another_process(self, connect, tmp_path):
        ours = connect(timeout=TIMEOUT)
        with ThreadPoolExecutor() as threads:
            with closing(sqlite3.connect(ours.settings_dict["NAME"])) as outsider:
                outsider.execute("BEGIN IMMEDIATE")
                waiting = threads.submit(begin, ours)
                wait_until(lambda: is_taken(tmp_path), "the writer to reach the turnstile")
            waiting.result()
        assert not is_taken(tmp_path)


@needs("initdb")
@pytest.mark.own_stack
def test_postgresql_plans_once_and_notices_a_hang_up_while_it_is_trusted(connect, monkeypatch):
    def ask(sql, *values):
        ours.close_if_unusable_or_obsolete()  # As each request does.
        return ours.run_again(sql, [*values])

    monkeypatch.setattr(postgresql, "SECONDS_OF_TRUST", 3600)
    with Postgres() as server, psycopg.connect(server.url(), autocommit=True) as operator:
        ours = connect(server.url())
        (before,) = {ask("SELECT pg_backend_pid() + %s", 0)[0] for _request in range(5)}
        prepared = ask("SELECT statement FROM pg_prepared_statements")
        assert prepared == [("SELECT pg_backend_pid() + $1",)]

        operator.execute("SELECT pg_terminate_backend(%s, %s)", [*before, TIMEOUT * 1000])
        assert ask("SELECT pg_backend_pid() + %s", 0) != [before]
        ours.close()
