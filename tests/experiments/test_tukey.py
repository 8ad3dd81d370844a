import numpy as np
import pytest

from regress import RegressError, RegressWarning, TukeyHSD, aov, data, lm, names, tidy
from regress.results.display import console_text

coagulation, oatvar, genotype = map(data, ["coagulation", "oatvar", "genotype"])
mtcars, npk, airquality = map(data, ["mtcars", "npk", "airquality"])
RESULTS = {
    "one-way": lambda: TukeyHSD(aov("coag ~ diet", coagulation)),
    "blocks": lambda: TukeyHSD(aov("yield ~ block + variety", oatvar), "block", True, 0.975),
    "factorial": lambda: TukeyHSD(aov("yield ~ N * K", npk)),
    "unbalanced": lambda: TukeyHSD(aov("Wt ~ Litter * Mother", genotype), ["Mother", "Litter"]),
    "missing": lambda: TukeyHSD(aov("Ozone ~ factor(Month) - 1", airquality)),
    "aliased": lambda: TukeyHSD(aov("mpg ~ factor(cyl) * factor(vs)", mtcars)),
    "empty cell": lambda: TukeyHSD(aov("mpg ~ factor(cyl) * factor(gear)", mtcars), 3, True),
}


@pytest.mark.parametrize("name", RESULTS)
def test_prints_as_in_r(r, name):
    r.assert_prints(name, RESULTS[name]())


def test_covariates_are_dropped_with_a_warning(r):
    with pytest.warns(RegressWarning, match="non-factors ignored: as.numeric"):
        r.assert_prints("covariate", TukeyHSD(aov("yield ~ N + as.numeric(block)", npk)))
    with pytest.warns(RegressWarning, match="non-factors ignored: wt"):
        result = TukeyHSD(aov("mpg ~ wt + factor(cyl)", mtcars))
    r.assert_close("covariate first", result["factor(cyl)"], rtol=1e-7)


def test_no_residual_degrees_of_freedom(r):
    with pytest.warns(RegressWarning, match="NaNs produced"):
        r.assert_prints("saturated", TukeyHSD(aov("yield ~ N * P", npk, subset="1:4"), "N"))


def test_takes_a_fit_from_lm(r):
    r.assert_close("diet", TukeyHSD(lm("coag ~ diet", coagulation))["diet"], rtol=1e-7, atol=1e-10)


def test_terms_are_named_without_backticks(r):
    fit = aov("coag ~ `the diet`", coagulation.rename(columns={"diet": "the diet"}))
    r.assert_close("diet", TukeyHSD(fit, "the diet")["the diet"], rtol=1e-7, atol=1e-10)


def test_tidy_stacks_the_terms(r):
    result = RESULTS["factorial"]()
    assert names(result) == ["N", "K", "N:K"]
    r.assert_prints("tidy", console_text(tidy(result)))


@pytest.mark.parametrize(
    ("fit", "options", "message"),
    [
        (aov("mpg ~ cyl", mtcars), {}, r"no factors.*factor\(cyl\)"),
        (aov("mpg ~ 1", mtcars), {}, "no factors"),
        (aov("mpg ~ factor(cyl) + wt", mtcars), {"which": "wt"}, "which specified no factors"),
        (aov("coag ~ diet", coagulation), {"which": "deit"}, "Did you mean 'diet'"),
        (aov("coag ~ diet", coagulation), {"which": 0}, "from 1 to 1"),
        (aov("coag ~ diet", coagulation), {"conf_level": 95}, "between 0 and 1"),
        (aov("mpg ~ factor(cyl)", mtcars, weights="wt"), {}, "weights.*emmeans"),
        (aov("cbind(mpg, hp) ~ factor(cyl)", mtcars), {}, "one response"),
        ("coag ~ diet", {}, "needs a model"),
    ],
)
def test_refusals_name_the_cause(fit, options, message):
    with pytest.raises(RegressError, match=message):
        TukeyHSD(fit, **options)


def test_too_many_means_are_refused():
    fit = aov("y ~ factor(g)", {"y": np.sin(np.arange(1002)), "g": np.arange(1002) // 2})
    with pytest.raises(RegressError, match="501 means"):
        TukeyHSD(fit)
