import pickle

import numpy as np
import pytest

from regress import RegressError, anova, data, linearHypothesis, lm, update, vcov
from regress.inference.equations import EquationReader

MTCARS = data("mtcars")
MODEL = lm("mpg ~ wt + hp + factor(cyl) + I(qsec^2)", MTCARS)
ALIASED = lm("mpg ~ wt + I(2 * wt) + hp", MTCARS, weights="carb - 1")


def test_text(r):
    equations = ["(Intercept) + 2wt = 3 hp - 1.25", "factor(cyl)6 = factor(cyl)8", "-0.5*I(qsec^2)"]
    r.assert_prints("text", pickle.loads(pickle.dumps(linearHypothesis(MODEL, equations))))
    r.assert_prints("names and rhs", linearHypothesis(MODEL, ["wt", "hp"], [0, 0]))
    r.assert_prints("chi-squared", linearHypothesis(MODEL, "wt = -2", test="Chisq"))
    r.assert_prints("chi-squared", linearHypothesis(MODEL, "wt", -2, "Chisq"))


def test_matrix(r):
    matrix = [[0, 1, -1 / 3, 0, 0, 0], [-1, 0, 0, 11, 0, 0]]
    r.assert_prints("matrix", linearHypothesis(MODEL, matrix, [-2, 1]))


def test_supplied_covariance(r):
    for given in (r.numbers("robust"), lambda _: r.numbers("robust")):
        r.assert_prints("covariance", linearHypothesis(MODEL, ["wt", "hp"], vcov=given))


@pytest.mark.parametrize("hypothesis", ["hp", [0, 0, 1], [0, 0, 0, 1]])
def test_aliased_model(r, hypothesis):
    r.assert_prints("aliased", linearHypothesis(ALIASED, hypothesis, singular_ok=True))


def test_long_formula(r):
    more = ". ~ . + disp + drat + factor(gear) + factor(am) + log(carb) + I(wt^2) + I(hp^2)"
    r.assert_prints("long formula", linearHypothesis(update(MODEL, more), "wt"))


def test_nearly_collinear_columns_give_the_test_of_the_smaller_model():
    frame = MTCARS.assign(t=1000 + MTCARS["qsec"])
    large, small = lm("mpg ~ t + I(t^2)", frame), lm("mpg ~ 1", frame)
    test = linearHypothesis(large, ["t", "I(t^2)"])
    assert test["F"].iloc[1] == pytest.approx(anova(small, large)["F"].iloc[1], rel=1e-8)


@pytest.mark.parametrize(
    ("text", "row", "constant"),
    [
        ("age18-25 = age18", [0, 1, -1, 0, 0], 0),
        ("age18 - 25", [0, 0, 1, 0, 0], 25),
        ("x:I(a+b) + x + x = 1e-3", [2, 0, 0, 1, 0], 0.001),
        ("3 = x/2 - -ga=b*4", [-0.5, 0, 0, 0, -4], -3),
        ("x * -2 = - 1 + .5", [-2, 0, 0, 0, 0], -0.5),
    ],
)
def test_names_may_hold_operators(text, row, constant):
    reader = EquationReader(["x", "age18-25", "age18", "x:I(a + b)", "ga=b"])
    multipliers, found = reader.read(text)
    assert (multipliers.tolist(), found) == (row, constant)


@pytest.mark.parametrize(
    ("model", "arguments", "words"),
    [
        (MODEL, ["wt2 = 0"], "'wt2', which is not a coefficient. Did you mean 'wt'"),
        (MODEL, ["factor(cyl) = 0"], "not a coefficient"),
        (MODEL, ["wt = hp = 0"], "more than one ="),
        (MODEL, ["wt * hp"], "not linear"),
        (MODEL, ["1 / wt = 2"], "not linear"),
        (MODEL, ["wt ="], "incomplete"),
        (MODEL, [""], "incomplete"),
        (MODEL, ["2 3 wt"], "in a row"),
        (MODEL, ["wt / 0"], "not finite"),
        (MODEL, ["wt = wt"], "no coefficient"),
        (MODEL, [["wt = hp", "hp", "wt = 1"]], "follows from the others"),
        (MODEL, [[]], "no hypothesis"),
        (MODEL, ["wt = 1", 2], "given twice"),
        (MODEL, [[0, 1]], "each of the 6 coefficients"),
        (MODEL, [["wt", 1]], "matrix of numbers"),
        (MODEL, [vcov(MODEL).iloc[:1, ::-1]], "another order"),
        (MODEL, [np.eye(6)[1], [1, 2]], "2 values for 1"),
        (MODEL, [np.eye(6)[1], np.nan], "missing"),
        (MODEL, [["wt", "hp"], None, "F", np.ones((6, 6))], "singular"),
        (ALIASED, ["hp"], "singular_ok=True"),
        (lm("mpg ~ wt", MTCARS.iloc[1:3]), ["wt"], "fits exactly"),
        (lm("cbind(mpg, hp) ~ wt", MTCARS), ["wt"], "one response"),
    ],
)
def test_bad_input_is_named(model, arguments, words):
    with pytest.raises(RegressError, match=words):
        linearHypothesis(model, *arguments)


def test_aliased_coefficient_cannot_be_tested():
    with pytest.raises(RegressError, match="has no estimate"):
        linearHypothesis(ALIASED, "I(2 * wt) = 0", singular_ok=True)
