import pickle

import numpy as np
import pandas as pd
import pytest

from regress import RegressError, RegressWarning, contrast, data, emmeans, lm, regrid

cars = data("mtcars")
cars = cars.assign(
    manual=cars.am == 1,
    engine=np.where(cars.vs == 1, "straight", "V"),
    tiny=cars.mpg / 1e7,
    sharp=cars.mpg + 5000,
)
warp = data("warpbreaks").drop([1, 2, 3, 20, 30, 31])
warp["loom"] = warp.wool.astype(str) + warp.tension.astype(str)
teeth, air = data("ToothGrowth"), data("airquality")

CASES = {
    "balanced": ("len ~ supp * factor(dose)", teeth, "~ dose | supp", {}),
    "crossed": ("len ~ supp * factor(dose)", teeth, "~ supp * dose", {}),
    "names and by": ("len ~ supp * factor(dose)", teeth, ["supp"], {"by": "dose", "level": 0.9}),
    "overall": ("len ~ supp + dose", teeth, "~ 1", {}),
    "overall by": ("len ~ supp + dose", teeth, "~ 1 | supp", {}),
    "unbalanced": ("mpg ~ factor(cyl) * manual + wt", cars, "pairwise ~ manual | cyl", {}),
    "logical groups": ("mpg ~ factor(cyl) * manual", cars, "~ cyl | manual", {"infer": True}),
    "text and indicator": ("mpg ~ engine + am + log(hp)", cars, "pairwise ~ engine", {}),
    "at": (
        "mpg ~ factor(cyl) * poly(wt, 2)",
        cars,
        "trt.vs.ctrl ~ cyl | wt",
        {"at": {"wt": [3.2, 2.75]}},
    ),
    "at made factor": ("mpg ~ factor(cyl) + wt", cars, "cyl", {"at": {"cyl": [8, 4]}}),
    "at levels": (
        "breaks ~ wool * tension",
        warp,
        "tension",
        {"at": {"tension": ["H", "L"], "wool": "A"}},
    ),
    "all values": ("len ~ supp + dose", teeth, "pairwise ~ dose", {"cov_reduce": False}),
    "offset term": ("mpg ~ engine + offset(log(disp))", cars, "engine", {}),
    "offset replaced": ("mpg ~ engine + offset(wt)", cars, "engine", {"offset": 0}),
    "no intercept": ("mpg ~ 0 + engine + ordered(gear)", cars, "revpairwise ~ gear", {}),
    "missing rows": ("Ozone ~ factor(Month) + Solar.R", air, "Month", {}),
    "weights proportional": (
        "mpg ~ factor(cyl) + manual + engine",
        cars,
        "manual",
        {"weights": "proportional"},
    ),
    "weights outer": ("mpg ~ factor(cyl) + manual + engine", cars, "manual", {"weights": "outer"}),
    "weights cells": ("mpg ~ factor(cyl) + manual + engine", cars, "manual", {"weights": "cells"}),
    "weights flat": ("mpg ~ factor(cyl) + manual + engine", cars, "manual", {"weights": "flat"}),
    "weights given": ("mpg ~ factor(cyl) + manual", cars, "manual", {"weights": [1, 2, 5]}),
    "empty cell": (
        "mpg ~ factor(cyl) * factor(gear)",
        cars,
        "pairwise ~ gear | cyl",
        {"infer": True},
    ),
    "empty cell in margin": ("mpg ~ factor(cyl) * factor(gear)", cars, "pairwise ~ gear", {}),
    "empty cell avoided": ("mpg ~ factor(cyl) * factor(gear)", cars, "gear", {"weights": "cells"}),
    "nothing estimable": ("mpg ~ factor(cyl) * factor(gear)", cars, "eff ~ cyl", {}),
    "nested by formula": ("breaks ~ wool / tension", warp, "tension", {}),
    "nested by data": ("breaks ~ wool + loom", warp, "loom", {}),
    "over nested": ("breaks ~ wool + loom", warp, "pairwise ~ wool", {}),
    "log scale": ("log(mpg) ~ factor(cyl) + wt", cars, "pairwise ~ cyl", {}),
    "ratios by covariate": (
        "log(mpg) ~ factor(cyl) + wt",
        cars,
        "pairwise ~ cyl | wt",
        {"type": "response"},
    ),
    "back from log(mpg)": (
        "log(mpg) ~ factor(cyl) + wt",
        cars,
        "pairwise ~ cyl",
        {"type": "response", "infer": True},
    ),
    "back from log10(mpg)": (
        "log10(mpg) ~ factor(cyl) + wt",
        cars,
        "pairwise ~ cyl",
        {"type": "response", "infer": True},
    ),
    "back from log(mpg + 1)": (
        "log(mpg + 1) ~ factor(cyl) + wt",
        cars,
        "pairwise ~ cyl",
        {"type": "response", "infer": True},
    ),
    "back from log1p(mpg)": (
        "log1p(mpg) ~ factor(cyl) + wt",
        cars,
        "pairwise ~ cyl",
        {"type": "response", "infer": True},
    ),
    "back from sqrt(mpg)": (
        "sqrt(mpg) ~ factor(cyl) + wt",
        cars,
        "pairwise ~ cyl",
        {"type": "response", "infer": True},
    ),
    "back from 2 * sqrt(mpg)": (
        "2 * sqrt(mpg) ~ factor(cyl) + wt",
        cars,
        "pairwise ~ cyl",
        {"type": "response", "infer": True},
    ),
    "other function": ("I(1 / mpg) ~ engine", cars, "pairwise ~ engine", {}),
    "small numbers": ("tiny ~ factor(cyl)", cars, "pairwise ~ cyl", {}),
    "sharp numbers": ("sharp ~ factor(cyl)", cars, "pairwise ~ cyl", {}),
}


