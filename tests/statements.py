from contextlib import contextmanager

from django.db import connection


@contextmanager
def noting_sql():
    """Django's own log of queries lacks the text of some that PostgreSQL binds itself."""
    noted = []

    def note(execute, sql, *more):
        noted.append(sql)
        return execute(sql, *more)

    with connection.execute_wrapper(note):
        yield noted
