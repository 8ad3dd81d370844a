import numpy as np
import pandas as pd
import pytest

from regress import data, options
from regress.results.display import console_text
from regress.results.labelled import NamedVector

VALUES = {
    "number": 381081.4,
    "integers": [1, 100000],
    "round number": 100000.0,
    "wrapped": np.arange(1, 41) / 7,
    "logical": [True, None, False],
    "text": ["a", None, 'say "hi"\n', "日本"],
    "empty": np.array([]),
    "named": pd.Series({"a": 1.5, "long name": None, "c": -3}),
    "factor": pd.Categorical(["a", None, "bb"]),
    "many levels": pd.Categorical(range(1, 51), ordered=True),
    "dates": pd.to_datetime(["2020-01-31", None]),
    "matrix": np.arange(1, 25).reshape(12, 2) / 8,
    "text matrix": np.array([["a", "ccc"], ["b", "d"]]),
    "list": {"a": 1, "b c": {"d": "x"}},
}


@pytest.mark.parametrize("name", VALUES)
def test_plain_values(r, name):
    r.assert_prints(name, console_text(VALUES[name]))


def test_data_frames(r):
    r.assert_prints("no rows", console_text(data("trees").head(0)))
    r.assert_prints("frame", console_text(data("Cars93").head(3)))


@pytest.mark.parametrize("width", range(30, 46))
def test_lines_wrap_where_r_wraps(r, width):
    options(width=width)
    x = np.arange(1, 13) * 1.5
    shown = [x, NamedVector(x, list("abcdefghijkl")), x[None], data("mtcars").head(1)]
    r.assert_prints(f"width {width}", "\n".join(map(console_text, shown)))


def test_long_values_are_cut(r):
    options(max_print=6)
    r.assert_prints("long vector", console_text(range(1, 11)))
    r.assert_prints("long frame", console_text(data("cars")))
