import io
from datetime import date, datetime, timedelta
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from league.transfer.importing import slimming
from league.transfer.importing.problems import BadFile
from league.transfer.importing.slimming import slim_workbook
from tests.league.transfer.importing.files import read, xlsx

HEADINGS = ["Player", "Chips", "Date"]
ROW = ["Ada", 5, date(2024, 3, 4)]
SHEET = "xl/worksheets/sheet1.xml"


def altered(workbook, old, new):
    file = io.BytesIO()
    with ZipFile(io.BytesIO(workbook)) as before, ZipFile(file, "w", ZIP_DEFLATED) as after:
        assert old in before.read(SHEET)
        for name in before.namelist():
            after.writestr(name, before.read(name).replace(old, new))
    return file.getvalue()


def test_real_dates_and_numbers_are_read_from_the_sheet_that_has_the_header():
    evening = datetime.fromisoformat("2024-04-03T20:30")
    rows = [["Our league"], [], [None, *HEADINGS], [None, *ROW], [], [None, 7, 2.0, evening]]
    file = xlsx(Totals=[["Player", "Chips"], ["Ada", 99]], Results=rows)
    assert read(file) == [("Ada", 5, "2024-03-04"), ("7", 2, "2024-04-03")]


def test_a_formula_counts_as_its_saved_value():
    file = xlsx(Results=[HEADINGS, ["Ada", "=2+3", "2024-03-04"]])
    with pytest.raises(BadFile, match="Line 2: Cell B2 is a formula with no stored value"):
        read(file)
    saved = altered(file, b"</f><v", b"</f><v>4.9999999999</v><x")
    assert read(saved) == [("Ada", 5, "2024-03-04")]


def test_a_row_of_formulas_with_no_values_does_not_vanish():
    with pytest.raises(BadFile, match="Line 3: Cell A3 is a formula with no stored value"):
        read(xlsx(Results=[HEADINGS, ROW, ["=A2", "=B2", "=C2"]]))
    with pytest.raises(BadFile, match="Line 1: Cell C1 is a formula with no stored value"):
        read(xlsx(Results=[["Player", ROW[2], "=B1+7"], ["Ada", 1, 2]]))


def test_a_formula_that_came_to_empty_text_is_an_empty_cell():
    file = xlsx(Results=[HEADINGS, ROW, ["=A9"]])
    assert len(read(altered(file, b'<c r="A3"', b'<c r="A3" t="str"'))) == 1


def test_an_error_is_refused_by_its_cell_unless_its_column_is_ignored():
    with pytest.raises(BadFile, match="Line 2: Cell D2 shows the error “#REF!”"):
        read(xlsx(Results=[[*HEADINGS, "Game"], [*ROW, "#REF!"]]))
    assert len(read(xlsx(Results=[[*HEADINGS, "Mean", "Rank"], [*ROW, "#DIV/0!", "=1"]]))) == 1


def test_a_sheet_with_a_column_for_each_night_is_found_among_others():
    nights = [["Player", date(2024, 3, 4), date(2024, 3, 11)], ["Ada", None, 2]]
    file = xlsx(Totals=[["Player", "Chips"], ["Ada", 99]], Nights=nights)
    assert read(file) == [("Ada", 2, "2024-03-11")]


def test_no_night_is_lost_off_the_right_of_a_sheet():
    def sheet(count):
        nights = [ROW[2] + timedelta(weeks=week) for week in range(count)]
        return xlsx(Results=[["Player", *nights], ["Ada", *[1] * count]])

    assert len(read(sheet(150))) == 150
    with pytest.raises(BadFile, match="too many columns"):
        read(sheet(1200))


def test_a_wrong_size_in_the_file_loses_no_rows():
    file = altered(xlsx(Results=[HEADINGS, ROW, ROW]), b'ref="A1:C3"', b'ref="A1:A1"')
    assert len(read(file)) == 2


def test_a_bad_cell_is_named_by_its_row():
    with pytest.raises(BadFile, match=r"Line 4: .* not a whole number"):
        read(xlsx(Results=[HEADINGS, ROW, [], ["Ben", 1.234, ROW[2]]]), decimal_mark=",")


