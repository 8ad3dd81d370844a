import pytest

from regress import RegressError, data, pairwise_t_test

mtcars = data("mtcars")
airquality = data("airquality")
warpbreaks = data("warpbreaks")
ozone = airquality["Ozone"]
month = airquality["Month"]
breaks = warpbreaks["breaks"]
tension = warpbreaks["tension"]

CALLS = {
    "pooled": lambda: pairwise_t_test(ozone, month),
    "separate": lambda: pairwise_t_test(ozone, month, "BH", pool_sd=False, alternative="greater"),
    "pooled in pairs": lambda: pairwise_t_test(ozone, month, "none", pool_sd=False, var_equal=True),
    "balanced": lambda: pairwise_t_test(breaks, tension, "bonf", alternative="less"),
    "paired": lambda: pairwise_t_test(breaks, tension, paired=True),
    "groups of one": lambda: pairwise_t_test(mtcars["mpg"], mtcars["carb"]),
}
REFUSALS = [
    (lambda: pairwise_t_test(ozone, month, paired=True), "same length"),
    (lambda: pairwise_t_test("Ozone ~ Month", airquality, paired=True), "shift the pairs"),
    (lambda: pairwise_t_test(breaks, tension, paired=True, pool_sd=True), "cannot pool"),
    (lambda: pairwise_t_test(breaks, tension, "tukey"), "p_adjust_method must be one of"),
    (lambda: pairwise_t_test(breaks), "g is missing"),
    (lambda: pairwise_t_test([1, 2, 3], [1, 2, 3]), "every group has one value"),
    (lambda: pairwise_t_test(range(301), range(301)), "at most 300"),
]


@pytest.mark.parametrize("name", CALLS)
def test_matches_r(assert_matches, name):
    assert_matches(name, CALLS[name]())


@pytest.mark.parametrize(("call", "cause"), REFUSALS)
def test_bad_input_is_refused_with_its_cause(call, cause):
    with pytest.raises(RegressError, match=cause):
        call()


def test_matrix_of_p_values(r):
    r.assert_prints("matrix", pairwise_t_test(ozone, month)["p.value"])


def test_formula(r):
    r.assert_prints("formula", pairwise_t_test("Ozone ~ Month", airquality))
