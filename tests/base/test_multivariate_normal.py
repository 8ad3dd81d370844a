import numpy as np
import pandas as pd
import pytest

from regress import RegressError, data, mvrnorm, set_seed

SIGMA = [[4, 1, -0.5], [1, 2, 0.3], [-0.5, 0.3, 1]]


def test_draws_are_rs(r):
    set_seed(1)
    r.assert_close("plain", mvrnorm(5, [1, 2, 3], SIGMA))
    r.assert_close("empirical", mvrnorm(5, [1, 2, 3], SIGMA, empirical=True))
    r.assert_close("singular", mvrnorm(3, [0, 0], np.ones((2, 2))), atol=1e-7)
    r.assert_prints("named", mvrnorm(2, pd.Series({"a": 1, "b": 2, "c": 3}), SIGMA))
    r.assert_prints("one", mvrnorm(1, [1, 2], data("cars").cov()))
    assert mvrnorm(0, [1, 2, 3], SIGMA).shape == (0, 3)


@pytest.mark.parametrize(
    ("mu", "Sigma", "cause"),
    [
        ([], [], "0 by 0"),
        ([1, None, 3], SIGMA, "mu must be finite"),
        ([1, 2], SIGMA, "2 by 2"),
        ([1, 2], [[1, 2], [2, 1]], "not positive definite"),
        ([1, 2], [[1, 0], [0.5, 1]], "symmetric"),
    ],
)
def test_bad_input(mu, Sigma, cause):
    with pytest.raises(RegressError, match=cause):
        mvrnorm(2, mu, Sigma)
