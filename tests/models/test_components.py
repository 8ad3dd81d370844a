import numpy as np
import pytest

from regress import (
    MSEP,
    R2,
    RMSEP,
    RegressError,
    RegressWarning,
    augment,
    coef,
    data,
    head,
    lm,
    pcr,
    plsr,
    prcomp,
    predict,
    scores,
    set_seed,
    summary,
    tidy,
)
from regress.results.display import console_text

mtcars, USArrests, airquality = data("mtcars"), data("USArrests"), data("airquality")
Hitters, meat = data("Hitters"), data("meatspec")
d = mtcars[["mpg", "disp", "hp", "wt"]]
FOUND = {
    "scaled": lambda: prcomp(USArrests, scale=True),
    "ranked": lambda: prcomp(d, rank=2),
    "raw": lambda: prcomp(d.to_numpy(), center=False, tol=0.1),
    "formula": lambda: prcomp("~ Ozone + log(Wind) + Temp", airquality),
}
FITS = {
    "pcr": lambda: pcr("Salary ~ .", data=Hitters, scale=True, validation="CV"),
    "pls": lambda: plsr(
        "Salary ~ .", data=Hitters, subset="Years > 3", scale=True, validation="CV"
    ),
    "spectra": lambda: plsr("fat ~ .", ncomp=30, data=meat, validation="CV", segments=4),
    "loo": lambda: plsr("mpg ~ .", data=d, method="simpls", validation="LOO"),
    "several": lambda: plsr(
        "cbind(mpg, qsec) ~ wt + disp + hp",
        data=mtcars,
        validation="CV",
        segments=5,
        segment_type="consecutive",
    ),
    "origin": lambda: plsr("mpg ~ .", data=d, center=False),
    "small": lambda: pcr("mpg ~ .", data=head(mtcars, 8), validation="CV", segments=2),
}
HALVES = {"data": d, "validation": "CV", "segments": [range(1, 11), range(11, 33)]}


@pytest.mark.parametrize("name", FOUND)
def test_principal_components(r, name):
    found = FOUND[name]()
    r.assert_prints(name, found)
    r.assert_prints(f"summary {name}", summary(found))
    r.assert_close(f"scores {name}", found["x"].head(3))


def test_their_predictions_and_tables(r):
    p = FOUND["scaled"]()
    r.assert_prints("new scores", predict(p, USArrests.iloc[:2, ::-1]))
    for part in "uvd":
        r.assert_prints(f"tidy {part}", console_text(tidy(p, part).head()))
    r.assert_prints("augment", console_text(augment(p, USArrests).head(2)))


def test_a_formula_is_applied_to_new_rows():
    p = FOUND["formula"]()
    np.testing.assert_allclose(predict(p, airquality.head(3)), p["x"].head(3))


@pytest.mark.parametrize("name", FITS)
def test_regressions_on_components(r, name):
    set_seed(2)
    model = FITS[name]()
    r.assert_prints(f"fit {name}", model)
    r.assert_prints(f"fit summary {name}", summary(model))
    r.assert_close(f"coef {name}", list(coef(model, ncomp=[2, 3], intercept=True)), rtol=1e-7)


@pytest.mark.parametrize("fit", [pcr, plsr])
def test_parts(r, fit):
    m, name = fit("mpg ~ .", **HALVES), fit.__name__
    parts = {k: m[k] for k in ("loadings", "Yloadings", "projection", "Xmeans", "Xvar")}
    r.assert_prints(f"parts {name}", console_text(parts))
    sums = {k: m["validation"][k] for k in ("PRESS0", "PRESS", "adj")}
    r.assert_prints(f"press {name}", console_text(sums))
    r.assert_close(f"all scores {name}", scores(m))
    np.testing.assert_allclose(tidy(m)["estimate"], coef(lm("mpg ~ .", d)))


def test_predictions_and_their_errors(r):
    m, two, nine = plsr("mpg ~ .", **HALVES), d.head(2), d.head(9)
    results = {
        "predict": predict(m, two, ncomp=2),
        "predict matrix": predict(m, two.to_numpy()[:, 1:], ncomp=[1, 2]),
        "predict comps": predict(m, two, comps=[2, 3]),
        "predict scores": predict(m, two, type="scores"),
        "coef comps": coef(m, comps=2),
        "MSEP": MSEP(m, "all", newdata=nine),
        "R2": R2(m, "all", newdata=nine),
        "test": RMSEP(m, newdata=nine),
        "single": RMSEP(m, newdata=nine, ncomp=2, intercept=False),
        "column": RMSEP(m, ncomp=2, intercept=False),
        "val": RMSEP(m, "CV", ncomp=1)["val"],
        "few scores": scores(pcr("mpg ~ .", 2, data=d.head())),
    }
    for name, result in results.items():
        r.assert_prints(name, result)


@pytest.mark.parametrize("fit", [pcr, plsr])
def test_components_stop_at_the_rank(fit):
    with pytest.warns(RegressWarning, match="rank 2"):
        m = fit("mpg ~ wt + hp + I(wt + hp)", data=d)
    np.testing.assert_allclose(list(predict(m, ncomp=2)), lm("mpg ~ wt + hp", d).fitted())


@pytest.mark.parametrize("fit", [pcr, plsr])
def test_a_segment_that_holds_all_of_a_level(fit):
    with pytest.warns(RegressWarning, match="all of a level"):
        m = fit("mpg ~ wt + factor(carb)", data=mtcars, validation="LOO")
    assert RMSEP(m, "CV")["val"].values.max() < 7
    with pytest.raises(RegressError, match=r"without segment 30, 'factor\(carb\)6' is constant"):
        fit("mpg ~ wt + factor(carb)", data=mtcars, validation="LOO", scale=True)


def test_a_response_that_one_component_explains():
    plan = data("npk").assign(y=lambda t: 2.0 * (t["N"] == "1"))
    np.testing.assert_allclose(plsr("y ~ N + P + K", data=plan).residuals().values, 0, atol=1e-12)


@pytest.mark.parametrize(
    ("work", "message"),
    [
        (lambda: prcomp(airquality), "missing or infinite values in column 'Ozone', 'Solar.R'"),
        (lambda: prcomp(d.assign(k=0.1), scale=True), "'k' is constant"),
        (lambda: prcomp(data("iris")), "numeric, unlike 'Species'"),
        (lambda: prcomp(d).predict(d.iloc[:, 1:]), "no column 'mpg'"),
        (lambda: pcr("mpg ~ .", d), "write data="),
        (lambda: pcr("mpg ~ .", 4, data=d), "ncomp must be a whole number from 1 to 3"),
        (lambda: pcr("mpg ~ .", data=d, validation="CV", segments=40), "more segments"),
        (lambda: pcr("mpg ~ .", data=d, segments=4), "go with validation"),
        (lambda: plsr("mpg ~ .", data=d.assign(mpg=0.1)), "response is constant"),
        (lambda: RMSEP(pcr("mpg ~ .", data=d), "CV"), "needs a fit with validation"),
        (lambda: RMSEP(lm("mpg ~ .", d)), "does not apply"),
    ],
)
def test_bad_input_names_its_cause(work, message):
    with pytest.raises(RegressError, match=message):
        work()
