"""The records are real tables' downloads. Never remake one: every later version must verify it."""

import json
import os
import subprocess
import sys
from copy import deepcopy
from functools import reduce
from operator import getitem
from pathlib import Path
from random import Random

import pytest
from django.core.management import CommandError, call_command, get_commands
from pydantic import ValidationError

from games.engine.cards import DECK
from games.engine.record import MAX_RECORD_MB, Record, Unverified, make_fingerprint
from games.engine.verification import verify_record
from games.rulesets.double_bluff import DoubleBluff
from tests import CHECKOUT

KEPT = sorted((Path(__file__).parent / "records").glob("*.json"))
BLUFF = Path(__file__).parent / "records" / "double-bluff-1.json"
RECORD = json.loads(BLUFF.read_bytes())
OTHER = "5e" * 32


@pytest.fixture
def refusal(tmp_path):
    def refusal(content, *options):
        file = content if isinstance(content, Path) else tmp_path / "record.json"
        if file is not content:
            file.write_bytes(content if type(content) is bytes else json.dumps(content).encode())
        with pytest.raises(CommandError) as caught:
            call_command("verify", file, *options)
        line = str(caught.value)
        assert line.isprintable()
        assert len(line) < 500
        return line

    return refusal


def changed(record, path, value):
    record = deepcopy(record)
    reduce(getitem, path[:-1], record)[path[-1]] = value
    return record


def test_a_record_of_each_game_is_kept():
    assert {"double-bluff-1", "liars-clue-1", "liars-clue-1-sealed"} <= {file.stem for file in KEPT}


@pytest.mark.parametrize("file", KEPT, ids=lambda file: file.stem)
def test_a_kept_record_verifies(file):
    noted = json.loads(file.read_bytes())["fingerprint"]
    assert call_command("verify", file).endswith(f"from the deal: {noted}")
    as_copied = f" {noted[:30]}\n{noted[30:]}".upper()
    assert call_command("verify", file, fingerprint=as_copied).endswith(f"you noted: {noted}")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_a_record_that_was_saved_again_verifies(tmp_path, encoding):
    record = Record.model_validate(RECORD | {"id": "Zoë ♠"}).sealed().as_json()
    text = json.dumps(record, indent=4, sort_keys=True, ensure_ascii=False).replace("\n", "\r\n")
    (tmp_path / "saved").write_bytes(text.encode(encoding))
    assert call_command("verify", tmp_path / "saved").startswith("Verified")


@pytest.mark.parametrize(
    ("path", "value", "said"),
    [
        (["secret"], OTHER, "The secret does not match the fingerprint"),
        (["secret"], "seven", "damaged: secret"),
        (["fingerprint"], OTHER, "The secret does not match the fingerprint"),
        (["format"], 2, "format is 2"),
        (["format"], True, "format is true"),
        (["game"], "snap\n\x1b[2J\u202e", "snap??[2J? version 1 is not installed"),
        (["game"], "x" * 9000, "The game is unknown"),
        (["game"], "\ud800", "damaged"),
        (["version"], 9, "double-bluff version 9 is not installed"),
        (["version"], "1", "damaged: version"),
        (["options"], {"jokers": 3}, "The options are wrong: jokers"),
        (["joined"], [], "The seating is impossible: 0 joined"),
        (["joined"], ["Ada"] * 100_000, "The seating is impossible: 100000 joined"),
        (["joined"], RECORD["joined"][::-1], "The seating differs"),
        (["players"], RECORD["players"] * 2, "the length of players is 8"),
        (["substitutions"], [], 'is "Eve Lyn", and the replay gives "Ben"'),
        (["substitutions", 0, "seat"], 10**30, "The seating differs"),
        (["inputs", 0, "phase"], "2-claim", 'wrong phase: inputs[0] is in "2-claim"'),
        (["inputs", 0, "seat"], -1, "inputs[0] is by no seat"),
        (["inputs", 0, "seat"], None, "inputs[0] is by no seat"),
        (["inputs", 0, "seat"], 1, "inputs[0], by seat 1, is refused: You do not hold"),
        (["inputs", 0, "move"], None, "That move is malformed"),
        (["inputs"], RECORD["inputs"][:-1], "The game is unfinished"),
        (["inputs"], RECORD["inputs"] * 2, "the game is over before inputs[64]"),
        (["result", "chips", 2], 7, "result.chips[2] is 7, and the replay gives 5."),
        (["events", 1, "cards", 0], "XX", 'shown differs: events[1].cards[0] is "XX"'),
        (["events"], RECORD["events"][:-1], "the length of events"),
        (["state", "stock", 0], "XX", 'cards or moves differ: state.stock[0] is "XX"'),
        (["state"], {}, "The final state is damaged"),
        (["id"], "another", "The checksum differs"),
        (["signed"], "Ada", "damaged: signed"),
    ],
    ids=lambda each: str(each)[:20].encode("ascii", "ignore").decode(),
)
def test_the_line_says_what_differs(refusal, path, value, said):
    assert said in refusal(changed(RECORD, path, value))


