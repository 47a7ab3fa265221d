import pytest

from tests.accounts.conftest import mailbox  # noqa: F401
from tests.league.sign_in.stand_in import stand_in_for_providers


@pytest.fixture
def provider(db, settings, monkeypatch):
    with stand_in_for_providers(settings, monkeypatch) as server:
        yield server
