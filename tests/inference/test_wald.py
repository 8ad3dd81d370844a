import pickle

import numpy as np
import pandas as pd
import pytest

from regress import RegressError, coef, coefci, coeftest, confint, data, lm, vcov

MTCARS = data("mtcars")
MODEL = lm("mpg ~ wt + hp", MTCARS)
ALIASED = lm("mpg ~ wt + I(2 * wt) + hp", MTCARS)

CASES = {
    "z": lambda: coeftest(MODEL, df=0),
    "df": lambda: pickle.loads(pickle.dumps(coeftest(MODEL, df=4.5))),
    "aliased": lambda: coeftest(ALIASED),
    "several responses": lambda: coeftest(lm("cbind(mpg, hp) ~ wt + I(2 * wt)", MTCARS)),
    "saturated": lambda: coeftest(lm("mpg ~ hp", MTCARS.iloc[[0, 2]])),
    "rounded": lambda: round(coeftest(MODEL), 3),
    "slice": lambda: coeftest(MODEL).iloc[:2],
    "estimates": lambda: coef(coeftest(MODEL)),
    "aliased intervals": lambda: confint(coeftest(ALIASED)),
}


@pytest.mark.parametrize("name", CASES)
def test_text_is_lmtests(r, name):
    r.assert_prints(name, CASES[name]())


def test_supplied_covariance(r):
    robust, names = r.numbers("robust"), coef(MODEL).index
    shuffled = pd.DataFrame(robust, names, names).iloc[::-1, [1, 0, 2]]
    r.assert_prints("robust", coeftest(MODEL, robust))
    r.assert_prints("robust", coeftest(ALIASED, shuffled))
    r.assert_prints("robust", coeftest(MODEL, lambda _, by: robust / 2 * by, by=2))
    r.assert_prints("aliased", coeftest(ALIASED, vcov))
    r.assert_prints("intervals", coefci(MODEL, [2, 3], 0.9, robust, np.inf))


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"vcov": "HC1"}, "a function such as vcovHC"),
        ({"vcov": np.eye(2)}, "3 x 3"),
        ({"vcov": -np.eye(3)}, "negative variance"),
        ({"vcov": vcov(lm("mpg ~ wt + qsec", MTCARS))}, "from this model"),
        ({"type": "HC1"}, "not a function"),
        ({"df": -1}, "df must be"),
    ],
)
def test_bad_input_is_named(options, words):
    with pytest.raises(RegressError, match=words):
        coeftest(MODEL, **options)
