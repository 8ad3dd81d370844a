import io

import numpy as np
import pandas as pd
import pytest

from regress import RegressError, data, read_csv, write_csv

KINDS = pd.DataFrame(
    {
        "x": [1 / 3, 1e5, np.nan, 1e-20, -np.inf],
        "i": [100000, 1, 2, 3, 4],
        "s": ['a"b', None, "", "x,y", "é"],
        "f": pd.Categorical([1, 2, None, 1, 1]),
        "l": pd.array([True, None, False, True, True]),
        "d": [*pd.date_range("2020-01-02", periods=4), pd.NaT],
    },
    index=range(1, 6),
)


@pytest.mark.parametrize(
    ("name", "x", "arguments"),
    [
        ("kinds", KINDS, {}),
        ("bare", KINDS.loc[[2, 3, 5]], {"quote": False, "na": "", "row_names": False}),
        ("named", pd.Series({"a": 1.5, "b": 2}), {}),
        ("matrix", np.array([[1, 3], [2, 4]]), {}),
        ("labelled", data("VADeaths"), {}),
        ("empty", data("cars").iloc[:0], {}),
    ],
)
def test_gives_rs_text(r, capsys, name, x, arguments):
    write_csv(x, **arguments)
    r.assert_prints(name, capsys.readouterr().out)


@pytest.mark.parametrize("quote", [True, False])
def test_text_survives_a_file(quote, tmp_path):
    write_csv(KINDS[["s", "i"]], tmp_path / "a.csv", quote=quote)
    found = read_csv(tmp_path / "a.csv", row_names=1, na_strings="NA")
    pd.testing.assert_frame_equal(found, KINDS[["s", "i"]])


@pytest.mark.parametrize(
    ("x", "file", "message"),
    [(KINDS, "no/such/a.csv", "cannot write"), (KINDS, io.BytesIO(), "text"), ("a", "", "x must")],
)
def test_bad_arguments(x, file, message):
    with pytest.raises(RegressError, match=message):
        write_csv(x, file)
