import io
import json
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from regress import RegressError, RegressWarning, data, lm, read_csv, read_table, show

CASES = json.loads((Path(__file__).parents[2] / "fixtures/loading/delimited.json").read_bytes())
DTYPES = {"integer": "i", "numeric": "f", "logical": "b", "Date": "M", "POSIXct": "M"}
AS_TYPED = {"fill": True, "na_strings": "NA", "strip_white": False}
READERS = {
    "plain": read_csv,
    "csv": partial(read_csv, sep=",", **AS_TYPED),
    "csv2": partial(read_csv, sep=";", dec=",", **AS_TYPED),
    "delim": partial(read_csv, sep="\t", dec=".", **AS_TYPED),
    "table": read_table,
    "readr": partial(read_csv, sep=",", fill=True, readr=True),
}
CLEAN = "site,mass,count,wet\nNorth,1.5,3,TRUE\nNone,2.25,1200,FALSE\nEast,,5,TRUE\n"


def read(text, **arguments):
    return read_csv(io.StringIO(text), **arguments)


@pytest.mark.parametrize(
    ("name", "reader"),
    [(name, case["reader"]) for name, case in CASES.items()]
    + [(name, "csv") for name, case in CASES.items() if case["reader"] == "plain"],
)
def test_gives_rs_frame(name, reader):
    case = CASES[name]
    arguments = {key.replace(".", "_"): value for key, value in dict(case["arguments"]).items()}
    frame = READERS[reader](text=case["text"], **arguments)
    assert list(frame.columns) == case["names"]
    assert list(frame.index.astype(str)) == case["rows"]
    for (_, column), kind, levels, values in zip(
        frame.items(), case["classes"], case["levels"], case["columns"], strict=True
    ):
        assert column.dtype.kind == (
            "f" if kind == "integer" and "NA" in values else DTYPES.get(kind, "O")
        )
        is_noted = column.name in frame.attrs.get("integer_columns", ())
        assert is_noted == (kind == "integer" and "NA" in values)
        assert levels == (list(column.cat.categories) if kind == "factor" else [])
        if kind in ("integer", "numeric"):
            np.testing.assert_array_equal(
                column, [np.nan if v == "NA" else float(v) for v in values]
            )
        else:
            shown = column.astype(str).str.upper() if kind == "logical" else column.astype(str)
            shown = shown.str.removesuffix("+00:00")
            assert [
                "<NA>" if gap else text for text, gap in zip(shown, column.isna(), strict=True)
            ] == values


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + CLEAN,
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", "|"),
        CLEAN.replace(",", ";"),
        CLEAN.replace(",", ";").replace(".", ","),
        CLEAN.replace(",", "\t").replace(".", ","),
        "sep=;\n" + CLEAN.replace(",", ";"),
        CLEAN.replace(",", " , "),
        CLEAN.replace(",", "\u00a0,"),
        CLEAN.replace("\n", ",,\n"),
        CLEAN.replace("E\n", "E,\n"),
        CLEAN.replace("wet", "wet,,"),
        "".join("," + line for line in CLEAN.splitlines(keepends=True)),
        "\n,,,\n" + CLEAN.replace("\n", "\n \n,,,\n"),
        CLEAN.replace("TRUE", "true").replace("FALSE", "False"),
        CLEAN.rstrip(),
    ],
)
def test_other_spellings_give_the_same_frame(text):
    pd.testing.assert_frame_equal(read_csv(io.BytesIO(text.encode())), read(CLEAN))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Survey\n" + CLEAN, "skip=1"),
        ("Survey,,,\n,,,\n" + CLEAN, "skip=2"),
        ("Survey, May 2020\n" + CLEAN, "skip=1"),
        ("Survey, May 2020\n" + CLEAN.replace(",", ";"), "skip="),
        ("Survey\nx,y\n1,2\n", "skip=1"),
        ("Survey\nx;y\n1;2\n", "skip=1"),
        ("x,y\n1,2\n3\n", "line 3 .* fill=True"),
        ("x,y\n1,2\n\n3,4,5\n", "line 4 .* 3 cells"),
        ("x,y\n1,5,2\n1,7,3\n", "line 3 repeats '1'"),
        ("x,y\n1,2\nx,y\n", "repeats the header"),
        ('x,y\n1,"a\n2,"b\n3,c\n', "line 2 opens a quote"),
        ('x,y\n1,"a', "line 2 opens a quote"),
        ("x;y\n1.234;2\n", "line 2 has '1.234'.*thousands="),
        ("x;y\n0,5;1.234\n", "thousands="),
        ("x\ty\n1,234\t2\n", 'dec=","'),
        ("x\n1,5\n2\n", 'dec=","'),
        ("x y\n1 2\n", 'sep=""'),
        ("\n\n", "empty"),
    ],
)
def test_doubtful_files_are_refused(text, message):
    with pytest.raises(RegressError, match=message):
        read(text)


@pytest.mark.parametrize(
    ("text", "arguments", "expected"),
    [
        ("x;y\n1.234;2\n", {"thousands": "."}, [1234]),
        ("x;y\n1.234;2\n", {"dec": "."}, [1.234]),
        ("x;y\n1.234;0.5\n", {}, [1.234]),
        ("x;y\n1,234;2\n", {}, [1.234]),
        ("x;y\n1 234,5;2\n", {"thousands": " "}, [1234.5]),
        ("x;y\n01.02.2024;2\n", {"thousands": "."}, ["01.02.2024"]),
        ("x\n1,5\n2\n", {"dec": ","}, [1.5, 2]),
        ("x\n1,500\n2\n", {"thousands": ","}, [1500, 2]),
        ("x\n,1\n,2\n", {}, [1, 2]),
        ("x\n−1.5\n", {}, [-1.5]),
        ("x\n0012\n", {"colClasses": {"x": "character"}}, ["0012"]),
        ("x\n18446744073709551615\n1\n", {}, [2.0**64, 1]),
    ],
)
def test_spellings_of_numbers(text, arguments, expected):
    assert read(text, **arguments)["x"].tolist() == expected


