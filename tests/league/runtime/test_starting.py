import socket
import stat

import pytest

from tests.league.runtime.site import Site
from tests.services import free_port

pytestmark = pytest.mark.own_stack

PASSWORD = "hunter2"


def refusal(site, *arguments):
    done = site.run(*arguments or ("serve", "--port", str(site.port)))
    assert (done.returncode, done.stdout) == (1, "")
    [line] = done.stderr.splitlines()
    assert PASSWORD not in line
    return line


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("ALLAUTH_TRUSTED_PROXY_COUNT", "-1"),
        ("API_REQUESTS_PER_MINUTE", "0"),
        ("BLUFFHOUSE_DATA", "/dev/null/league"),
        ("DATABASE_URL", "league"),
        ("DATABASE_URL", f"mysql://ada:{PASSWORD}@127.0.0.1:{{closed}}/league"),
        ("DATABASE_URL", f"postgres://ada:{PASSWORD}@127.0.0.1:port/league"),
        ("DATABASE_URL", f"postgres://ada:{PASSWORD}@127.0.0.1:{{closed}}/league"),
        ("DATABASE_URL", "sqlite:///no/such/folder.sqlite3"),
        ("DATABASE_URL", "sqlite:///secret-key"),
        ("DEBUG", "perhaps"),
        ("EMAIL_URL", f"ada:{PASSWORD}@mail.example.org"),
        ("HEALTH_URL", "/health/"),
        ("OUTAGE_SECONDS", "a minute"),
        ("REDIS_URL", "localhost"),
        ("REDIS_URL", f"redis://:{PASSWORD}@127.0.0.1:{{closed}}/0"),
        ("SITE_URL", "cards.example.org"),
        ("SITE_URL", "https://cards.example.org/league"),
        ("SITE_URL", "https://card_room.example.org"),
    ],
)
def test_a_wrong_setting_stops_the_start_with_one_line_that_names_it(site, name, value):
    site.settings[name] = value.format(closed=free_port())
    assert name in refusal(site)


def test_a_redis_url_that_only_celery_finds_wrong_stops_the_start_too(site, redis):
    site.settings["REDIS_URL"] = redis.url().replace("/0", "/league")
    assert "REDIS_URL" in refusal(site)


@pytest.mark.parametrize("option", ["--port=0", "--port=65536", "--port=http", "--host=a..b"])
def test_a_wrong_option_is_named(site, option):
    assert option.split("=")[0] in refusal(site, "serve", option)


def test_a_busy_port_is_named(site):
    with socket.create_server(("127.0.0.1", site.port)):
        assert f"port {site.port}" in refusal(site)


def test_a_port_is_not_shared_with_another_bluffhouse(site, tmp_path):
    site.start()
    other = Site(tmp_path / "other")
    assert f"port {site.port}" in refusal(other, "serve", "--port", str(site.port))


@pytest.mark.parametrize("command", [["sweep"], ["token", "ada"]], ids=lambda words: words[0])
def test_a_command_says_so_when_the_database_was_never_migrated(either_site, command):
    assert "bluffhouse migrate" in refusal(either_site, *command)


def test_any_command_names_a_database_that_it_cannot_reach(site):
    site.settings["DATABASE_URL"] = f"postgres://ada:{PASSWORD}@127.0.0.1:{free_port()}/league"
    assert "DATABASE_URL" in refusal(site, "sweep")


def test_the_secret_key_is_made_once_and_only_its_owner_may_read_it(site):
    show = "from django.conf import settings; print(settings.SECRET_KEY)"
    path = site.data / "secret-key"

    assert site.shell(show) == site.shell(show) == path.read_text()
    assert stat.S_IMODE(path.stat().st_mode) == 0o600
    path.write_text("")
    assert "secret-key" in refusal(site)


def test_the_deployment_checks_are_clean_with_an_https_address(site):
    check = ("check", "--deploy", "--fail-level=WARNING")
    assert site.run(*check).returncode == 1

    site.settings["SITE_URL"] = "https://cards.example.org"
    done = site.run(*check)
    assert (done.returncode, done.stderr) == (0, "")


def test_the_clock_runs_behind_https_on_an_address_that_is_no_allowed_host(site):
    proxy = f"http://127.0.0.1:{free_port()}"
    site.settings |= {"SITE_URL": "https://cards.example.org", "http_proxy": proxy}
    site.url = f"http://127.0.0.2:{site.port}"
    site.start("--host", "127.0.0.2").wait_for_a_sweep()

    proxied = {"Host": "cards.example.org", "X-Forwarded-Proto": "https"}
    assert site.get("/health/clock/", headers=proxied).status_code == 200
    assert site.get("/standings/", headers=proxied).status_code == 200
    assert site.get("/standings/").status_code == 400


def test_one_part_alone_needs_redis(site):
    assert "REDIS_URL" in refusal(site, "serve", "--only", "beat")


def test_one_part_alone_leaves_the_migrations_to_the_operator(celery_site):
    assert "bluffhouse migrate" in refusal(celery_site, "serve", "--only", "worker")
