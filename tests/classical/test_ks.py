import numpy as np
import pandas as pd
import pytest

from regress import (
    RegressError,
    RegressWarning,
    data,
    ks_test,
    pnorm,
)

air, sleep = data("airquality"), data("sleep")
x = pd.Series([0.61, -1.3, None, 0.07, 2.2, 0.9], list("abcdef"))

CALLS = {
    "exact": lambda: ks_test(x, "pnorm"),
    "function": lambda: ks_test(x, pnorm, 1, sd=2, alternative="greater"),
    "ties": lambda: ks_test(air["Wind"], "pgamma", 8, 0.8),
    "small z": lambda: ks_test(x, "punif", -2, 3, exact=False),
    "two": lambda: ks_test(x, sleep["extra"]),
    "two large": lambda: ks_test(air["Ozone"], air["Temp"], alternative="less"),
    "formula": lambda: ks_test("extra ~ group", sleep, alternative="greater"),
    "formula one": lambda: ks_test("extra ~ 1", "pnorm", data=sleep, alternative="less"),
}
REFUSALS = [
    (lambda: ks_test([], "pnorm"), "not enough"),
    (lambda: ks_test(x), "two samples, or one"),
    (lambda: ks_test(x, "pnrom"), "pnorm"),
    (lambda: ks_test(x, np.exp), "a probability"),
    (lambda: ks_test(x, x, exakt=True), "exakt"),
    (lambda: ks_test(x, "pnorm", sdd=2), "sdd"),
    (lambda: ks_test(range(20_000), "pnorm", exact=True), "at most"),
    (lambda: ks_test("Ozone ~ Month", air, na_action="na.fail"), "na.fail"),
]


@pytest.mark.filterwarnings("ignore::regress.RegressWarning")
@pytest.mark.parametrize("name", CALLS)
def test_matches_r(assert_matches, name):
    assert_matches(name, CALLS[name]())


@pytest.mark.parametrize(("call", "cause"), REFUSALS)
def test_bad_input_is_refused_with_its_cause(call, cause):
    with pytest.raises(RegressError, match=cause):
        call()


def test_ties_in_one_sample_are_warned_of():
    with pytest.warns(RegressWarning, match="ties should not be present"):
        ks_test([1, 1, 2], "pnorm")
