import numpy as np
import pandas as pd
import pytest

from regress import (
    Anova,
    RegressError,
    add1,
    anova,
    aov,
    coeftest,
    data,
    drop1,
    glance,
    linearHypothesis,
    lm,
    shapiro_test,
    summary,
    tidy,
    vcov,
)

MTCARS = data("mtcars")
MODEL = lm("mpg ~ wt + factor(cyl)", MTCARS)
SMALL = lm("mpg ~ wt", MTCARS)
ALIASED = lm("mpg ~ wt + I(2 * wt) + hp", MTCARS, weights="carb - 1")
SEVERAL = lm("cbind(mpg, qsec) ~ wt", MTCARS)
LONG = lm(
    "mpg ~ wt + factor(cyl) + I(qsec^2) + disp + drat + factor(gear) + factor(am) + log(carb)"
    " + I(wt^2) + I(hp^2)",
    MTCARS,
)

CASES = {
    "model": lambda: tidy(MODEL),
    "aliased": lambda: tidy(ALIASED, conf_int=True, conf_level=0.9),
    "exponentials": lambda: tidy(MODEL, conf_int=True, exponentiate=True),
    "summary": lambda: tidy(summary(ALIASED)),
    "several responses": lambda: tidy(SEVERAL, conf_int=True),
    "anova": lambda: tidy(anova(MODEL)),
    "comparison": lambda: tidy(anova(SMALL, MODEL, LONG)),
    "chi-squared": lambda: tidy(anova(SMALL, MODEL, test="Chisq")),
    "multivariate": lambda: tidy(anova(SEVERAL)),
    "hypotheses": lambda: tidy(
        linearHypothesis(MODEL, ["wt = 1", "2*factor(cyl)6 = factor(cyl)8"])
    ),
    "supplied covariance": lambda: tidy(linearHypothesis(MODEL, "wt", vcov=2 * vcov(MODEL))),
    "coeftest": lambda: coeftest(MODEL, df=np.inf).tidy(conf_int=True),
    "drop1": lambda: tidy(drop1(MODEL, test="F")),
    "add1": lambda: tidy(add1(SMALL, "~ . + hp", test="Chisq")),
    "Anova": lambda: tidy(Anova(MODEL, type=3)),
    "aov": lambda: tidy(aov("mpg ~ wt + factor(cyl)", MTCARS)),
    "glance aov": lambda: glance(aov("mpg ~ wt", MTCARS)),
    "glance test": lambda: glance(shapiro_test(MTCARS["mpg"])),
    "glance": lambda: glance(MODEL),
    "glance weighted": lambda: glance(ALIASED),
    "glance no terms": lambda: glance(lm("mpg ~ 1", MTCARS)),
    "glance no intercept": lambda: glance(lm("mpg ~ 0 + wt", MTCARS)),
    "glance summary": lambda: glance(summary(MODEL)),
    "glance comparison": lambda: glance(anova(SMALL, MODEL, LONG)),
}


@pytest.mark.parametrize("name", CASES)
def test_frame_is_brooms(assert_frame, name):
    frame = CASES[name]()
    assert_frame(name, frame)
    assert list(frame.index) == list(range(1, len(frame) + 1))


class Result:
    def tidy(self, conf_level=0.5):
        return pd.DataFrame({"level": [conf_level]})


def test_own_method_gets_only_the_options_that_were_given():
    assert tidy(Result())["level"].item() == 0.5
    assert tidy(Result(), conf_level=0.9)["level"].item() == 0.9


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: tidy("mpg ~ wt"), "Fit it first"),
        (lambda: tidy([MODEL, SMALL]), "pd.concat"),
        (lambda: tidy(pd.DataFrame({"tidy": [1]})), "not a value of type DataFrame"),
        (lambda: tidy(MODEL, confint=True), "Did you mean 'conf_int'"),
        (lambda: tidy(MODEL, conf_int=True, conf_level=95), "conf_level must lie between"),
        (lambda: tidy(anova(MODEL), conf_int=True), "no argument 'conf_int'"),
        (lambda: glance(SEVERAL), "one response"),
        (lambda: glance(anova(MODEL)), "comparison of models"),
    ],
)
def test_bad_input_is_named(call, words):
    with pytest.raises(RegressError, match=words):
        call()
