"""Covariances for correlated errors, and Wald tests, against sandwich and lmtest."""

import numpy as np
import pytest

import regress
from regress import (
    NeweyWest,
    RegressError,
    coeftest,
    data,
    glm,
    lm,
    sandwich,
    vcovCL,
    vcovHAC,
    vcovHC,
    waldtest,
)

air, mtcars = data("airquality"), data("mtcars")
MODELS = {
    "lm": lm("Ozone ~ Wind + Temp", air),
    "mean": lm("Temp ~ 1", air),
    "origin": lm("Temp ~ Wind + Day - 1", air),
    "weighted": lm("Temp ~ Wind + Day + I(-Day)", air, weights="1 / Wind"),
    "poisson": glm("Ozone ~ Wind", regress.poisson, air),
    "gamma": glm("Ozone ~ Wind", regress.Gamma("log"), air),
    "rlm": regress.rlm("Temp ~ Wind", air),
}
KINDS = {
    "sandwich": lambda m: sandwich(m, adjust=True),
    "HAC": vcovHAC,
    "HAC prewhitened": lambda m: vcovHAC(m, prewhite=2, adjust=False),
    "HAC meat": lambda m: vcovHAC(m, weights=[1, 0.5], sandwich=False),
    "NW": NeweyWest,
    "NW plain": lambda m: NeweyWest(m, prewhite=False),
    "NW lag": lambda m: NeweyWest(m, lag=4, adjust=True),
    "CL": lambda m: vcovCL(m, "~ Month"),
    "CL rows": vcovCL,
    "CL two ways": lambda m: vcovCL(m, air[["Month", "Day"]], type="HC1", cadjust=False),
    "CL multi0": lambda m: vcovCL(m, "~ Month + Day", multi0=True, fix=True),
    "CL HC2": lambda m: vcovCL(m, air["Month"], type="HC2"),
    "CL HC3": lambda m: vcovCL(m, "~ Day", type="HC3"),
}
small, large = lm("mpg ~ wt", mtcars), lm("mpg ~ wt + hp + qsec", mtcars)


@pytest.mark.parametrize(
    ("name", "kind"), [(n, k) for n in MODELS for k in KINDS if not (n == "rlm" and "CL HC" in k)]
)
def test_covariances(r, name, kind):
    r.assert_close(f"{name} {kind}", KINDS[kind](MODELS[name]), rtol=1e-7)


def test_order_and_leverage(r):
    r.assert_close("ordered", NeweyWest(MODELS["origin"], order_by="~ Day"))
    r.assert_close("rlm HC3", vcovHC(MODELS["rlm"]))


def test_wald_tests(r):
    r.assert_prints("alone", waldtest(small))
    r.assert_prints("several", waldtest(small, ". ~ . + hp + qsec", 2, test="Chisq", vcov=vcovHC))
    r.assert_prints("matrix", waldtest(large, small, vcov=NeweyWest(large)))
    r.assert_prints("glm", waldtest(glm("am ~ wt + hp", regress.binomial, mtcars), "hp"))
    r.assert_prints("rlm", waldtest(MODELS["rlm"], test="Chisq"))
    r.assert_prints("coeftest", coeftest(MODELS["lm"], vcovCL, cluster="~ Month"))


def test_clusters_of_weight_zero_do_not_count():
    weighted = lm("Temp ~ Wind", air, weights="as.numeric(Month > 5)")
    alone = lm("Temp ~ Wind", air, subset="Month > 5")
    np.testing.assert_allclose(vcovCL(weighted, "~ Month"), vcovCL(alone, "~ Month"))


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: vcovCL(small, np.ones(32)), "only one level"),
        (lambda: vcovCL(small, [1, 2]), "2 values, but the model has 32"),
        (lambda: vcovCL(small, mtcars["cyl"][::-1]), "order"),
        (lambda: vcovCL(MODELS["mean"], "~ Ozone"), "missing values"),
        (lambda: NeweyWest(lm("mpg ~ factor(carb)", mtcars)), "prewhite=False"),
        (lambda: NeweyWest(small, lag=-1), "lag must be"),
        (lambda: waldtest(small, lm("mpg ~ hp + qsec", mtcars)), "not a part of"),
        (lambda: waldtest(large, vcov=vcovCL(large, "~ am")), "fewer clusters"),
        (lambda: waldtest(large, 1, 1, vcov=vcovHC(large)), "must be a function"),
    ],
)
def test_mistakes_are_named(mistake, message):
    with pytest.raises(RegressError, match=message):
        mistake()
