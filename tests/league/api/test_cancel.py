from tests.league.api.calling import answer, error_code, nothing_changes, refusal


def cancel(caller, table):
    return caller.post(f"/tables/{table.id}/cancel")


def test_the_host_cancels_a_table_once(waiting, hidden, ada):
    for table in (waiting, hidden):
        assert answer(cancel(ada, table))["status"] == "void"
        assert error_code(cancel(ada, table), 409) == "cancelled"


def test_only_the_host_may_cancel(waiting, hidden, ben):
    with nothing_changes():
        assert error_code(cancel(ben, waiting), 403) == "not_host"
        refusal(cancel(ben, hidden), 404)


def test_a_dealt_table_cannot_be_cancelled(bluff, ada):
    with nothing_changes():
        assert error_code(cancel(ada, bluff), 409) == "already_dealt"
