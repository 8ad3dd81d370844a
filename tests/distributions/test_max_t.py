from itertools import combinations

import numpy as np
import pytest

from regress.distributions.max_t import max_t_probability, max_t_quantile

ONE_FACTOR = ["two", "balanced", "unbalanced", "normal", "independent"]


def design(r, name):
    return r.values[name]["correlation"], float(r.values[name]["df"])


@pytest.mark.parametrize("name", [*ONE_FACTOR, "consecutive", "singular", "mean changes"])
def test_against_mvtnorm(r, name):
    found = [max_t_probability(2.3, *design(r, name), two_sided) for two_sided in (True, False)]
    # mvtnorm samples, so it is itself off by a millionth or two.
    r.assert_close(f"{name} p", found, rtol=0, atol=3e-6 if name in ONE_FACTOR else 1e-5)


@pytest.mark.parametrize("name", ONE_FACTOR)
def test_quantile(r, name):
    for p, two_sided in zip(r.numbers(f"{name} p"), (True, False), strict=True):
        assert max_t_quantile(p, *design(r, name), two_sided) == pytest.approx(2.3, abs=2e-5)


def test_a_long_chain_by_quadrature_and_by_sampling(r):
    correlation, df = design(r, "long chain")
    # In another order the same statistics are no chain.
    order = np.r_[0:12:2, 1:12:2]
    for matrix, error in ((correlation, 1e-5), (np.array(correlation)[np.ix_(order, order)], 1e-4)):
        found = [max_t_probability(2.3, matrix, df, two_sided) for two_sided in (True, False)]
        r.assert_close("long chain p", found, rtol=0, atol=error)
        assert max_t_quantile(found[0], matrix, df) == pytest.approx(2.3)


def test_all_pairs_have_a_singular_correlation_and_give_tukeys_distribution(r):
    contrasts = np.array([first - second for first, second in combinations(np.eye(4), 2)])
    found = max_t_probability([2.3, 2.3], contrasts @ contrasts.T / 2, 12)
    assert found[0] == found[1]
    r.assert_close("all pairs", found[0], rtol=0, atol=1e-5)


def test_one_statistic_is_a_t(r):
    r.assert_close("single", [max_t_probability(2.3, [[1]], 7), max_t_quantile(0.95, [[1]], 7)])


def test_ends(r):
    found = max_t_probability([-1, 0, np.inf, np.nan], *design(r, "balanced"))
    np.testing.assert_array_equal(found, [0, 0, 1, np.nan])
