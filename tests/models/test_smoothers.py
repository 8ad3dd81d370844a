import warnings

import numpy as np
import pytest

from regress import (
    RegressError,
    RegressWarning,
    anova,
    augment,
    data,
    fitted,
    glance,
    hatvalues,
    loess,
    loess_control,
    loess_smooth,
    predict,
    residuals,
    rnorm,
    runif,
    set_seed,
    smooth_spline,
    summary,
    tidy,
)
from regress.results.display import console_text

cars, mtcars, airquality, Wage = map(data, ("cars", "mtcars", "airquality", "Wage"))
FITS = {
    "plain": lambda: loess("mpg ~ wt", mtcars),
    "line": lambda: loess("mpg ~ log(wt)", mtcars, subset="hp < 300", span=0.5, degree=1),
    "weighted": lambda: loess("mpg ~ wt", mtcars, weights="carb", enp_target=4),
    "robust": lambda: loess("mpg ~ wt", mtcars, family="symmetric"),
    "robust_weighted": lambda: loess("mpg ~ wt", mtcars, "qsec", family="symmetric", iterations=2),
    "surface": lambda: loess("mpg ~ wt * hp", mtcars),
    "raw": lambda: loess("mpg ~ wt + drat", mtcars, normalize=False, statistics="exact"),
    "robust_exact": lambda: loess("mpg ~ wt + hp", mtcars, family="symmetric", statistics="exact"),
    "parametric": lambda: loess(
        "mpg ~ hp + wt",
        mtcars,
        parametric="hp",
        drop_square="hp",
        control=loess_control(surface="direct"),
    ),
    "three": lambda: loess(
        "mpg ~ wt + hp + drat", mtcars, span=1, degree=1, trace_hat="approximate"
    ),
    "robust_direct": lambda: loess("mpg ~ wt", mtcars, family="symmetric", surface="direct"),
    "weighted_direct": lambda: loess("mpg ~ wt + hp", mtcars, "carb", surface="direct"),
    "once": lambda: loess("mpg ~ wt", mtcars, family="symmetric", iterations=1),
    "singular": lambda: loess("mpg ~ cyl", mtcars),
}
NEW = {"wt": [2, 3.3, None, 9], "hp": [100, 180, 90, 90], "drat": [3.5] * 4, "cyl": [4, 5, None, 9]}
x, y, age, wage = cars["speed"], cars["dist"], Wage["age"], Wage["wage"]
u, v = data("faithful").to_numpy().T
set_seed(1)
a = runif(1000)
b = np.sin(9 * a) + rnorm(1000)
SPLINES = {
    "gcv": lambda: smooth_spline(x, y),
    "df": lambda: smooth_spline(x, y, df=5),
    "spar": lambda: smooth_spline(x, y, spar=0.5),
    "lambda": lambda: smooth_spline(x, y, lambda_=0.01),
    "weights": lambda: smooth_spline(x, y, w=y),
    "wage_df": lambda: smooth_spline(age, wage, df=16),
    "wage_cv": lambda: smooth_spline(age, wage, cv=True),
    "geyser": lambda: smooth_spline(u, v),
    "knots": lambda: smooth_spline(u, v, nknots=10, penalty=1.4),
    "all": lambda: smooth_spline(u, v, df=8, all_knots=True),
    "many": lambda: smooth_spline(a, b),
    "press": lambda: smooth_spline(a, b, cv=True),
    "index": lambda: smooth_spline(v, df=20),
}


@pytest.mark.parametrize("name", FITS)
def test_loess(r, name):
    with pytest.warns(match="pseudoinverse") if name == "singular" else warnings.catch_warnings():
        model = FITS[name]()
    r.assert_prints(name, summary(model))
    found = predict(model, NEW, se=True)
    r.assert_close(f"predict {name}", [*found["fit"], *found["se.fit"], found["residual.scale"]])


