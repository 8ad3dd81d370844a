import numpy as np
import pandas as pd
import pytest

from regress import RegressError, anova, data, lm, options, show, summary
from regress.results.display import console_text
from regress.results.labelled import NamedVector

MODEL = lm("dist ~ speed", data("cars"))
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
    "named with a name": pd.Series({"a": 1, "b": 2}, name="x"),
    "column": data("mtcars")["mpg"].head(3),
    "ratio of columns": (data("mtcars")["mpg"] / data("mtcars")["wt"]).head(3),
    "column of a table": anova(MODEL)["Df"] * 2,
    "no names left": MODEL.coef().head(0),
    "large integers": [1, 10**10],
    "unnamed list": [1, "a", [[1, 2], None]],
    "array": np.arange(8).reshape(2, 2, 2, order="F"),
    "list column": pd.DataFrame({"a": [[1, 2], ["x"]]}, [1, 2]),
    "hours": pd.Timedelta(minutes=90),
    "list": {"a": 1, "b c": {"d": "x"}},
}


@pytest.mark.parametrize("name", VALUES)
def test_plain_values(r, name, monkeypatch):
    # Which labels count as row names depends on the frames that other tests have loaded.
    monkeypatch.setattr("regress.results.matching._row_names", [])
    data("mtcars")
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


def test_digits_replace_a_summarys_own_default(r, capsys):
    cars = data("cars")
    show(summary(lm("dist ~ speed", cars)), digits=6, signif_stars=False)
    r.assert_prints("summary digits", capsys.readouterr().out)
    show(anova(MODEL), digits=6)
    r.assert_prints("anova digits", capsys.readouterr().out)


def test_what_show_cannot_do_is_refused():
    endless = []
    endless.append(endless)
    with pytest.raises(RegressError, match="nested"):
        show(endless)
    with pytest.raises(RegressError, match="layout of its own"):
        show(MODEL, na_print="-")
