import pytest

from league.transfer.importing import source
from league.transfer.importing.problems import BadFile
from league.transfer.importing.source import MAX_BYTES, MAX_ROWS
from tests.league.transfer.importing.files import CLEAN, HEADER, read

RESULTS = [("Zoë", 5, "2024-03-04"), ("Eve Lyn", 2, "2024-03-04"), ("Zoë", -1, "2024-03-25")]
SAVED = {
    "clean": CLEAN,
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "a sep line": "sep=:\n" + CLEAN.replace(",", ":"),
    "a title": '"Our" results; by player, 2024\n\n' + CLEAN,
    "a code fence": f"```csv\n{CLEAN}```",
    "empty rows": CLEAN.replace("\n", "\n\n,,\n , \n"),
    "Windows": CLEAN.replace("\n", "\r\n"),
    "an old Mac": CLEAN.replace("\n", "\r"),
    "other headings": CLEAN.replace(HEADER, ' PLAYER\xa0, "Poker Chips",Date:\n'),
    "stray spaces": CLEAN.replace("Eve Lyn", " Eve\xa0 Lyn\u200b").replace(",", " , "),
    "split accents": CLEAN.replace("ë", "e\u0308"),
    "more columns": "name,player,chips,date\n"
    + "".join(f'"a,\nb",{line}\n' for line in CLEAN.splitlines()[1:]),
    "a heading on two lines": 'player,chips,"Our\nnotes",date\n'
    + CLEAN.removeprefix(HEADER).replace(",2024", ",x,2024"),
    "the header again": CLEAN + HEADER.upper(),
    "Markdown": CLEAN.replace(HEADER, HEADER + "---,--:,---\n").replace(",", " | "),
    "Markdown with emphasis": "**Results**\n\n| **Player** | Chips | Date |\n|:--|--:|---|\n"
    "| **Zoë** | **5** | 2024-03-04 |\n| [Eve Lyn](/p/2) | `2` | 2024-03-04 |\n"
    "| _Zoë_ | \\-1 | 2024-03-25 |\n\n*Kept by Dot, with thanks*\n",
    "a winner in bold": CLEAN.replace("Zoë", "**Zoë**", 1).replace("Eve Lyn", "[b]Eve Lyn[/b]"),
    "a sum and a footer": CLEAN + "Total,6\n\nUpdated in March\n",
    **{name: CLEAN.encode(name) for name in ("utf-8-sig", "utf-16", "cp1252")},
}


@pytest.mark.parametrize("way", SAVED)
def test_a_file_reads_the_same_however_it_was_saved(way):
    assert read(SAVED[way]) == RESULTS


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-16"])
@pytest.mark.parametrize(
    "name", ["José", "Åsa", "Søren", "François", "O’Neil", "Œ", "Ñoño", "Dana™"]
)
def test_a_short_file_with_one_accent_keeps_it(name, encoding):
    assert read(f"{HEADER}{name},1,2024-03-04".encode(encoding))[0][0] == name.replace("™", "TM")


@pytest.mark.parametrize(
    "name", ["🦊🃏 Fox", "ليلى", "Łukasz", "李雷", "★彡Ace彡★", "xX_Ñ_Xx", "Ñoño"]
)
def test_utf_8_is_never_taken_for_a_code_page(name):
    assert read(HEADER + f"{name},1,2024-03-04\n" * 30)[0][0] == name


@pytest.mark.parametrize(
    ("name", "encoding"), [("Łukasz", "cp1250"), ("Zoë", "mac_roman"), ("Zoë", "utf_16_le")]
)
def test_another_encoding_can_be_named(name, encoding):
    file = f"{HEADER}{name},1,2024-03-04".encode(encoding)
    assert read(file, encoding=encoding)[0][0] == name


@pytest.mark.parametrize("file", [CLEAN.encode("utf_16_le"), bytes(range(256))])
def test_what_cannot_be_decoded_asks_for_the_encoding(file):
    with pytest.raises(BadFile) as refusal:
        read(file)
    assert refusal.value.choice == "encoding"


@pytest.mark.parametrize(
    ("file", "message"),
    [
        ("", "There is no header"),
        ("Ada,5,2024-03-04", "There is no header"),
        (HEADER + "Ada,,2024-03-04", "The column of chips is empty"),
        (CLEAN + "Ada;5;2024-03-04", "Line 5: The date is missing"),
        (CLEAN + "#N/A,5,2024-03-04", "Line 5: Cell A5 shows the error “#N/A”"),
        (HEADER, "no results under the header"),
        ("Title\nplayer;points;date\n", "Line 2: The header has no column called “chips”"),
        ("player,chips,date,Chips\n", "Line 1: Two columns are headed “chips”"),
        (CLEAN + ",5,2024-03-04", "Line 5: The player’s name is missing"),
        (CLEAN + "Ada,6", "Line 5: The date is missing"),
        ("player,date,chips\nAda,2024-03-04,1,000", "Line 2: It has more cells than the header"),
        ('player,chips,date,note\nA,1,2024-03-04,"oh\nB,1,2024-03-04,', "Line 2: A quotation"),
        ('Title\n\nnote,player,chips,date\n"a\nb",A,1,2024-03-04\n\n,B,x,2024-03-04', "Line 7: "),
        (f"player,chips,date,game\nA,1,2024-03-04,{'x' * 61}", "Line 2: .* cannot name a game"),
    ],
)
def test_a_fault_is_named_by_its_line_in_the_file(file, message):
    with pytest.raises(BadFile, match=message):
        read(file)


def test_the_first_twenty_bad_rows_are_named_and_the_rest_counted():
    with pytest.raises(BadFile) as refusal:
        read(HEADER + "Ada,lots,2024-03-04\n" * 23)
    assert refusal.value.sentences[19].startswith("Line 21: ")
    assert refusal.value.sentences[20:] == ("3 more lines have faults.",)


@pytest.mark.slow
def test_too_many_rows_or_bytes_are_refused_before_any_row_is_judged():
    with pytest.raises(BadFile, match="over 50,000 rows"):
        read(HEADER + "x\n" * (MAX_ROWS + 1))
    with pytest.raises(BadFile, match="over 5 MB"):
        read(b"x" * (MAX_BYTES + 1))


def test_the_title_the_header_and_empty_rows_do_not_count_towards_the_limit(monkeypatch):
    monkeypatch.setattr(source, "MAX_ROWS", len(RESULTS))
    assert read(f"Title\n{CLEAN},,\n") == RESULTS
