import pytest

from regress import RegressError, data, oneway_test, t_test

sleep = data("sleep")
mtcars = data("mtcars")
airquality = data("airquality")
PlantGrowth = data("PlantGrowth")
warpbreaks = data("warpbreaks")
InsectSprays = data("InsectSprays")
before = [12.1, 14.3, None, 11.8, 15.2, 13.9, 12.7, 16.4]
after = [13.0, 14.1, 15.5, 13.3, 17.9, None, 13.1, 19.6]
other = [9.4, 12.6, 10.9, 14.8, 8.3]
ozone = airquality["Ozone"]
month = airquality["Month"]
breaks = warpbreaks["breaks"]
tension = warpbreaks["tension"]

CALLS = {
    "one sample": lambda: t_test(before, mu=12, alternative="greater", conf_level=0.9),
    "welch": lambda: t_test(before, other),
    "pooled": lambda: t_test(before, other, var_equal=True, alternative="less"),
    "paired with gaps": lambda: t_test(after, before, paired=True, mu=0.5),
    "balanced formula": lambda: t_test("extra ~ group", sleep),
    "subset": lambda: t_test("Ozone ~ Month", data=airquality, subset="Month %in% c(5, 8)"),
    "intercept only": lambda: t_test("log(mpg) ~ 1", mtcars, mu=3),
    "pair formula": lambda: t_test("Pair(after, before) ~ 1"),
    "oneway balanced": lambda: oneway_test("count ~ spray", InsectSprays, var_equal=True),
    "oneway unbalanced": lambda: oneway_test("Ozone ~ Month", airquality),
    "oneway cells": lambda: oneway_test("mpg ~ cyl * am", mtcars),
    "oneway empty cell": lambda: oneway_test("mpg ~ am + gear", mtcars),
}
REFUSALS = [
    (lambda: t_test([1e-200, 3e-200]), "rescale"),
    (lambda: t_test("weight ~ group", PlantGrowth), "exactly 2 levels, but group has 3"),
    (lambda: t_test([2, 2, 2]), "no variation in x"),
    (
        lambda: t_test([0.3, 1.3, 2.3], [0.1, 1.1, 2.1], paired=True),
        "no variation in the differences",
    ),
    (lambda: t_test(before, other, paired=True), "x has 8 values and y has 5"),
    (lambda: t_test(before, paired=True), "y is missing"),
    (lambda: t_test(ozone, ozone[::-1], paired=True), "another order"),
    (lambda: t_test("extra ~ group", sleep, paired=True), "cannot use paired"),
    (lambda: t_test([1, None], other), "x has 1 usable value"),
    (lambda: t_test(breaks, tension), "y must be numeric"),
    (lambda: t_test([1, 2, float("inf")]), "infinite"),
    (lambda: t_test(before, data=sleep), "go with a formula"),
    (lambda: t_test("extra ~ group", sleep, data=sleep), "the data once"),
    (lambda: t_test("mpg ~ am + vs", mtcars), "one grouping factor"),
    (lambda: t_test("~ mpg", mtcars), "response ~ group"),
    (lambda: t_test("Pair(mpg, wt) ~ am", mtcars), "paired samples are written"),
    (lambda: t_test(data=sleep), "either the values or a formula"),
    (lambda: t_test(before, formula="extra ~ group"), "either the values or a formula"),
    (lambda: t_test(sleep, "extra ~ group"), "the formula comes first"),
    (lambda: t_test(before, mu="1"), "mu must be numeric"),
    (lambda: t_test(before, conf_level=95), "between 0 and 1"),
    (lambda: oneway_test("mpg ~ carb", mtcars), "group '6' has 1 usable value"),
    (lambda: oneway_test("vs ~ cyl", mtcars), "no variation in group '8'"),
    (lambda: oneway_test("mpg ~ am", mtcars, "am == 1"), "at least 2 levels"),
]


@pytest.mark.parametrize("name", CALLS)
def test_matches_r(assert_matches, name):
    assert_matches(name, CALLS[name]())


@pytest.mark.parametrize(("call", "cause"), REFUSALS)
def test_bad_input_is_refused_with_its_cause(call, cause):
    with pytest.raises(RegressError, match=cause):
        call()


def test_standard_error(r):
    r.assert_close("stderr", t_test(before, other)["stderr"])


def test_levels_left_unused_by_the_subset_do_not_count(r):
    test = t_test("weight ~ group", PlantGrowth, subset=PlantGrowth["group"] != "ctrl")
    r.assert_close("two groups", test.p_value)


def test_pooling_allows_a_group_of_one(r):
    r.assert_close("group of one", oneway_test("mpg ~ carb", mtcars, var_equal=True).p_value)


def test_oneway_takes_vectors(r):
    r.assert_close("oneway vectors", oneway_test(ozone, month).p_value)
