from tests.games.notices.conftest import certificate, service

__all__ = ["certificate", "service"]