@pytest.mark.parametrize("name", CASES)
def test_text_is_rs(r, name):
    formula, frame, specs, options = CASES[name]
    r.assert_prints(name, emmeans(lm(formula, frame), specs, **options))


def test_weights_and_offset_of_the_fit(r):
    model = lm("mpg ~ engine + manual + wt", cars, weights="carb - 1", offset="log(disp)")
    r.assert_prints("weighted fit", emmeans(model, "engine", weights="proportional"))


def test_covariate_at_its_median(r):
    r.assert_prints(
        "median", emmeans(lm("mpg ~ engine + hp", cars), "engine", cov_reduce=np.median)
    )


def test_regrid(r):
    means = regrid(emmeans(lm("log(mpg) ~ factor(cyl) + wt", cars), "cyl"))
    r.assert_prints("regrid", means)
    r.assert_prints("regrid pairs", means.pairs())


@pytest.mark.parametrize(
    "response", ["log(mpg, 3)", "log(less + 2)", "log(2 + less)", "log(more - 2)"]
)
def test_bases_and_shifts_are_undone(r, response):
    frame = cars.assign(less=cars.mpg - 2, more=cars.mpg + 2)
    means = emmeans(lm(f"{response} ~ factor(cyl) + wt", frame), "cyl", type="response")
    shift = 2 * ("less" in response) - 2 * ("more" in response)
    r.assert_close("responses", means.summary()["response"] + shift)


def test_no_residual_degrees_of_freedom(r):
    with pytest.warns(RegressWarning, match="no residual degrees"):
        r.assert_prints("saturated", emmeans(lm("mpg ~ engine", cars.iloc[1:3]), "engine"))


def test_variables_of_the_caller(r):
    mpg, cyl, wt = cars.mpg.to_numpy(), cars.cyl.to_numpy(), cars.wt.to_numpy()
    model = lm("log(mpg) ~ factor(cyl) + wt", env={"mpg": mpg, "cyl": cyl, "wt": wt})
    r.assert_prints("log scale", emmeans(model, "pairwise ~ cyl"))


