import pytest


@pytest.fixture(autouse=True)
def committed(transactional_db):
    """Other processes see only what is committed."""
