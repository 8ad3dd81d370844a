import pytest

from regress import (
    RegressError,
    RegressWarning,
    bartlett_test,
    data,
    leveneTest,
    lm,
    mean,
    var_test,
)

sleep = data("sleep")
mtcars = data("mtcars")
airquality = data("airquality")
warpbreaks = data("warpbreaks")
InsectSprays = data("InsectSprays")
chickwts = data("chickwts")
before = [12.1, 14.3, None, 11.8, 15.2, 13.9, 12.7, 16.4]
after = [13.0, 14.1, 15.5, 13.3, 17.9, None, 13.1, 19.6]
other = [9.4, 12.6, 10.9, 14.8, 8.3]
ozone = airquality["Ozone"]
month = airquality["Month"]
breaks = warpbreaks["breaks"]
tension = warpbreaks["tension"]
light = lm("mpg ~ wt", mtcars)
quick = lm("qsec ~ hp + wt", mtcars)
cells = lm("breaks ~ wool * tension", warpbreaks)

CALLS = {
    "vectors": lambda: var_test(before, other, ratio=2, alternative="less"),
    "balanced": lambda: var_test("extra ~ group", sleep, conf_level=0.9),
    "unbalanced": lambda: var_test("mpg ~ am", mtcars, alternative="greater"),
    "models": lambda: var_test(light, quick),
    "bartlett balanced": lambda: bartlett_test("count ~ spray", InsectSprays),
    "bartlett vectors": lambda: bartlett_test(ozone, month),
    "bartlett list": lambda: bartlett_test([before, after, other]),
    "bartlett models": lambda: bartlett_test([light, quick]),
    "levene vectors": lambda: leveneTest(breaks, tension, center=mean),
    "levene trimmed": lambda: leveneTest("weight ~ feed", chickwts, center="mean", trim=0.1),
    "levene empty cell": lambda: leveneTest("mpg ~ factor(cyl) * factor(vs)", mtcars),
    "levene gaps": lambda: leveneTest("Ozone ~ factor(Month)", airquality),
    "levene model": lambda: leveneTest(cells),
}
REFUSALS = [
    (lambda: var_test(before), "two samples"),
    (lambda: var_test([1, 1], [2, 2]), "no variation in x and y"),
    (lambda: var_test(before, other, ratio=0), "greater than 0"),
    (lambda: var_test(light, other), "needs a model"),
    (lambda: bartlett_test(before), "groups are missing"),
    (lambda: bartlett_test(before, [1, 2]), "same length"),
    (lambda: leveneTest("mpg ~ cyl", mtcars), "write factor"),
    (lambda: leveneTest("breaks ~ wool + tension", warpbreaks), "completely crossed"),
    (lambda: leveneTest("extra ~ ID", sleep), "at least 3 values"),
    (lambda: leveneTest(breaks, tension, trim=0.1), "center=mean"),
]


@pytest.mark.parametrize("name", CALLS)
def test_matches_r(assert_matches, name):
    assert_matches(name, CALLS[name]())


@pytest.mark.parametrize(("call", "cause"), REFUSALS)
def test_bad_input_is_refused_with_its_cause(call, cause):
    with pytest.raises(RegressError, match=cause):
        call()


def test_levene_applies_the_subset(r):
    r.assert_prints("levene subset", leveneTest("weight ~ feed", chickwts, subset="weight > 150"))


def test_levene_warns_of_groups_that_are_no_factor(r):
    with pytest.warns(RegressWarning, match="coerced to factor"):
        r.assert_prints("levene numbers", leveneTest(ozone, month))


def test_one_constant_sample_is_named(r):
    with pytest.warns(RegressWarning, match="no variation in y"):
        test = var_test(other, [1, 1, 1])
    r.assert_prints("one constant", test)