def test_dates_are_covariates():
    frame = cars.assign(day=pd.Timestamp("2020-01-01") + pd.to_timedelta(cars.hp, "D"))
    by_day, by_number = (emmeans(lm(f"mpg ~ engine + {x}", frame), "engine") for x in ("day", "hp"))
    assert repr(by_day) == repr(by_number)


def test_means_do_not_depend_on_the_coding():
    formula = "mpg ~ factor(cyl) * factor(gear) + wt"
    coding = {"factor(cyl)": "contr.sum", "factor(gear)": "contr.helmert"}
    first, second = (
        emmeans(lm(formula, cars, contrasts=c), "~ cyl * gear") for c in (None, coding)
    )
    pd.testing.assert_frame_equal(first.to_frame(), second.to_frame())
    assert repr(pickle.loads(pickle.dumps(first))) == repr(first)


def test_each_nest_is_its_own_family():
    nested, crossed = (
        emmeans(lm(f"breaks ~ wool {operator} tension", warp), "pairwise ~ tension | wool")
        for operator in "/*"
    )
    assert repr(nested) == repr(crossed)


@pytest.mark.parametrize(
    ("specs", "options", "message"),
    [
        ("~ engin", {}, "Did you mean 'engine'"),
        (3, {}, "a name or a list of names"),
        ("~ engine | cyl", {"by": "cyl"}, "not both"),
        ("pairwise ~ engine", {"contr": "eff"}, "not both"),
        ("pairwize ~ engine", {}, "Did you mean 'pairwise'"),
        ("pairwise ~ wt", {}, "two or more means"),
        ("engine", {"at": [3]}, "takes a dict"),
        ("engine", {"at": {"weight": 3}}, "not among the variables"),
        ("engine", {"at": {"wt": "heavy"}}, "wt is numeric"),
        ("engine", {"at": {"wt": []}}, "one value or a list"),
        ("engine", {"at": {"wt": 0}}, "no finite value"),
        ("engine", {"at": {"engine": "W"}}, "its levels are"),
        ("engine", {"at": {"cyl": 5}}, "level"),
        ("engine", {"at": {"wt": np.arange(1, 200_000)}}, "the limit is 1,000,000"),
        ("pairwise ~ wt", {"at": {"wt": np.arange(1, 1000)}}, "the limit for this model"),
        ("engine", {"weights": [1, 2]}, "3 numbers"),
        ("engine", {"offset": "wt"}, "offset must be numeric, not 'wt'"),
        ("engine", {"cov_reduce": "median"}, "takes a function"),
        ("engine", {"adjst": "holm"}, "Did you mean 'adjust'"),
    ],
)
def test_bad_arguments(specs, options, message):
    with pytest.raises(RegressError, match=message):
        emmeans(lm("mpg ~ engine + factor(cyl) + log(wt)", cars), specs, **options)


def test_refusals():
    with pytest.raises(RegressError, match="cannot transform back from I"):
        emmeans(lm("I(1 / mpg) ~ engine", cars), "engine").summary(type="response")
    with pytest.raises(RegressError, match="loom is nested in wool"):
        emmeans(lm("breaks ~ wool + loom", warp), "wool", weights="outer")
    with pytest.raises(RegressError, match="not computed from columns"):
        emmeans(lm("cars$mpg ~ cars$wt"), "~ 1")
    with pytest.raises(RegressError, match="the matrix x"):
        emmeans(lm("mpg ~ engine + x", cars, env={"x": cars[["wt", "hp"]].to_numpy()}), "engine")
    with pytest.raises(RegressError, match="needs the result of emmeans"):
        contrast(lm("mpg ~ engine", cars))
    with pytest.raises(RegressError, match="regrid the means"):
        regrid(emmeans(lm("sqrt(mpg) ~ engine", cars), "engine").pairs())
