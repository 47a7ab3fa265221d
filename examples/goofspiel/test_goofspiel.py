from goofspiel import Goofspiel

from games.engine.conformance import check


def test_goofspiel_conforms() -> None:
    check(Goofspiel())
