import io
import sys
from importlib.util import find_spec
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from regress import RegressError, RegressWarning, data, read_rdata, read_rds

FILES = Path(__file__).parents[2] / "fixtures" / "loading"
needs_rdata = pytest.mark.skipif(not find_spec("rdata"), reason="the rdata extra is not installed")


@needs_rdata
def test_frames_equal_the_bundled_ones():
    found = read_rdata(FILES / "course.RData")
    pd.testing.assert_frame_equal(found["esoph"], data("esoph"), check_index_type=True)
    pd.testing.assert_frame_equal(found["mtcars"], data("mtcars"))
    pd.testing.assert_frame_equal(found["gss"], data("gss").head(6))
    pd.testing.assert_frame_equal(found["rows"], data("cars").loc[[9, 3]])
    assert found["named"].to_dict() == {"a": 1, "b": 2}


@needs_rdata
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


@needs_rdata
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


@needs_rdata
def test_a_function_does_not_block_the_data_beside_it():
    with pytest.warns(RegressWarning, match="'twice'"):
        found = read_rdata(FILES / "function.RData")
    pd.testing.assert_frame_equal(found["cars"], data("cars"))


def test_without_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "rdata", None)
    with pytest.raises(RegressError, match=r'pip install "\.\[rdata\]"'):
        read_rds(FILES / "kinds.rds")
