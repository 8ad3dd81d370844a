import json
import re

import pytest

from regress import Anova, RegressError, RegressWarning, aov, data, lm, tidy, update
from regress.results.display import console_text

genotype, mtcars, npk = map(data, ["genotype", "mtcars", "npk"])
SUMS = {"Litter": "contr.sum", "Mother": "contr.helmert"}
FITS = {
    "balanced": lm("sqrt(yield) ~ block + N + P", npk),
    "unbalanced": lm("Wt ~ Litter * Mother", genotype, contrasts=SUMS),
    "covariates": lm("log(mpg) ~ ordered(cyl) * wt + poly(hp, 2)", mtcars),
    "weighted": lm("mpg ~ factor(gear) + wt * hp", mtcars, weights="carb - 1"),
    "no intercept": lm("Wt ~ Litter * Mother - 1", genotype, contrasts=SUMS),
    "nested": lm("Wt ~ Litter / Mother", genotype, contrasts=SUMS),
}
TWICE = lm("mpg ~ factor(cyl) + cyl + wt", mtcars)


@pytest.mark.parametrize("name", FITS)
@pytest.mark.parametrize(("number", "numeral"), [(2, "II"), (3, "III")])
def test_prints_as_in_r(r, name, number, numeral):
    r.assert_prints(f"{name} {number}", Anova(FITS[name], type=number))
    r.assert_prints(f"{name} {number}", Anova(FITS[name], type=numeral))


def test_aliased_coefficients(r):
    r.assert_prints("empty cell", Anova(lm("mpg ~ factor(cyl) * factor(gear)", mtcars)))
    r.assert_prints("confounded", Anova(aov("yield ~ block + N * P * K", npk)))
    r.assert_close("aliased 3", Anova(TWICE, type=3, singular_ok=True), atol=1e-10)


def test_unequal_variances(r):
    r.assert_prints("robust 2", Anova(FITS["unbalanced"], white_adjust=True))
    r.assert_prints("robust 3", Anova(FITS["covariates"], type=3, white_adjust="hc1"))


def test_error_from_another_model(r):
    r.assert_prints("error", Anova(lm("sqrt(yield) ~ N + P", npk), error=FITS["balanced"]))


def test_intercept_alone_gets_type_three(r):
    with pytest.warns(RegressWarning, match="only an intercept"):
        r.assert_prints("intercept", Anova(lm("yield ~ 1", npk)))


def test_tidy(r):
    r.assert_prints("tidy", console_text(tidy(Anova(FITS["unbalanced"]))))


@pytest.mark.parametrize("contrasts", [None, {"Litter": "contr.sum", "Mother": "contr.SAS"}])
def test_type_three_refusal_shows_contrasts_that_work(r, contrasts):
    fit = lm("Wt ~ Litter * Mother", genotype, contrasts=contrasts)
    with pytest.raises(RegressError, match="treatment contrasts") as refusal:
        Anova(fit, type=3)
    advised = json.loads(re.search("contrasts=({.*})", str(refusal.value))[1])
    r.assert_prints("unbalanced 3", Anova(update(fit, contrasts=advised), type=3))


@pytest.mark.parametrize(
    ("fit", "options", "message"),
    [
        (lm("mpg ~ factor(am) * wt", mtcars), {"type": 3}, r'{"factor\(am\)": "contr.sum"}'),
        (TWICE, {"type": 3}, "aliased coefficients in the model: 'cyl'"),
        (TWICE, {"singular_ok": False}, "aliased"),
        (TWICE, {"white_adjust": True}, "white_adjust needs a model without them"),
        (TWICE, {"white_adjust": True, "error": TWICE}, "leave out error"),
        (lm("mpg ~ factor(carb)", mtcars), {"white_adjust": True}, "leverage 1"),
        (TWICE, {"type": 1}, r"use anova\(\)"),
        (TWICE, {"error": 3}, "write type=3"),
        (lm("yield ~ N * P", npk, subset="1:4"), {}, "residual df = 0"),
        (lm("I(2 * wt) ~ wt + hp", mtcars), {}, "within rounding error"),
        (lm("mpg ~ 0", mtcars), {}, "no terms"),
    ],
)
def test_refusals_name_the_cause(fit, options, message):
    with pytest.raises(RegressError, match=message):
        Anova(fit, **options)
