import numpy as np
import pytest

from regress import (
    RegressError,
    RegressWarning,
    data,
    kruskal_test,
    wilcox_test,
)

mtcars = data("mtcars")
airquality = data("airquality")
InsectSprays = data("InsectSprays")
chickwts = data("chickwts")
before = [12.1, 14.3, None, 11.8, 15.2, 13.9, 12.7, 16.4]
after = [13.0, 14.1, 15.5, 13.3, 17.9, None, 13.1, 19.6]
other = [9.4, 12.6, 10.9, 14.8, 8.3]
ozone = airquality["Ozone"]
month = airquality["Month"]
wave = np.sin(np.arange(1, 61))
drift = np.cos(np.arange(1, 61) * 1.1) + np.arange(1, 61) / 50

CALLS = {
    "kruskal balanced": lambda: kruskal_test("count ~ spray", InsectSprays),
    "kruskal vectors": lambda: kruskal_test(ozone, month),
    "kruskal list": lambda: kruskal_test([before, after, other]),
    "signed exact": lambda: wilcox_test(after, before, paired=True, conf_int=True, conf_level=0.9),
    "all positive": lambda: wilcox_test([1, 2, 3, 4, 5, 6, 7, 8]),
    "signed large": lambda: wilcox_test(drift, mu=0.5, alternative="greater", conf_int=True),
    "sum exact": lambda: wilcox_test(before, other, conf_int=True),
    "sum large": lambda: wilcox_test(wave, drift, correct=False, conf_int=True),
    "sum ties": lambda: wilcox_test("mpg ~ am", mtcars, exact=False, alternative="less"),
}
REFUSALS = [
    (lambda: kruskal_test([1, 2, 3]), "groups are missing"),
    (lambda: kruskal_test(range(10_001), range(10_001)), "at most 10,000"),
    (lambda: kruskal_test([[1, 1], [1, 1]]), "constant"),
    (lambda: kruskal_test([before, []]), "group '2' has 0"),
    (lambda: wilcox_test([3, 3], mu=3), "constant"),
    (lambda: wilcox_test(range(1, 502), exact=True), "at most 500"),
    (lambda: wilcox_test("weight ~ feed", chickwts), "exactly 2 levels"),
]


@pytest.mark.parametrize("name", CALLS)
def test_matches_r(assert_matches, name):
    assert_matches(name, CALLS[name]())


@pytest.mark.parametrize(("call", "cause"), REFUSALS)
def test_bad_input_is_refused_with_its_cause(call, cause):
    with pytest.raises(RegressError, match=cause):
        call()


def test_zeroes_fall_back_on_the_approximation(r):
    with pytest.warns(RegressWarning, match="with zeroes"):
        test = wilcox_test([0, 1, 2, 3])
    r.assert_prints("zeroes", test)


def test_small_samples_lower_the_confidence_level(r):
    with pytest.warns(RegressWarning, match="too small"):
        exact = wilcox_test([1, 2, 4], conf_int=True)
    with pytest.warns(RegressWarning, match="too small"):
        normal = wilcox_test(other, exact=False, conf_int=True)
    r.assert_prints("small", exact)
    r.assert_prints("small normal", normal)
