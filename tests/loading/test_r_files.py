import io
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from regress import RegressError, RegressWarning, data, read_rdata, read_rds
from regress.results.display import console_text

FILES = Path(__file__).parents[2] / "fixtures" / "loading"


def test_frames_equal_the_bundled_ones():
    found = read_rdata(FILES / "course.RData")
    pd.testing.assert_frame_equal(found["esoph"], data("esoph"), check_index_type=True)
    pd.testing.assert_frame_equal(found["mtcars"], data("mtcars"))
    pd.testing.assert_frame_equal(found["gss"], data("gss").head(6))
    pd.testing.assert_frame_equal(found["rows"], data("cars").loc[[9, 3]])
    assert found["named"].to_dict() == {"a": 1, "b": 2}


def test_every_kind_of_column(r):
    expected = {
        "unused": pd.Categorical(["b", None, "a"], ["b", "z", "a"]),
        "ordered": pd.Categorical(["low", "high", "low"], ["low", "high"], ordered=True),
        "count": [1, np.nan, 3],
        "size": [0.1, np.nan, 3],
        "flag": pd.array([True, None, False]),
        "text": ["é", None, "NA"],
        "day": np.array(["2020-01-02", "NaT", "1960-01-01"], "datetime64[s]"),
        "series": [1, 2, 3],
        "m.a": [1, 2, 3],
        "m.b": [4, 5, 6],
        "scaled": [-1.0, 0, 1],
        "gap": pd.Categorical(["b", "<NA>", "a"], ["b", "z", "a", "<NA>"]),
    }
    with (FILES / "kinds.rds").open("rb") as file:
        frame = read_rds(file)
    assert list(frame) == r.values["printed names"]
    assert frame.pop("time")[1] == pd.Timestamp("2020-01-02 03:04:05", tz="UTC")
    pd.testing.assert_frame_equal(frame, pd.DataFrame(expected, index=[1, 2, 3]))


@pytest.mark.parametrize(
    ("reader", "file", "message"),
    [
        (read_rdata, FILES / "kinds.rds", r"read_rds\(\)"),
        (read_rds, FILES / "course.RData", r"read_rdata\(\)"),
        (read_rds, FILES / "repeated.rds", "repeats the column name 'a'"),
        (read_rds, io.BytesIO(b"x,y\n1,2\n"), "read_csv"),
        (read_rds, io.StringIO("x"), "binary"),
    ],
)
def test_wrong_files(reader, file, message):
    with pytest.raises(RegressError, match=message):
        reader(file)


def test_a_function_does_not_block_the_data_beside_it():
    with pytest.warns(RegressWarning, match="'twice'"):
        found = read_rdata(FILES / "function.RData")
    pd.testing.assert_frame_equal(found["cars"], data("cars"))


def test_without_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "rdata", None)
    with pytest.raises(RegressError, match=r'pip install "\.\[rdata\]"'):
        read_rds(FILES / "kinds.rds")


def test_compact_vectors_and_the_rarer_columns(r):
    frame = read_rds(FILES / "compact.rds")
    r.assert_prints("compact", console_text(frame))
    assert frame.loc[9, "fields"] - frame.loc[9, "zoned"] == pd.Timedelta(seconds=1)


def test_objects_keep_their_shape_names_and_elements(r):
    with pytest.warns(RegressWarning, match="element 'model' is None"):
        objects = read_rdata(FILES / "objects.RData")
    assert objects.pop("partly_named") == {"a...1": 1, "...2": 2, "a...3": 3, "model": None}
    assert set(objects) == set(r.texts) - {"compact"}
    for name, found in objects.items():
        r.assert_prints(name, console_text(found))


def test_accents_in_files_that_name_no_encoding():
    assert read_rds(FILES / "version2.rds").tolist() == ["é", "ü"]
    with pytest.raises(RegressError, match="encoding="):
        read_rds(FILES / "windows.rds")
    assert read_rds(FILES / "windows.rds", encoding="cp1252").tolist() == ["é"]
