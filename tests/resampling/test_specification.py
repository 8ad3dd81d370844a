import numpy as np
import pandas as pd
import pytest

from regress import RegressError, RegressWarning, data, df, observe, specify

D = pd.DataFrame({"y": [4.0, 2, 1, 8], "g": list("abab"), "h": list("uvwu"), "x": [1, 2, 3, 5]})


def test_later_edits_change_nothing():
    values = np.arange(60_000.0)
    frame = pd.DataFrame({"y": values}, copy=False)
    x = specify(frame, response="y")
    values[0] = frame.loc[1, "y"] = -1
    shown = x.to_frame()
    shown.loc[3, "y"] = -1
    assert x.head(3)["y"].tolist() == [0, 1, 2]


def test_incomplete_rows_are_removed_with_a_warning():
    with pytest.warns(RegressWarning, match="Removed 2 rows"):
        x = specify(D.assign(y=[np.nan, 2, 1, 8], h=["u", None, "w", "u"], x=np.nan), "y ~ h")
    assert x.to_frame().to_dict("list") == {"y": [1, 8], "h": ["w", "u"]}


def test_names_in_place_of_a_formula_are_never_code():
    x = specify(D.rename(columns={"y": "a + b", "x": "c d"}), response="a + b", explanatory="c d")
    assert x.fit()["estimate"].equals(specify(D, "y ~ x").fit()["estimate"])


def test_printing():
    lines = repr(specify(D, "y ~ .").hypothesize("independence").generate(3)).splitlines()
    assert lines[:3] == [
        "Response: y (numeric)",
        "Explanatory: g (factor), h (factor), x (numeric)",
        "Null Hypothesis: independence",
    ]
    assert lines[-1] == "# 2 more rows"


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: specify(D), "needs a formula"),
        (lambda: specify("y ~ x", D), "data first"),
        (lambda: specify(D, "y ~ x", response="y"), "not both"),
        (lambda: specify(D, response=D["y"]), "in quotes"),
        (lambda: specify(D, "y ~ xx"), "Did you mean 'x'"),
        (lambda: specify(D, "log(y) ~ x"), "must be a column"),
        (lambda: specify(D.head(0), "y ~ x"), "no row"),
        (lambda: specify(D.assign(x=np.inf), "y ~ x"), "infinite"),
        (lambda: specify(D, response="g"), "success='a'"),
        (lambda: specify(D, response="g", success="c"), "a level of g"),
        (lambda: specify(D, response="h", success="u"), "two levels"),
        (lambda: specify(D, response="y", success=1), "numeric"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(RegressError, match=message):
        call()


@pytest.mark.parametrize("verb", [specify, observe])
def test_dask_data_and_the_function_df_are_refused_by_name(verb):
    dd = pytest.importorskip("dask.dataframe", exc_type=ImportError)
    with pytest.raises(RegressError, match=rf"{verb.__name__}\(\) needs the rows in memory"):
        verb(dd.from_pandas(data("cars"), 2), "dist ~ speed")
    with pytest.raises(RegressError, match="makes df a function"):
        verb(df, "dist ~ speed")
