import pytest

from regress import (
    AIC,
    BIC,
    alias,
    aov,
    attr,
    binomial,
    compareCoefs,
    data,
    dummy_coef,
    effects,
    emmeans,
    glm,
    influence,
    lm,
    logLik,
    na_action,
    names,
    predict_lm,
    qr_R,
    summary,
    terms,
    vcov,
)
from regress.results.display import console_text

warpbreaks = data("warpbreaks")
mtcars = data("mtcars")
airquality = data("airquality")
npk = data("npk")
a = lm("mpg ~ wt", mtcars)
b = lm("mpg ~ wt + hp", mtcars)
w = lm("Ozone ~ Wind + factor(Month)", airquality, weights="Temp", offset="Day", subset="1:40")
k = lm("mpg ~ wt + hp + I(wt / 3 - 2 * hp)", mtcars)
t = lm("breaks ~ wool * tension", warpbreaks)

PRINTED = {
    "names a": lambda: names(a),
    "names w": lambda: names(w),
    "names lm mpg wt mtcars x True y True": lambda: names(lm("mpg ~ wt", mtcars, x=True, y=True)),
    "names summary a": lambda: names(summary(a)),
    "names summary w": lambda: names(summary(w)),
    "effects lm breaks wool warpbreaks subset 25": lambda: effects(
        lm("breaks ~ wool", warpbreaks, subset="25:30")
    ),
    "effects w head 4": lambda: effects(w).head(4),
    "effects k head 4": lambda: effects(k).head(4),
    "qr_R w qr": lambda: qr_R(w["qr"]),
    "k qr pivot": lambda: k["qr"]["pivot"],
    "w na action": lambda: w["na.action"],
    "w offset": lambda: w["offset"],
    "lm mpg wt mtcars y True y head 2": lambda: lm("mpg ~ wt", mtcars, y=True)["y"].head(2),
    "influence w hat head 3": lambda: influence(w)["hat"].head(3),
    "alias a": lambda: alias(a),
    "alias k": lambda: alias(k),
    "alias aov yield block N P K npk": lambda: alias(aov("yield ~ block + N * P * K", npk)),
    "dummy_coef t": lambda: dummy_coef(t),
    "dummy_coef w": lambda: dummy_coef(w),
    "dummy_coef k": lambda: dummy_coef(k),
    "dummy_coef aov yield block N P K npk use_na": lambda: dummy_coef(
        aov("yield ~ block + N * P * K", npk), use_na=True
    ),
    "dummy_coef lm mpg wt ordered cyl 1 mtcars": lambda: dummy_coef(
        lm("mpg ~ wt * ordered(cyl) - 1", mtcars)
    ),
    "dummy_coef t tension": lambda: dummy_coef(t)["tension"],
    "predict_lm a wt 2 3 interval prediction": lambda: predict_lm(
        a, {"wt": [2, 3]}, interval="prediction"
    ),
    "predict_lm glm am wt binomial mtcars wt 2 3": lambda: predict_lm(
        glm("am ~ wt", binomial, mtcars), {"wt": [2, 3]}
    ),
    "vcov summary a": lambda: vcov(summary(a)),
    "na_action w": lambda: na_action(w),
    "AIC logLik b": lambda: AIC(logLik(b)),
    "BIC logLik b": lambda: BIC(logLik(b)),
    "emmeans t wool tension wool": lambda: emmeans(t, ["~ wool", "~ tension | wool"]),
    "emmeans t pairwise tension wool poly tension": lambda: emmeans(
        t, ["pairwise ~ tension | wool", "poly ~ tension"]
    ),
}


@pytest.mark.parametrize("name", PRINTED)
def test_text_is_rs(r, name):
    r.assert_prints(name, console_text(PRINTED[name]()))


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("plain", {}),
        ("bare", {"se": False}),
        ("tests", {"zvals": True, "pvals": True, "digits": 4}),
    ],
)
def test_compared_coefficients(r, name, options):
    r.assert_prints(f"compared {name}", compareCoefs(a, b, w, **options))
    r.assert_close("compared", compareCoefs(a, b))


def test_terms_have_rs_attributes(r):
    attributes = lm("breaks ~ wool / tension + offset(log(breaks))", warpbreaks)["terms"].attributes
    for name in ("factors", "term.labels", "order", "offset", "dataClasses"):
        r.assert_prints(name, console_text(attributes[name]))
    assert list(attr(terms(t), "order")) == [1, 1, 2]
    assert lm(terms(t), warpbreaks).rank == t.rank


def test_marginal_means_take_a_matrix_of_one_column(r):
    z = ((mtcars[["wt"]] - mtcars["wt"].mean()) / mtcars["wt"].std()).to_numpy()
    r.assert_prints("scaled", emmeans(lm("mpg ~ z + factor(am)", mtcars, env={"z": z}), "~ am"))


def test_contrasts_without_labels_are_written_out(r):
    means = emmeans(lm("breaks ~ tension", warpbreaks), "~ tension")
    r.assert_prints("unlabelled", means.contrast([[-1, 0.5, 0.5], [0, 1, -1]]))
