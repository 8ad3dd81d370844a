import io
import sys
from pathlib import Path

import pandas as pd
import pytest

from regress import RegressError, RegressWarning, read_dta, read_excel, read_rds, read_sav
from regress.results.display import console_text

FILES = Path(__file__).parents[2] / "fixtures" / "loading"
BOOK, STATA, SPSS = (FILES / f"survey.{kind}" for kind in ("xlsx", "dta", "sav"))


def r_class(column):
    if isinstance(column.dtype, pd.CategoricalDtype):
        return ["ordered" if column.cat.ordered else "factor", *column.cat.categories]
    if column.dtype.kind == "M":
        return ["POSIXct" if column.dt.tz else "Date"]
    return [{"f": "numeric", "b": "logical", "O": "character"}[column.dtype.kind]]


@pytest.mark.filterwarnings("ignore:column .* stays text")
@pytest.mark.parametrize(
    ("name", "reader", "file", "arguments"),
    [
        ("dta", read_dta, STATA, {}),
        ("dta codes", read_dta, STATA, {"as_factor": False}),
        ("sav", read_sav, SPSS, {}),
        ("sav codes", read_sav, SPSS, {"as_factor": False}),
        ("kinds", read_excel, BOOK, {}),
        ("missing codes", read_excel, BOOK, {"na": ["?", "NA", "-99"]}),
        ("blanks kept", read_excel, BOOK, {"range": "B1:B4", "trim_ws": False}),
        ("offset", read_excel, BOOK, {"sheet": 2}),
        ("old format", read_excel, FILES / "survey.xls", {}),
        ("window", read_excel, BOOK, {"sheet": "report", "skip": 2, "n_max": 2}),
        ("range", read_excel, BOOK, {"range": "offset!A3:D7"}),
        ("no names", read_excel, BOOK, {"sheet": 2, "skip": 3, "col_names": False}),
        (
            "names and types",
            read_excel,
            BOOK,
            {"sheet": 2, "skip": 3, "col_names": ["p", "q"], "col_types": ["text", "skip"]},
        ),
    ],
)
def test_gives_rs_frame(r, name, reader, file, arguments):
    frame = reader(file, **arguments)
    assert {label: r_class(column) for label, column in frame.items()} == r.values[name]
    r.assert_prints(name, console_text(frame))


def test_user_missing_codes_stay_missing_in_rs_own_file(r):
    r.assert_prints("sav codes", console_text(read_rds(FILES / "survey.rds")))


def test_a_cover_sheet_is_pointed_out():
    with pytest.warns(RegressWarning, match="sheet=.*'data'"):
        read_excel(FILES / "cover.xlsx")


def test_an_open_file():
    with SPSS.open("rb") as file:
        pd.testing.assert_frame_equal(read_sav(file), read_sav(SPSS))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"sheet": "report"}, "title.*skip=2"),
        ({"sheet": "ofset"}, "Did you mean 'offset'"),
        ({"sheet": 0}, "from 1 to 5"),
        ({"sheet": "empty"}, "nothing to read"),
        ({"range": "B3-D7"}, "must be like"),
        ({"range": "A1:XFD1048576"}, "at most"),
        ({"range": "B3:D7", "skip": 1}, "leave out"),
        ({"sheet": 2, "col_types": "numeric"}, "row 4 has 'a'"),
        ({"sheet": 2, "col_names": ["a"]}, "1 names for 2"),
    ],
)
def test_a_sheet_that_cannot_be_read_as_asked(arguments, message):
    with pytest.raises(RegressError, match=message):
        read_excel(BOOK, **arguments)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"sheet": "report", "skip": 2}, "totals. Pass n_max=2"),
        ({"sheet": "units"}, "units|stays text"),
        ({"range": "G1:G5"}, "row 4 has the text '[?]'"),
        ({"range": "H1:H5"}, "row 2 has the text '007'"),
    ],
)
def test_rows_that_may_not_be_data_warn(arguments, message):
    with pytest.warns(RegressWarning, match=message):
        read_excel(BOOK, **arguments)


@pytest.mark.parametrize(
    ("reader", "file", "message"),
    [
        (read_dta, SPSS, r"read_sav\(\)"),
        (read_sav, BOOK, r"read_excel\(\)"),
        (read_excel, io.BytesIO(b"x,y\n1,2\n"), r"read_csv\(\)"),
        (read_dta, io.BytesIO(STATA.read_bytes()[:900]), "damaged"),
        (read_excel, FILES / "survy.xlsx", "Did you mean 'survey.xlsx'"),
    ],
)
def test_wrong_files(reader, file, message):
    with pytest.raises(RegressError, match=message):
        reader(file)


@pytest.mark.parametrize(
    ("reader", "file", "library", "extra"),
    [(read_excel, BOOK, "python_calamine", "excel"), (read_sav, SPSS, "pyreadstat", "readstat")],
)
def test_without_the_extra(reader, file, library, extra, monkeypatch):
    monkeypatch.setitem(sys.modules, library, None)
    with pytest.raises(RegressError, match=rf'pip install "\.\[{extra}\]"'):
        reader(file)
