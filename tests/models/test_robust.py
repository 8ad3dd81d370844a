"""rlm, lqs and rq against R."""

import pickle

import numpy as np
import pytest
from scipy.optimize import linprog

import regress
from regress import (
    RegressError,
    RegressWarning,
    anova,
    data,
    lmsreg,
    lqs,
    ltsreg,
    psi_bisquare,
    psi_hampel,
    rlm,
    rq,
    set_seed,
    summary,
)
from regress.models.robust.simplex import best_vertex
from regress.results.display import console_text

pytestmark = pytest.mark.filterwarnings("ignore::regress.RegressWarning")

stackloss, gala, cars, air = map(data, ("stackloss", "gala", "cars", "airquality"))
star, wool, trees = map(data, ("star", "warpbreaks", "trees"))
ALL = "Species ~ Area + Elevation + Nearest + Scruz + Adjacent"
TWO = "Species ~ Area + Elevation"

m = rlm("stack.loss ~ .", stackloss)
w = rlm("Volume ~ Girth", trees, weights="1 / Girth")
q, q0, q1 = rq(ALL, data=gala), rq(TWO, data=gala), rq("Species ~ Elevation", data=gala)
qs = rq("Ozone ~ Wind + Temp", [0.75, 0.25, 0.4], air)
qw = rq("Volume ~ Girth", 0.3, trees, weights="1 / Girth")

TEXTS = {
    "rlm": lambda: m,
    "rlm summary": m.summary,
    "rlm XtWX": lambda: summary(m, method="XtWX", correlation=True),
    "rlm weighted": w.summary,
    "rlm gaps": lambda: rlm("Ozone ~ Wind", air),
    "rlm gaps summary": lambda: summary(rlm("Ozone ~ Wind", air)),
    "rlm few rows": lambda: summary(rlm("Volume ~ Girth", trees, subset="1:7", maxit=99)),
    "rlm bisquare": lambda: summary(rlm(TWO, gala, psi=psi_bisquare, maxit=99)),
    "rlm hampel": lambda: summary(rlm("stack.loss ~ .", stackloss, psi=psi_hampel, a=1, b=2, c=5)),
    "rlm proposal 2": lambda: rlm("stack.loss ~ .", stackloss, k=1, scale_est="Huber", k2=1.5),
    "rlm by coef": lambda: rlm("stack.loss ~ .", stackloss, acc=1e-3, test_vec="coef"),
    "rlm offset": lambda: rlm("dist ~ speed + offset(speed^2 / 10)", cars),
    "rlm unfinished": lambda: rlm("stack.loss ~ .", stackloss, psi=psi_bisquare, maxit=2),
    "rlm from lts": lambda: set_seed(4) or rlm(TWO, gala, psi=psi_bisquare, init="lts", maxit=99),
    "rlm anova": m.anova,
    "rlm Anova": m.Anova,
    "rlm hypothesis": lambda: regress.linearHypothesis(m, "Air.Flow = 1"),
    "rlm coeftest": m.coeftest,
    "rlm confint": m.confint,
    "rlm predict": lambda: w.predict(trees.head(2), se_fit=True, interval="confidence"),
    "rlm tidy": lambda: m.tidy(conf_int=True),
    "rlm glance": w.glance,
    "lts": lambda: set_seed(123) or ltsreg(ALL, gala),
    "lts all": lambda: ltsreg("light ~ temp", star, nsamp="exact"),
    "lts singular": lambda: ltsreg("light ~ temp", star)["sing"],
    "lms": lambda: lmsreg("Volume ~ log(Girth) + Height", trees),
    "lqs": lambda: (
        set_seed(2) or lqs("Volume ~ Girth + Height", trees, psamp=5, nsamp=300, method="lqs")
    ),
    "lts quantile": lambda: lqs("Volume ~ Girth", trees, quantile=25, adjust=False),
    "lts no intercept": lambda: lqs("Volume ~ Girth + Height - 1", trees),
    "rq": lambda: q,
    "rq rank": q.summary,
    "rq alpha": lambda: summary(q0, alpha=0.2),
    "rq nid": lambda: summary(q, se="nid"),
    "rq ker": lambda: summary(q, se="ker", hs=False),
    "rq boot": lambda: set_seed(1) or summary(q0, se="boot", R=50),
    "rq weighted": qw.summary,
    "rq weighted nid": lambda: summary(qw, se="nid"),
    "rq nonunique": lambda: rq("breaks ~ wool + tension", data=wool),
    "rq lowest": lambda: rq("dist ~ speed", 0, cars),
    "rq predict": lambda: q0.predict(gala.head(2), interval="confidence"),
    "rq tidy": q0.tidy,
    "rq tidy nid": lambda: q0.tidy(se_type="nid", conf_int=True),
    "rq glance": q0.glance,
    "rq nested": lambda: anova(q0, q, q1),
    "rqs": lambda: qs,
    "rqs summary": lambda: summary(qs, se="nid"),
    "rqs predict": lambda: qs.predict(air.head(2)),
    "rqs anova": qs.anova,
}
VALUES = {
    "rlm w": lambda: m["w"],
    "rlm conv": lambda: m["conv"],
    "rlm vcov": w.vcov,
    "rlm hat": w.hatvalues,
    "rlm rstudent": m.rstudent,
    "rlm resid": w.residuals,
    "rq dual": lambda: q["dual"],
    "rq resid": qw.residuals,
    "rqs AIC": qs.AIC,
    "rq weighted logLik": qw.logLik,
}


@pytest.mark.parametrize("name", TEXTS)
def test_text(r, name):
    r.assert_prints(name, console_text(TEXTS[name]()))


@pytest.mark.parametrize("name", VALUES)
def test_values(r, name):
    r.assert_close(name, VALUES[name](), atol=1e-11)