def test_loess_verbs(r):
    m = loess("Ozone ~ Wind", airquality)
    r.assert_prints("gaps", m)
    r.assert_prints("fitted", fitted(m).head(6))
    r.assert_prints("residuals", residuals(m).head(6))
    r.assert_prints("vector", predict(m, [5, 50], se=True))
    r.assert_prints("augment", console_text(augment(FITS["plain"](), se_fit=True).head(2)))
    line = loess("dist ~ speed", cars, span=0.5, degree=1)
    r.assert_prints("anova", anova(line, loess("dist ~ speed", cars)))
    np.testing.assert_allclose(tidy(m)["estimate"], predict(m, tidy(m)))
    r.assert_close(
        "curve", loess_smooth(airquality["Wind"], airquality["Ozone"], evaluation=5)["y"]
    )
    r.assert_prints("inside", predict(m, {"Wind": [5, 9]}, se=True))
    wages = loess("wage ~ age", Wage, span=0.2)
    r.assert_close("wage", predict(wages, [18, 40, 80], se=True)["se.fit"])


@pytest.mark.parametrize("name", SPLINES)
def test_smoothing_spline(r, name):
    with pytest.warns(match="doubtful") if name == "wage_cv" else warnings.catch_warnings():
        s = SPLINES[name]()
    r.assert_prints(f"spline {name}", s)
    places = s["x"].min() + np.ptp(s["x"]) * np.array([-0.2, 0.3, 0.77, 1.1])
    curves = [predict(s, places, deriv=k)["y"] for k in range(3)]
    r.assert_close(f"curve {name}", np.transpose(curves), rtol=1e-6)


def test_spline_verbs(r):
    s = SPLINES["gcv"]()
    r.assert_prints("spline predict", predict(s, [2, 10]))
    r.assert_close("spline rows", np.transpose([fitted(s), residuals(s), hatvalues(s)]), 1e-6)
    r.assert_prints("spline glance", console_text(glance(s)))
    r.assert_prints("spline augment", console_text(augment(s).head(2)))
    r.assert_close("spline errors", predict(SPLINES["lambda"](), [2, 10], se_fit=True)["se.fit"])


def test_impossible_degrees_of_freedom_are_left_to_cross_validation():
    with pytest.warns(RegressWarning, match="df is not used"):
        assert smooth_spline(x, y, df=30)["spar"] == SPLINES["gcv"]()["spar"]


@pytest.mark.parametrize(
    ("work", "message"),
    [
        (lambda: loess("dist ~ speed", cars, span=0.01), "too small for 50 rows"),
        (lambda: loess("dist ~ speed", cars, span=0.1), "larger span"),
        (lambda: loess("dist ~ speed", cars, span=2), "at most 1"),
        (lambda: loess("mpg ~ factor(cyl)", mtcars), "numeric predictors"),
        (lambda: loess("mpg ~ .", mtcars), "1 to 4 predictors, not 10"),
        (lambda: loess("mpg ~ wt + am", mtcars, subset="am == 1"), "'am' is constant"),
        (lambda: loess("mpg ~ wt", mtcars, control={"surfac": "direct"}), "Did you mean 'surface'"),
        (lambda: smooth_spline(airquality["Wind"], airquality["Ozone"]), "y has missing"),
        (lambda: smooth_spline(mtcars["cyl"], mtcars["mpg"]), "4 distinct values of x, not 3"),
        (lambda: smooth_spline(x, y, spar=9), "cannot be solved"),
        (lambda: smooth_spline("dist ~ speed", cars), "takes vectors"),
    ],
)
def test_bad_input_names_its_cause(work, message):
    with pytest.raises(RegressError, match=message):
        work()


@pytest.mark.filterwarnings("ignore::regress.errors.RegressWarning")
@pytest.mark.parametrize("rows", range(3, 9))
def test_a_robust_fit_to_few_rows_predicts_its_own_values(rows):
    # scikit-misc's own robust fit overruns its memory on these.
    model = loess("b ~ a", {"a": a[:rows], "b": b[:rows]}, span=1, degree=0, family="symmetric")
    np.testing.assert_allclose(predict(model, a[:rows]), fitted(model))
