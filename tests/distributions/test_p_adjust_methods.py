import numpy as np
import pandas as pd
import pytest

from regress import RegressError, p_adjust
from regress.distributions.p_adjust_methods import ADJUSTMENT_METHODS


@pytest.mark.parametrize("method", ADJUSTMENT_METHODS)
@pytest.mark.parametrize("name", ["tied", "spread", "two", "one"])
def test_against_r(r, name, method):
    p = r.numbers(name)
    r.assert_close(f"{name} {method}", [p_adjust(p, method), p_adjust(p, method, n=20)], 1e-14)
    r.assert_close(name, p, 0)


@pytest.mark.parametrize("method", ADJUSTMENT_METHODS)
def test_nothing_to_adjust(method):
    assert p_adjust([], method).shape == (0,)
    assert np.isnan(p_adjust([None], method)).all()


def test_labels_are_kept():
    p = pd.Series([0.01, None, 0.2], index=list("cab"), name="p")
    pd.testing.assert_series_equal(p_adjust(p, "bonf"), 2 * p)
    assert type(p_adjust(0.01, n=3)) is float


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (([0.1, 0.2], "holm", 1), "at least the 2 p-values"),
        (([0.1, 0.2], "holm", 2.5), "whole number"),
        (([0.1, 5],), "p holds 5.0"),
        (([0.1], "Bonferroni"), "Did you mean 'bonferroni'"),
        (([0.1], "hommel", 10**6), "at most 50,000"),
    ],
)
def test_bad_input(arguments, message):
    with pytest.raises(RegressError, match=message):
        p_adjust(*arguments)
