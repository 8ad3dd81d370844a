import numpy as np
import pytest

from regress import (
    RegressError,
    RegressWarning,
    cor_test,
    data,
)

mtcars = data("mtcars")
before = [12.1, 14.3, None, 11.8, 15.2, 13.9, 12.7, 16.4]
after = [13.0, 14.1, 15.5, 13.3, 17.9, None, 13.1, 19.6]
other = [9.4, 12.6, 10.9, 14.8, 8.3]
wave = np.sin(np.arange(1, 61))
drift = np.cos(np.arange(1, 61) * 1.1) + np.arange(1, 61) / 50

CALLS = {
    "pearson": lambda: cor_test(before, after, conf_level=0.9),
    "one-sided": lambda: cor_test("~ mpg + log(wt)", mtcars, alternative="less", subset="am == 1"),
    "three pairs": lambda: cor_test([1, 2, 3], [1, 3, 2]),
    "kendall exact": lambda: cor_test(before, after, method="kendall", alternative="greater"),
    "kendall large": lambda: cor_test(wave, drift, method="kendall"),
    "kendall ties": lambda: cor_test(
        "~ cyl + gear", mtcars, method="kendall", exact=False, continuity=True
    ),
    "spearman exact": lambda: cor_test(before, after, method="spearman"),
    "spearman series": lambda: cor_test(wave, drift, method="spearman", alternative="less"),
    "spearman ties": lambda: cor_test(
        "~ mpg + qsec", mtcars, method="spearman", exact=False, continuity=True
    ),
}
REFUSALS = [
    (lambda: cor_test("mpg ~ wt", mtcars), '"~ mpg . wt"'),
    (lambda: cor_test(before, other), "same length"),
    (lambda: cor_test([1, 2, 3], [4, 4, 4]), "no variation in y"),
    (lambda: cor_test([1, 2], [4, 5]), "at least 3"),
    (lambda: cor_test(range(501), range(501), method="kendall", exact=True), "at most 500"),
]


@pytest.mark.parametrize("name", CALLS)
def test_matches_r(assert_matches, name):
    assert_matches(name, CALLS[name]())


@pytest.mark.parametrize(("call", "cause"), REFUSALS)
def test_bad_input_is_refused_with_its_cause(call, cause):
    with pytest.raises(RegressError, match=cause):
        call()


@pytest.mark.parametrize("method", ["kendall", "spearman"])
def test_ties_fall_back_on_the_approximation(r, method):
    with pytest.warns(RegressWarning, match="with ties"):
        r.assert_prints(method, cor_test("~ mpg + qsec", mtcars, method=method))
