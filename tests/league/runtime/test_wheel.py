import re
import subprocess
import sys
import zipfile

import pytest

from tests import CHECKOUT

pytestmark = pytest.mark.own_stack


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """The wheel, unpacked as an installer would."""
    folder = tmp_path_factory.mktemp("wheel")
    build = [sys.executable, "-m", "hatchling", "build", "--target=wheel", f"--directory={folder}"]
    subprocess.run(build, cwd=CHECKOUT, check=True, capture_output=True)
    [wheel] = folder.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(folder / "installed")
    return folder / "installed"


def files_in(folder):
    found = (path.relative_to(folder) for path in folder.rglob("*.*"))
    return {path for path in found if "__pycache__" not in path.parts}


def test_the_wheel_carries_every_template_and_static_file(installed):
    assert files_in(installed / "league/templates") == files_in(CHECKOUT / "templates") != set()
    for folder in ("league/static", "games/rulesets"):
        assert files_in(installed / folder) == files_in(CHECKOUT / folder) != set()


def test_the_wheel_serves_pages_and_their_files_from_outside_the_checkout(installed, site):
    site.program = (sys.executable, "-c", "from league.cli import main; main()")
    site.settings["PYTHONPATH"] = str(installed)
    where = "from django.conf import settings; print(*settings.TEMPLATES[0]['DIRS'])"
    assert site.shell(where) == str(installed.resolve() / "league/templates")
    (installed / "league/static/from-the-wheel.txt").write_text("yes")
    try:
        site.start()
        assert site.get("/static/from-the-wheel.txt").text == "yes"
    finally:
        (installed / "league/static/from-the-wheel.txt").unlink()

    for path in ("/", "/rules/double-bluff/", "/guide/", "/accounts/login/", "/api/v1/docs"):
        page = site.get(path)
        assert page.status_code == 200
        files = re.findall(r'"(/static/[^"#]+)', page.text)
        assert {site.get(file).status_code for file in files} == {200}
