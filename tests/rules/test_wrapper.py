"""What `R` refuses and leaves alone. tests/porting/test_scripts.py holds its results to R's."""

import numpy as np
import pandas as pd
import pytest

from regress import RegressError, RegressWarning, data, factor, lm, matrix
from regress.rules import R

X = np.array([1.0, 2.0, 3.0])


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda: R(X)[[1, -1]], "cannot be mixed"),
        (lambda: R(X)[1:], "both its ends"),
        (lambda: R(X)[1, 1], "2 indices do not fit"),
        (lambda: R(X)["a"], "nothing is named"),
        (lambda: R(X).item(4), "out of bounds"),
        (lambda: R(X).part("a"), "not of a vector"),
        (lambda: R(X) + X[:2], "2 and 3 values"),
        (lambda: R(X).at[1:3].set([1, 2]), "2 values cannot replace 3"),
        (lambda: R(X).at[[1, np.nan]].set([1, 2]), "NAs are not allowed"),
        (lambda: R(X).at[1e12].set(1), "more than the limit"),
        (lambda: R(matrix(0, 2, 2))[3, 1], "out of bounds"),
        (lambda: R(matrix(0, 2, 3)) + matrix(0, 3, 2), "do not fit"),
        (lambda: R(matrix(0, 2, 2)) @ X, "non-conformable"),
        (lambda: R(data("cars"))[:, 3], "undefined columns"),
        (lambda: R(data("cars")).with_item("z", X), "3 rows, data has 50"),
        (lambda: R(lm("dist ~ 1", data("cars"))).part("nosuch"), "no part named"),
        (lambda: R(lm("dist ~ 1", data("cars"))).with_item("rank", 1), "cannot be changed"),
    ],
)
def test_slips_are_named(attempt, message):
    with pytest.raises(RegressError, match=message):
        attempt()


@pytest.mark.parametrize(
    ("value", "index"),
    [(X, 1), (matrix(0, 2, 2), (1, 1)), (data("cars"), (1, 1)), (data("cars")["dist"], 1)],
)
def test_setting_leaves_the_original_alone(value, index):
    before = value.copy()
    assert R(R(value).at[index].set(99))[index] == 99
    np.testing.assert_array_equal(np.asarray(value), np.asarray(before))


def test_columns_pair_by_position_whatever_their_labels():
    first, second = pd.Series(X, [1, 2, 3], name="a"), pd.Series(X, [3, 2, 1], name="b")
    np.testing.assert_array_equal(R(first) - second, [0, 0, 0])


def test_an_unknown_level_becomes_na_with_a_warning():
    with pytest.warns(RegressWarning, match="invalid factor level"):
        assert pd.isna(R(factor(["a", "b"])).at[1].set("z")).tolist() == [True, False]
