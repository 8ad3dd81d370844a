import pandas as pd
import pytest

from regress import RegressError, cut, factor, levels, relevel


def test_a_series_keeps_its_labels_and_name():
    column = pd.Series([10, 2, None], index=list("pqr"), name="dose")
    for result in (factor(column), cut(column, 2), relevel(factor(column), "10")):
        assert (list(result.index), result.name) == (list("pqr"), "dose")
        assert list(result.isna()) == [False, False, True]


def test_the_settings_reach_the_levels(cars):
    from_python = cut(cars["wt"], [1, 3, 6], right=False, include_lowest=True, ordered_result=True)
    assert (levels(from_python), from_python.cat.ordered) == (["[1,3)", "[3,6]"], True)
    assert levels(relevel(cars["f"], 3)) == ["8", "4", "6"]
    assert levels(cars["s"]) == ["A", "b"]


def test_numbers_have_no_levels():
    with pytest.raises(RegressError, match="not a factor"):
        levels([1, 2])
