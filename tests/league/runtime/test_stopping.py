import signal

import pytest

from tests.services import descendants, wait_until

pytestmark = pytest.mark.own_stack


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM], ids=["Ctrl-C", "SIGTERM"])
def test_a_stop_leaves_no_traceback_no_orphan_and_no_trace_of_a_request(either_site, how):
    site = either_site.start()
    site.wait_for_a_sweep()
    with site.client() as browser:
        assert browser.post("/api/v1/tables/telltale/moves").is_client_error
        assert site.stop(how) == 0

    assert f"Bluffhouse is serving at {site.url}/ " in site.log
    assert f"To become its first, open {site.url}/accounts/welcome/" in site.log
    assert "Traceback" not in site.log
    assert "telltale" not in site.log


def test_ctrl_c_is_as_clean_while_the_site_is_starting(site):
    site.launch()
    wait_until(lambda: site.processes("granian"), "the web server's process")

    assert site.stop() == 0
    assert "Traceback" not in site.log


def test_a_killed_serve_takes_its_children_along_and_can_start_again(either_site):
    site = either_site.start()
    assert descendants(site.process.pid)

    assert site.stop(signal.SIGKILL) == -signal.SIGKILL
    assert not site.answers()
    assert site.start().answers()