def test_another_secret_with_its_own_fingerprint_is_caught(refusal):
    assert "differs" in refusal(RECORD | {"secret": OTHER, "fingerprint": make_fingerprint(OTHER)})


@pytest.mark.parametrize("noted", [OTHER, RECORD["fingerprint"][:8], ""])
def test_another_fingerprint_than_the_noted_one_is_caught(refusal, noted):
    assert "The fingerprint differs" in refusal(BLUFF, "--fingerprint", noted)


def test_a_file_that_is_no_record_gets_a_line(refusal, tmp_path):
    assert "No such file" in refusal(tmp_path / "gone\n")
    assert "Is a directory" in refusal(tmp_path)
    assert "empty" in refusal(b"")
    assert "too large" in refusal(BLUFF.read_bytes().ljust(MAX_RECORD_MB * 2**20 + 1))
    assert "nested too deeply" in refusal(b"[" * 100_000)
    assert "damaged" in refusal(b'{"format": 1, "state": %s}' % (b"[" * 300 + b"]" * 300))
    for content in (BLUFF.read_bytes()[:-9], b"<html>", b"\xff\xfe\xfd", b"9" * 5000):
        assert "not JSON" in refusal(content)
    for data in ([], 1, None, {"detail": "Not yet."}):
        assert "not a game's record" in refusal(data)
    for key in RECORD.keys() - {"format"}:
        assert f"{key}: Field required" in refusal({k: RECORD[k] for k in RECORD if k != key})


def test_rules_that_crash_get_a_line(refusal, monkeypatch):
    monkeypatch.setattr(DoubleBluff, "expire", lambda *_: 1 / 0)
    assert "failed on this record: ZeroDivisionError" in refusal(BLUFF)


def leaves(data, path=()):
    if data and isinstance(data, dict | list):
        for key in data if isinstance(data, dict) else range(len(data)):
            yield from leaves(data[key], (*path, key))
    else:
        yield path, data


def another(value, random):
    """As like the true value as may be, so that its shape does not give it away."""
    if isinstance(value, bool):
        return not value
    if isinstance(value, int):
        return value + 1
    if value in DECK:
        return random.choice([card for card in DECK if card != value])
    if isinstance(value, str):
        return value[:-1] + ("1" if value.endswith("0") else "0")
    return {"a": 0} if value == {} else [0] if value == [] else 0


@pytest.mark.parametrize("file", KEPT, ids=lambda file: file.stem)
@pytest.mark.slow
def test_a_change_to_any_one_value_is_caught(file):
    record, random = json.loads(file.read_bytes()), Random(0)
    # A forger can make the checksum again, so the replay must catch all that it can without it.
    # Only in an open game of Liar's Clue can no move be taken back.
    unproved = ["id", "checksum", *(["inputs"] if file.stem != "liars-clue-1" else [])]
    # Liar's Clue's versions play most games alike.
    unproved += ["version"] if record["game"] == "liars-clue" else []
    for key in record:
        found = [*leaves(record[key], (key,))]
        for path, value in random.sample(found, min(len(found), 12)):
            forged = changed(record, path, another(value, random))
            with pytest.raises((Unverified, ValidationError)):
                check(forged, reseal=key not in unproved)


def check(data, reseal):
    record = Record.model_validate(data)
    verify_record(record.sealed() if reseal else record)


@pytest.mark.slow
def test_the_command_needs_no_league_and_makes_no_file(tmp_path):
    wrong = {"DATABASE_URL": "postgres://127.0.0.1:1/none", "OUTAGE_SECONDS": "many"}
    env = wrong | {"HOME": str(tmp_path), "BLUFFHOUSE_DATA": str(tmp_path / "data")}
    command = [sys.executable, CHECKOUT / "manage.py", "verify"]
    good, bad = (
        subprocess.run([*command, file], env=env, cwd=tmp_path, capture_output=True, text=True)
        for file in (BLUFF, os.devnull)
    )
    assert (good.returncode, good.stderr, good.stdout.count("\n")) == (0, "", 1)
    assert RECORD["fingerprint"] in good.stdout
    assert (bad.returncode, bad.stdout, bad.stderr.count("\n")) == (1, "", 1)
    assert [*tmp_path.iterdir()] == []
    assert get_commands()["verify"] == "league"