def test_trimmed_squares_draw_what_r_draws(r):
    set_seed(123)
    fit = ltsreg(ALL, gala)
    r.assert_close("lts parts", [fit["crit"], *fit["scale"], *fit["bestone"], *regress.runif(1)])
    r.assert_close("lts fitted", fit.predict())


def test_a_wild_outlier_does_not_disturb_trimmed_squares():
    def fit(size):
        wild = trees.assign(Volume=trees["Volume"].mask(trees.index == 31, -size))
        return ltsreg("Volume ~ Girth", wild).coef()

    np.testing.assert_allclose(fit(1e14), fit(1e3))


@pytest.mark.parametrize("seed", range(12))
def test_the_simplex_reaches_the_optimum_among_many_ties(seed):
    rng = np.random.default_rng(seed)
    n, tau = rng.choice([30, 1500]), rng.choice([0.1, 0.5, 0.8])
    x = np.column_stack([np.ones(n), rng.integers(0, 2, (n, 6))])
    y = rng.integers(0, 3, n) + x[:, 1]
    residuals = y - x @ best_vertex(x, y, tau).coefficients
    dual = linprog(-y, A_eq=x.T, b_eq=np.zeros(7), bounds=(tau - 1, tau))
    assert residuals @ (tau - (residuals < 0)) == pytest.approx(-dual.fun)


def test_rank_intervals_count_tied_rows():
    """For the median of one group, the rank test is the sign test."""
    boston = data("Boston", package="MASS")
    low, high = rq("medv ~ chas", data=boston).summary().coef().iloc[0, 1:]
    values = boston["medv"][boston["chas"] == 0]
    reach = regress.qt(0.95, 504) * np.sqrt(len(values)) / 2
    limits = np.sort(values)[np.array([len(values) / 2 - reach, len(values) / 2 + reach], int)]
    np.testing.assert_allclose([low, high], limits, atol=0.1)  # The prices are in tenths.


@pytest.mark.parametrize("unit", [1e-12, 1e12])
def test_fits_do_not_depend_on_units(unit):
    scaled = gala.assign(Species=gala["Species"] * unit, Area=gala["Area"] / unit)
    units = np.array([unit, unit**2, unit])[:, None]
    for table in (
        lambda d: rq(TWO, data=d).summary().coef(),
        lambda d: rq(TWO, data=d).summary(se="nid").coef().iloc[:, :2],
        lambda d: rlm(TWO, d).summary().coef().iloc[:, :2],
        lambda d: ltsreg(TWO, d).coef().to_frame(),
    ):
        np.testing.assert_allclose(table(scaled).to_numpy() / units, table(gala), rtol=1e-7)


def test_an_exact_fit_has_scale_zero():
    fit = rlm("I(2 * speed + 1) ~ speed", cars)
    assert (fit["s"], fit["converged"]) == (0, True)
    np.testing.assert_allclose(fit.coef(), [1, 2])


def test_rows_of_weight_zero_do_not_count():
    weighted = rlm("dist ~ speed", cars, weights="as.numeric(speed > 12)")
    alone = rlm("dist ~ speed", cars, subset="speed > 12")
    np.testing.assert_allclose(weighted.summary().coef(), alone.summary().coef())


def test_several_quantiles_come_apart_and_copy():
    assert repr(qs.update(tau=0.4)) == repr(qs.fits[1])
    assert repr(pickle.loads(pickle.dumps(qs))) == repr(qs)


def test_the_plot_of_quantiles_shows_estimates_and_bands():
    axes = regress.plot(summary(qs), "Wind")
    drawn = [line.get_ydata() for line in axes.lines if len(line.get_ydata()) == 3]
    np.testing.assert_allclose(drawn[0], qs.coef().loc["Wind"])
    heights = axes.collections[0].get_paths()[0].vertices[:, 1]
    assert heights.min() == min(each.coef().loc["Wind", "lower bd"] for each in summary(qs))


def test_warnings():
    with pytest.warns(RegressWarning, match="failed to converge in 2 steps"):
        m.update(maxit=2)
    with pytest.warns(RegressWarning, match="nonunique"):
        rq("breaks ~ wool + tension", data=wool)


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: rlm("dist ~ speed + I(2 * speed)", cars), r"singular fit: 'I\(2 \* speed\)'"),
        (lambda: rlm("dist ~ speed", cars, c=3), "psi_huber.. has no argument 'c'"),
        (lambda: rlm("dist ~ speed", cars, k2=3), "k2 goes with"),
        (lambda: rlm("dist ~ speed", cars, init=[1]), "2 coefficients, not 1"),
        (lambda: rlm("dist ~ 0", cars), "needs a coefficient"),
        (lambda: rq("dist ~ speed", cars), "second argument is tau"),
        (lambda: rq("dist ~ speed", 50, cars), "tau must lie from 0 to 1"),
        (lambda: rq("dist ~ speed", data=cars.iloc[[0, 9]]), "more rows than coefficients"),
        (lambda: summary(q, se="nid", alpha=0.05), 'alpha goes with se="rank"'),
        (lambda: regress.confint(qs), "with several tau"),
        (lambda: anova(q0, rq("Species ~ Scruz", data=gala)), "is not nested"),
        (lambda: ltsreg("Ozone ~ .^2", air, nsamp="exact"), "nsamp asks for more"),
        (lambda: ltsreg("dist ~ speed", cars, nsmap=3), "Did you mean 'nsamp'"),
        (lambda: summary(ltsreg("dist ~ speed", cars)), "does not apply"),
    ],
)
def test_mistakes_are_named(mistake, message):
    with pytest.raises(RegressError, match=message):
        mistake()