def test_of_two_sheets_with_results_one_must_be_chosen():
    file = xlsx(Spring=[HEADINGS, ROW], Autumn=[HEADINGS, ROW, ROW])
    for sheet in ("", "Winter"):
        with pytest.raises(BadFile, match="“Spring”, “Autumn”") as refusal:
            read(file, sheet=sheet)
        assert refusal.value.choice == "sheet"
    assert len(read(file, sheet="autumn")) == 2


def test_a_zip_bomb_is_refused():
    file = io.BytesIO(xlsx(Results=[HEADINGS, ROW]))
    with ZipFile(file, "a", ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/more.xml", bytes(51 * 1024 * 1024))
    with pytest.raises(BadFile, match="unpacks to over 50 MB"):
        read(file.getvalue())


def test_a_damaged_workbook_is_refused():
    whole = xlsx(Results=[HEADINGS, ROW])
    entities = altered(whole, b"<worksheet", b'<!DOCTYPE a [<!ENTITY b "c">]><worksheet')
    for file in (whole[:-200], altered(whole, b"</sheetData>", b""), entities):
        with pytest.raises(BadFile, match="damaged"):
            read(file)


def test_rows_and_cells_that_hold_only_formatting_never_reach_openpyxl():
    blank = b'<row r="%d" ht="20" customHeight="1"><c r="A%d" s="0"/><c r="XFD%d" s="0"></c></row>'
    rows = b"".join(blank % (number, number, number) for number in range(3, 3000))
    last = b'<row r="3000"><c r="A3000" t="inlineStr"><is><t>Ben</t></is></c><c r="B3000" s="0"/>'
    last += b'<c r="C3000" t="inlineStr"><is><t>2024-03-05</t></is></c></row></sheetData>'
    file = altered(xlsx(Results=[HEADINGS, ROW]), b"</sheetData>", rows + last)
    assert ZipFile(io.BytesIO(slim_workbook(file))).read(SHEET).count(b"<row") == 3
    assert read(file) == [("Ada", 5, "2024-03-04"), ("Ben", 0, "2024-03-05")]


def test_blanks_are_dropped_a_piece_at_a_time(monkeypatch):
    sizes, drop = [], slimming._drop_blanks
    monkeypatch.setattr(slimming, "PIECE_BYTES", 1000)
    monkeypatch.setattr(
        slimming, "_drop_blanks", lambda rows: sizes.append(len(rows)) or drop(rows)
    )
    blanks = b"".join(b'<row r="%d"><c r="A%d" s="0"/></row>' % (n, n) for n in range(3, 3000))
    file = altered(xlsx(Results=[HEADINGS, ROW]), b"</sheetData>", blanks + b"</sheetData>")
    assert ZipFile(io.BytesIO(slim_workbook(file))).read(SHEET).count(b"<row") < 5
    assert max(sizes) < 2000


def test_a_blank_cell_keeps_its_place_before_one_that_names_none():
    file = xlsx(Results=[["Game", *HEADINGS], [None, *ROW]])
    file = altered(file, b'<c r="B2"', b'<c r="A2" s="0"/><c')
    assert read(file) == [("Ada", 5, "2024-03-04")]


@pytest.mark.parametrize(
    ("flood", "refusal"),
    [
        (b"<row>" + b"<c/>" * 20_000 + b"</row>", "too many columns"),
        (b"<row>" + b"<c/><!--</row>-->" * 20_000 + b"</row>", "too many columns"),
        (b"<other/>" * 310_000, "holds too much"),
    ],
    ids=["a wide row", "with false ends", "no rows"],
)
def test_a_flood_of_elements_is_refused_before_openpyxl_sees_it(flood, refusal):
    file = altered(xlsx(Results=[HEADINGS, ROW]), b"</sheetData>", flood + b"</sheetData>")
    with pytest.raises(BadFile, match=refusal):
        slim_workbook(file)
