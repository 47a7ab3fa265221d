import pytest

from tests.games.talk.common import host_table


@pytest.fixture
def host(cast):
    return cast[4]


@pytest.fixture
def hosted(cast, host):
    return host_table(host, cast[:4], {"silences_out": True})
