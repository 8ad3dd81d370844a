import json
from contextlib import nullcontext
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import regress
from regress import RegressError, RegressWarning, rbinom, rnorm, rpois, runif, set_seed

CALLS = json.loads((Path(__file__).parents[2] / "fixtures/rng/distributions.json").read_text())


@pytest.mark.parametrize("call", CALLS)
def test_draws_and_stream_position(r, call):
    name, *arguments = call.split()
    missing_in_r = r.numbers(call)[-3]
    set_seed(7)
    with pytest.warns(RegressWarning, match="NAs produced") if missing_in_r else nullcontext():
        draws = getattr(regress, name)(*(np.array(each.split(","), float) for each in arguments))
    summary = [np.isnan(draws).sum(), np.nansum(np.arctan(draws))]
    r.assert_close(call, [*draws[-8:], *summary, *runif(1)], rtol=1e-11)


def test_counts_are_integers():
    assert rbinom(3, 10, 0.5).dtype == rpois(3, 20).dtype == rpois(0, 1).dtype == np.int64


def test_binomial_spread_is_right_for_a_huge_variance():
    # R's standard deviation is 8% too large here.
    set_seed(1)
    assert rbinom(50000, 2e9, 0.5).std() == pytest.approx(np.sqrt(2e9 / 4), rel=0.015)


def test_binomial_size_has_a_limit():
    with pytest.raises(RegressError, match="at most 1e15"):
        rbinom(1, 1e20, 0.5)


def test_series_are_read_by_position_and_left_alone():
    mean = pd.Series([10.0, 20.0, 30.0], index=[3, 1, 2])
    drawn = rnorm(mean, mean, 0)
    assert type(drawn) is np.ndarray
    assert drawn.tolist() == [10, 20, 30]
    assert not np.shares_memory(drawn, mean.to_numpy())


@pytest.mark.parametrize("mean", [[1, None], pd.array([1, pd.NA], dtype="Int64")])
def test_missing_parameter_gives_nan(mean):
    with pytest.warns(RegressWarning, match="mean must be a number"):
        assert np.isnan(rnorm(2, mean)).tolist() == [False, True]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((-1,), "n must be 0 or more"),
        ((np.nan,), "n must be one finite number"),
        ((None,), "n must be numeric"),
        (("5",), "n must be numeric"),
        ((1e12,), "limit for one call"),
        ((range(10**12),), "limit for one call"),
        ((pd.DataFrame({"x": [1, 2]}),), r"len\(df\)"),
        ((3, "a"), "mean must be numeric"),
        ((3, pd.Series(["1", "2"])), "mean must be numeric"),
        ((3, 0, []), "sd is empty"),
    ],
)
def test_bad_input(arguments, message):
    with pytest.raises(RegressError, match=message):
        rnorm(*arguments)
