import numpy as np
import pytest

from regress import (
    RegressError,
    RegressWarning,
    bptest,
    data,
    dwtest,
    lm,
    ncvTest,
    outlierTest,
    resettest,
    residuals,
    shapiro_test,
)

d, air = data("mtcars"), data("airquality")
m = lm("mpg ~ wt + hp + factor(cyl)", d)
gaps = lm("Ozone ~ Wind + Temp", air, na_action="na.exclude")
weighted = lm("mpg ~ wt + hp", d, weights="gear")


def numbers(test):
    return [*test.statistic, *([] if test.parameter is None else test.parameter), test.p_value]


def test_shapiro(r):
    r.assert_prints("shapiro", shapiro_test(residuals(m)))
    r.assert_close("shapiro gaps", numbers(shapiro_test(air.Ozone)))
    for n in [3, 4, 5, 6, 11, 12, 153]:
        r.assert_close(f"shapiro {n}", numbers(shapiro_test(air.Wind.head(n))))


def test_bptest(r):
    r.assert_prints("bp", bptest(m))
    r.assert_prints("bp formula", bptest("mpg ~ wt", "~ qsec + factor(am)", False, d))
    r.assert_close("bp gaps", numbers(bptest(gaps, "~ Month")))
    r.assert_close("bp gaps", numbers(bptest(gaps, "~ Month", data=air[air.Ozone.notna()])))
    r.assert_close("bp origin", numbers(bptest("mpg ~ 0 + wt + hp", data=d)))


def test_equal_weights_change_nothing_though_rs_statistic_grows(r):
    statistic, *_ = found = numbers(bptest(lm("mpg ~ wt + hp", d, weights=[3] * 32)))
    r.assert_close("bp unweighted", found)
    assert r.numbers("bp equal weights")[0] > 10 * statistic


def test_a_model_may_come_with_its_own_data(r):
    r.assert_prints("bp", bptest(m, data=d))


def test_ncvtest(r):
    r.assert_prints("ncv", ncvTest(weighted))
    r.assert_prints("ncv formula", ncvTest(gaps, "~ Wind + factor(Month)"))
    r.assert_close("ncv manual", ncvTest(lm("mpg ~ wt", d, weights="am")).tidy()["p.value"])


def test_dwtest(r):
    for side in ["greater", "two.sided", "less"]:
        r.assert_prints(side, dwtest(m, alternative=side))
    r.assert_close("dw approximate", numbers(dwtest(m, exact=False)))
    r.assert_close("dw large", numbers(dwtest(gaps)))
    r.assert_close("dw ordered", numbers(dwtest(m, d.qsec)))
    r.assert_close("dw ordered", numbers(dwtest(m, "~ qsec")))
    for n in range(4, 8):
        r.assert_close(f"dw {n}", numbers(dwtest("mpg ~ wt", data=d.head(n))))


def test_dwtest_takes_more_points_where_rs_default_is_far_out(r):
    p_value = dwtest("y ~ x", data=r.values["noise"]).p_value
    assert abs(p_value - r.numbers("dw coarse")) > 0.1
    # Cancellation leaves R's finer value good to two decimals.
    r.assert_close("dw fine", p_value, rtol=1e-2)


def test_dwtest_says_when_it_falls_back_on_the_approximation(r):
    with pytest.warns(RegressWarning, match="approximate"):
        r.assert_close("dw large exact", numbers(dwtest(gaps, exact=True)))


def test_resettest(r):
    r.assert_prints("reset", resettest(m))
    r.assert_close("reset weighted", numbers(resettest(weighted)))
    for kind in ["fitted", "regressor", "princomp"]:
        r.assert_close(kind, numbers(resettest(m, [2, 4], kind)))


def test_resettest_is_unmoved_by_a_large_mean():
    shifted = lm("I(mpg + 1e6) ~ wt + hp + factor(cyl)", d)
    assert numbers(resettest(shifted)) == pytest.approx(numbers(resettest(m)))


def test_offsets_count(r):
    model = lm("mpg ~ wt + offset(qsec)", d)
    r.assert_close("less offset", [bptest(model).p_value, dwtest(model).p_value])


@pytest.mark.parametrize("test", [bptest, dwtest, resettest, ncvTest])
def test_an_aliased_column_changes_nothing(test):
    aliased = lm("mpg ~ wt + I(2 * wt) + hp + factor(cyl)", d)
    assert test(aliased).tidy()["p.value"][1] == pytest.approx(test(m).tidy()["p.value"][1])


def test_outliertest(r):
    r.assert_prints("outlier found", outlierTest(gaps))
    r.assert_prints("outlier none", outlierTest(weighted))
    r.assert_prints("outlier all", outlierTest(m, np.inf, 5, False, range(101, 133)))
    assert outlierTest(gaps).tidy()["row"].tolist() == [117]


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: shapiro_test(m), r"residuals\(model\)"),
        (lambda: shapiro_test([1, 2]), "3 to 5000"),
        (lambda: shapiro_test(np.arange(5001)), "3 to 5000"),
        (lambda: shapiro_test([2, 2, 2]), "all the same"),
        (lambda: shapiro_test(d), "one column"),
        (lambda: bptest(weighted), "ncvTest"),
        (lambda: bptest("mpg ~ 1", data=d), "a predictor"),
        (lambda: bptest("mpg ~ wt", d), "write data="),
        (lambda: resettest("mpg ~ wt", d), "write data="),
        (lambda: dwtest(m, data=d.head(20)), "the rows that it was fitted to"),
        (lambda: bptest(m, "~ Wind", data=air), "153 rows"),
        (lambda: ncvTest(gaps, "~ Solar.R"), "missing values"),
        (lambda: ncvTest(m, "~ 0 + wt + hp"), "intercept"),
        (lambda: ncvTest(lm("mpg ~ wt", d.tail(2))), "fits exactly"),
        (lambda: dwtest(weighted), "weighted"),
        (lambda: dwtest(m, [1, 2]), "32 rows"),
        (lambda: dwtest(m, "~ wt + hp"), "one variable"),
        (lambda: dwtest("y ~ 1", exact=True, data={"y": np.arange(2001)}), "at most 2000"),
        (lambda: resettest("mpg ~ factor(cyl)", data=d), "nothing to test"),
        (lambda: resettest("mpg ~ 1", data=d), "nothing to test"),
        (lambda: resettest(m, 0.5), "whole numbers"),
        (lambda: outlierTest(lm("mpg ~ wt", d.tail(3))), "degrees of freedom"),
        (lambda: outlierTest(m, labels=["a"]), "32 names"),
    ],
)
def test_refusals_name_the_cause(call, cause):
    with pytest.raises(RegressError, match=cause):
        call()
