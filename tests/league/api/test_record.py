from games.tables.models import Snapshot
from tests.dealing import won_by
from tests.league.api.calling import Caller, answer, error_code, refusal


def test_the_record_is_refused_to_everyone_until_the_end(waiting, bluff, ada, visitor, dealer):
    for table in (waiting, bluff):
        for caller in (ada, visitor, Caller(dealer)):
            assert error_code(caller.get(f"/tables/{table.id}/record"), 409) == "not_finished"


def test_a_finished_games_record_holds_its_secret_its_inputs_and_its_result(cast, visitor):
    table = won_by(cast[0], cast[:4])
    record = answer(visitor.get(f"/tables/{table.id}/record"))
    assert record["secret"] == Snapshot.objects.get().secret
    assert [played["move"]["type"] for played in record["inputs"]] == ["guess"]
    assert record["result"] == visitor.look(table)["result"]


def test_a_private_games_record_stays_with_its_players(cast, ada, olga):
    path = f"/tables/{won_by(cast[0], cast[:4], private=True).id}/record"
    answer(ada.get(path))
    refusal(olga.get(path), 404)
