import pytest
from django.core.exceptions import ImproperlyConfigured

from league import environment
from league.runtime.address import Address
from tests.services import free_port


@pytest.mark.parametrize(
    ("host", "url"),
    [
        ("127.0.0.2", "http://127.0.0.2:8123"),
        ("localhost", "http://127.0.0.1:8123"),
        ("0.0.0.0", "http://127.0.0.1:8123"),
        ("::", "http://[::1]:8123"),
    ],
)
def test_the_sites_own_address_is_one_that_this_machine_can_call(host, url):
    assert Address.parse(host, "8123").url == url


def test_a_port_is_taken_once_it_is_locked_though_nothing_listens_yet():
    address = Address.parse("127.0.0.1", str(free_port()))
    with (
        address.lock_port(),
        pytest.raises(ImproperlyConfigured, match="in use"),
        address.lock_port(),
    ):
        pass


def test_the_sites_url_may_be_typed_with_capitals(monkeypatch):
    monkeypatch.setenv("SITE_URL", "HTTPS://Cards.Example.org/")
    assert environment.read_site_url() == "https://cards.example.org"
