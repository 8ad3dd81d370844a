"""aov with Error() against R."""

import pickle

import pytest

from regress import RegressError, RegressWarning, TukeyHSD, aov, data, residuals, update
from regress.results.display import console_text

pytestmark = pytest.mark.filterwarnings("ignore::regress.RegressWarning")

npk, oats, air = data("npk"), data("oats", package="MASS"), data("airquality")
fit = aov("sqrt(Y) ~ N * V + Error(B / V)", oats)
confounded = aov("yield ~ N * P * K + Error(block)", npk)
unbalanced = aov("Y ~ N + V + Error(B / V)", oats, subset="-c(1, 9)")

TEXTS = {
    "confounded": lambda: confounded,
    "confounded summary": confounded.summary,
    "confounded coef": confounded.coef,
    "confounded means": lambda: confounded.model_tables("means"),
    "unbalanced": lambda: unbalanced,
    "unbalanced summary": unbalanced.summary,
    "no within": lambda: aov("log(Y) ~ N + Error(B / (V * N))", oats).summary(),
    "no intercept": lambda: aov("log(Y) ~ N * V - 1 + Error(B)", oats).summary(),
    "singular": lambda: aov("log(Y) ~ N + Error(B:V)", oats).summary(),
    "first": lambda: aov("Y ~ Error(B) + B * V", oats).summary(),
    "numeric": lambda: aov("Ozone ~ Wind + Error(Month)", air).summary(),
    "saturated": lambda: aov("Y ~ B * V + Error(B / V)", oats),
    "no terms": lambda: aov("Y ~ Error(B)", oats),
    "aliased": lambda: aov("Y ~ scale(Y > 90) + I(2 * scale(Y > 90))", oats),
    "split": lambda: fit.summary(split={"N": {"low": 1}}),
    "tidy": fit.tidy,
    "stratum": lambda: fit["B:V"],
}


@pytest.mark.parametrize("name", TEXTS)
def test_text(r, name):
    r.assert_prints(name, console_text(TEXTS[name]()))


def test_a_stratum_has_rs_residuals(r):
    r.assert_close("residuals", residuals(confounded["Within"]), atol=1e-9)
    r.assert_close("fitted", confounded["Within"].fitted(), atol=1e-9)


def test_update_adds_and_drops_strata():
    plain = update(fit, ". ~ . - Error(B / V)")
    assert repr(plain.summary()) == repr(aov("sqrt(Y) ~ N * V", oats).summary())
    assert repr(update(plain, ". ~ . + Error(B / V)").summary()) == repr(fit.summary())


def test_a_copy_prints_the_same():
    assert repr(pickle.loads(pickle.dumps(unbalanced))) == repr(unbalanced)


def test_a_numeric_stratum_is_pointed_out():
    with pytest.warns(RegressWarning, match="'Month' in Error.. is numeric"):
        aov("Ozone ~ Wind + Error(Month)", air)


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: aov("Y ~ N + Error(B) + Error(V)", oats), "takes one Error"),
        (lambda: aov("Y ~ N * Error(B)", oats), "a term of its own"),
        (lambda: aov("Y ~ N + Error(B)", oats, weights="Y"), "does not take 'weights'"),
        (lambda: aov("Y ~ N + Error(B)", oats, subset="B == 'I'"), "B has only one level"),
        (lambda: TukeyHSD(fit), "does not apply"),
        (lambda: residuals(fit), "with Error"),
        (unbalanced.model_tables, "each term to lie in one stratum"),
    ],
)
def test_mistakes_are_named(mistake, message):
    with pytest.raises(RegressError, match=message):
        mistake()