def test_numbers_with_other_marks_stay_text_with_a_warning():
    with pytest.warns(RegressWarning, match="line 3 has '1,200'"):
        assert read('x,y\n5,1\n"1,200",2\n')["x"].tolist() == ["5", "1,200"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1,2\n3,4\n", "header=False"),
        ("Survey\nx\n1\n2\n", "skip=1"),
        ("x,y\nkg,cm\n1,2\n3,4\n", "line 2 .* units"),
        ("site,y\na,1\nb,2\nTotal,3\n", "nrows=2"),
    ],
)
def test_rows_that_may_not_be_what_they_seem_warn(text, message):
    with pytest.warns(RegressWarning, match=message):
        read(text)


@pytest.mark.parametrize(("sep", "dec"), [(",", "."), (";", ",")])
def test_doubles_are_read_exactly(sep, dec):
    frame = pd.DataFrame(np.random.default_rng(1).lognormal(0, 20, (200, 2)), columns=["a", "b"])
    np.testing.assert_array_equal(read(frame.to_csv(sep=sep, decimal=dec, index=False)), frame)


def test_a_bundled_set_survives_a_file(tmp_path):
    data("Cars93")[["Price", "Luggage.room", "Weight"]].to_csv(tmp_path / "cars.csv")
    expected = data("Cars93")[["Price", "Luggage.room", "Weight"]]
    pd.testing.assert_frame_equal(read_csv(tmp_path / "cars.csv", row_names=1), expected)
    with pytest.raises(RegressError, match=r"Did you mean 'cars\.csv'"):
        read_csv(tmp_path / "car.csv")


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-16-le"])
def test_another_encoding_must_be_named(encoding):
    stored = "x\né\n".encode(encoding)
    with pytest.raises(RegressError, match="encoding="):
        read_csv(io.BytesIO(stored))
    assert read_csv(io.BytesIO(stored), encoding=encoding)["x"].tolist() == ["é"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"row_names": 0}, "from 1 to 4"),
        ({"row_names": "sit"}, "Did you mean 'site'"),
        ({"row_names": "mass"}, "line 4 has none"),
        ({"header": 0}, "True or False"),
        ({"sep": "::"}, "one ASCII character"),
        ({"dec": ";"}, "dec must be"),
        ({"dec": ".", "thousands": "."}, "thousands must be"),
        ({"skip": -1}, "skip must be"),
        ({"colClasses": ["numeric"] * 3}, "3 entries for 4"),
        ({"col_names": ["a", "b"]}, "2 names for 4"),
        ({"row_names": ["a", "b", "a"]}, "repeats 'a'"),
        ({"comment_char": '"'}, "separator or quote"),
        ({"text": "x"}, "either a file or text="),
        ({"colClasses": {"site": "Date"}}, "line 2 has 'North'"),
        ({"encoding": "klingon"}, "not the name"),
    ],
)
def test_bad_arguments(arguments, message):
    with pytest.raises(RegressError, match=message):
        read_csv(io.BytesIO(CLEAN.encode()), **arguments)


@pytest.mark.filterwarnings("ignore::regress.errors.RegressWarning")
@given(st.text("a1.,;\t \"'#\\\n\r", max_size=30), st.sampled_from(list(READERS)))
def test_any_text_gives_a_frame_or_our_error(text, reader):
    try:
        frame = READERS[reader](text=text)
    except RegressError:
        return
    assert frame.columns.is_unique
    assert frame.index.is_unique


def test_a_column_beside_row_names_prints_without_them(capsys):
    show(read_table(text="x\nfirst 1\nsecond 2")["x"])
    assert capsys.readouterr().out == "[1] 1 2\n"


def test_long_ids_stay_distinct_beside_a_gap():
    assert read("id\n9007199254740993\nNA\n9007199254740992\n")["id"].nunique() == 2


def test_rows_can_be_numbered_under_a_short_header():
    frame = read_table(text=["x", "a 1", "a 2"], row_names=False)
    assert frame.to_dict("list") == {"row.names": ["a", "a"], "x": [1, 2]}


@pytest.mark.parametrize("mark", ["#N/A", "#DIV/0!", ".", "?"])
def test_a_mark_of_missing_values_does_not_become_a_level(mark):
    text = f"y,g\n1,a\n2,a\n3,b\n4,b\n9,{mark}\n"
    with pytest.raises(RegressError, match="na_strings="):
        lm("y ~ g", read(text))
    with pytest.raises(RegressError, match="na_strings="):
        read(text, stringsAsFactors=True)
    assert lm("y ~ g", read(text, na_strings=mark)).nobs() == 4
    assert lm("y ~ factor(g)", read(text)).nobs() == 5
    assert mark in read(text, colClasses={"g": "factor"})["g"].cat.categories


@pytest.mark.parametrize(("name", "advice"), [("a.dta", "read_dta"), ("a.csv.gz", "unpack")])
def test_a_file_of_another_kind_names_its_reader(name, advice, tmp_path):
    (tmp_path / name).write_bytes(b"\0\xff")
    with pytest.raises(RegressError, match=advice):
        read_csv(tmp_path / name)
