import pytest

from tests.dealing import LIARS_CLUE, deal, open_table
from tests.league.api.calling import Caller


@pytest.fixture
def visitor(db):
    return Caller()


@pytest.fixture
def ada(cast):
    return Caller(cast[0])


@pytest.fixture
def ben(cast):
    return Caller(cast[1])


@pytest.fixture
def olga(outsider):
    return Caller(outsider)


@pytest.fixture
def waiting(cast):
    """Ada alone, at a table for three."""
    return open_table(cast[0])


@pytest.fixture
def hidden(cast):
    """Ada alone, at a private table for three."""
    return open_table(cast[0], private=True)


@pytest.fixture
def bluff(cast):
    return deal(cast[:3], pace="brisk")


@pytest.fixture
def clue(cast):
    return deal(cast[:4], LIARS_CLUE)
