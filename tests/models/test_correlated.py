"""gls against R."""

import pickle
import re
import tracemalloc
from functools import cache

import numpy as np
import pandas as pd
import pytest

import regress
from regress import (
    RegressError,
    RegressWarning,
    anova,
    corAR1,
    corARMA,
    corCAR1,
    corCompSymm,
    data,
    gls,
    intervals,
    lm,
    varConstPower,
    varExp,
    varIdent,
    varPower,
)
from regress.results.display import console_text

longley, cars, oatvar, wool, air = map(
    data, ("longley", "cars", "oatvar", "warpbreaks", "airquality")
)
chicks = data("ChickWeight")
chicks = chicks[chicks["Chick"].astype(int).isin([1, 8, 16, 21, 22, 31, 41, 44])]
chicks, oatvar = (
    chicks.sort_values("Chick", kind="stable"),
    oatvar.sort_values("block", kind="stable"),
)
lake = pd.DataFrame({"level": np.asarray(data("LakeHuron")).ravel(), "year": range(1875, 1973)})
OMIT = {"na_action": "na.omit"}

MODELS = {
    "plain": lambda: gls("Employed ~ GNP", longley, method="ML"),
    "ar1": lambda: gls("Employed ~ GNP + Population", longley, corAR1(form="~ Year")),
    "gaps": lambda: gls("Ozone ~ Wind", air, corAR1(form="~ Day | Month"), **OMIT),
    "continuous": lambda: gls(
        "weight ~ Time", chicks, corCAR1(form="~ I(Time / 3) | Chick"), method="ML"
    ),
    "fixed": lambda: gls("Employed ~ GNP", longley, corARMA(-0.5, p=1, fixed=True)),
    "blocks": lambda: gls("yield ~ variety", oatvar, corCompSymm(form="~ 1 | block")),
    "ar2": lambda: gls("level ~ year", lake, corARMA(p=2), method="ML"),
    "arma": lambda: gls("level ~ year", lake, corARMA(p=1, q=1)),
    "arma groups": lambda: gls("Temp ~ Wind", air, corARMA(form="~ 1 | Month", p=2, q=1)),
    "arma gaps": lambda: gls("Ozone ~ Wind", air, corARMA(form="~ Day | Month", q=2), **OMIT),
    "power": lambda: gls("dist ~ speed", cars, weights=varPower(form="~ speed")),
    "power of fit": lambda: gls("dist ~ speed", cars, weights=varPower()),
    "power by group": lambda: gls(
        "weight ~ Time", chicks, weights=varPower(form="~ I(Time + 1) | Diet")
    ),
    "exponential": lambda: gls("dist ~ speed", cars, weights=varExp(form="~ speed")),
    "constant": lambda: gls("weight ~ Time", chicks, weights=varConstPower(power=1, form="~ Time")),
    "proportional": lambda: gls("dist ~ speed", cars, weights="~ speed"),
    "crossed": lambda: gls(
        "breaks ~ wool", wool[::-1], weights=varIdent(form="~ 1 | tension * wool")
    ),
    "known": lambda: gls(
        "breaks ~ wool", wool, weights=varIdent(form="~ 1 | tension", fixed={"L": 2})
    ),
    "both": lambda: gls(
        "weight ~ Time * Diet", chicks, corCompSymm(form="~ 1 | Chick"), varIdent(form="~ 1 | Diet")
    ),
}
each_model = pytest.mark.parametrize("name", MODELS)


@cache
def fit(name):
    return MODELS[name]()


@each_model
def test_the_likelihood_is_as_good_as_rs(r, name):
    model = fit(name)
    r.assert_close(f"{name} logLik", [model.logLik(), model.AIC(), model.BIC()], rtol=1e-7)
    if name != "power of fit":  # That is a fixed point, and no maximum.
        assert model.logLik() >= r.numbers(f"{name} logLik")[0] - 1e-9


@each_model
def test_estimates_agree_as_far_as_rs_search_goes(r, name):
    model = fit(name)
    r.assert_close(f"{name} table", model.summary().tTable.iloc[:, :3], rtol=2e-4)
    r.assert_close(f"{name} normalized", model.residuals("normalized"), atol=2e-4)
    limits = np.vstack(list(intervals(model, 0.9).tables.values()))
    r.assert_close(f"{name} intervals", limits, rtol=1e-2, atol=1e-3)


@each_model
def test_the_printed_model_has_rs_words(r, name):
    def words(text):
        return re.sub(r"-?\d+\.\d+|Data: .*", "", text).split()

    assert words(repr(fit(name))) == words(r.texts[name])


g = gls("Employed ~ GNP + Population", longley, corAR1(0.6, "~ Year", fixed=True), "~ GNP")
g0 = gls("Employed ~ GNP", longley, method="ML", subset="Year > 1948")
g1 = gls("Employed ~ GNP + Population", longley, method="ML", subset="Year > 1948")
l0 = lm("Employed ~ 1", longley, subset="Year > 1948")
w = gls("breaks ~ wool * tension", wool, weights=varPower(form="~ as.numeric(tension)", fixed=-1))
TEXTS = {
    "summary": g.summary,
    "summary ML": g0.summary,
    "summary factors": w.summary,
    "intervals": g1.intervals,
    "intervals part": lambda: intervals(w, which="coef")["coef"],
    "anova": w.anova,
    "marginal": lambda: anova(g1, type="marginal"),
    "Terms": lambda: anova(w, Terms=["wool", "tension"]),
    "L": lambda: anova(g, L={"GNP": 10, "Population": 1}),
    "L matrix": lambda: anova(g, L=[[0, 1, 0], [0, 1, 2]]),
    "compared": lambda: anova(g0, g1, l0),
    "untested": lambda: anova(g0, g1, test=False),
    "residuals": g.residuals,
    "pearson": lambda: g.residuals("pearson"),
    "fitted": g.fitted,
    "predict": lambda: g.predict(longley.head(2)),
    "confint": g.confint,
    "coeftest": g.coeftest,
    "Anova": w.Anova,
    "blocks means": lambda: fit("blocks").emmeans("variety"),
    "crossed means": lambda: fit("crossed").emmeans("wool"),
    "error df": lambda: fit("known").emmeans("wool", mode="df.error"),
    "plain means": lambda: gls("breaks ~ wool", wool).emmeans("wool"),
    "drop1": lambda: g1.drop1(test="Chisq"),
}


@pytest.mark.parametrize("name", TEXTS)
def test_text(r, name):
    r.assert_prints(name, console_text(TEXTS[name]()))


def test_a_long_moving_average_agrees_with_arima(r):
    model = gls("level ~ year", lake, corARMA(p=1, q=2), method="ML")
    r.assert_close("arima", model["modelStruct"]["corStruct"].coef(False), atol=1e-4)


def test_the_higher_of_two_peaks_is_found(r):
    structures = corCompSymm(form="~ 1 | Chick"), varPower(form="~ I(Time + 1)")
    model = gls("log(weight) ~ I(Time^2)", data("ChickWeight").drop(10), *structures)
    r.assert_close("two peaks", model.logLik())


def test_two_variances_give_welchs_degrees_of_freedom(r):
    model = gls("breaks ~ wool", wool, weights=varIdent(form="~ 1 | wool"))
    r.assert_close("Welch", model.emmeans("wool").pairs()["df"], rtol=1e-5)


def test_the_order_of_the_rows_does_not_matter():
    shuffled = fit("arma gaps").update(data=air.sample(frac=1, random_state=1))
    expected = fit("arma gaps").residuals("normalized")
    np.testing.assert_allclose(shuffled.residuals("normalized").sort_index(), expected, atol=1e-7)


def test_a_covariate_in_other_units_gives_the_same_fit():
    scaled = gls("dist ~ speed", cars, weights=varExp(form="~ I(speed * 1e6)"))
    np.testing.assert_allclose(scaled.coef(), fit("exponential").coef(), rtol=1e-7)


@pytest.mark.parametrize(
    "structure",
    [
        corAR1(0.5, fixed=True),
        corARMA([0.5, 0.2], p=1, q=1, fixed=True),
        corCompSymm(0.1, fixed=True),
    ],
    ids=["ar1", "arma", "exchangeable"],
)
def test_one_long_series_needs_no_square_matrix(structure):
    rows = dict(zip("xy", np.random.default_rng(1).normal(size=(2, 50_000)), strict=True))
    tracemalloc.start()
    gls("y ~ x", rows, structure)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 50_000 * 8 * 60


def test_a_copy_of_a_subset_keeps_its_variance_function():
    model = gls("dist ~ speed", cars, weights=varPower(form="~ speed"), subset="speed > 8")
    assert repr(pickle.loads(pickle.dumps(model)).intervals()) == repr(model.intervals())


def test_the_plot_shows_standardized_residuals():
    axes = regress.plot(g)
    points = np.vstack(
        [each.get_offsets() for each in axes.collections] or [axes.lines[0].get_xydata()]
    )
    np.testing.assert_allclose(points, np.column_stack([g.fitted(), g.residuals("pearson")]))


def test_warnings():
    with pytest.warns(RegressWarning, match="edge of its range"):
        gls("Employed ~ 1", longley, corAR1())
    with pytest.warns(RegressWarning, match="REML cannot compare"):
        anova(g, g.update(". ~ GNP"))


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: gls("dist ~ speed", cars, corAR1(form="~ speed")), "speed = 4 is repeated"),
        (lambda: gls("Temp ~ 1", air, corAR1(form="~ Temp | Month")), "repeated in the group '5'"),
        (lambda: gls("GNP ~ 1", longley, corAR1(form="~ Population")), "use corCAR1"),
        (
            lambda: gls("GNP ~ 1", longley, corCompSymm(form="~ 1 | Year")),
            "Year has a level for every row",
        ),
        (lambda: gls("Temp ~ 1", air[:20], corAR1(form="~ 1 | Month")), "Month has only one level"),
        (lambda: gls("Temp ~ 1", air[:20], weights=varIdent(form="~ 1 | Month")), "only one level"),
        (lambda: gls("Temp ~ 1", air, corCompSymm()), "needs groups"),
        (lambda: gls("Ozone ~ Wind", air), "missing"),
        (lambda: gls("dist ~ speed", cars, weights="1 / speed"), "takes a variance function"),
        (lambda: gls("weight ~ 1", chicks, weights=varPower(form="~ Time")), "zero in some rows"),
        (lambda: gls("dist ~ speed + I(-speed)", cars), "singular fit"),
        (lambda: gls("I(2 * speed) ~ speed", cars), "fits exactly"),
        (lambda: corAR1("~ Year"), "write form="),
        (lambda: corARMA([0.9, 0.9], p=2), "stationary"),
        (lambda: anova(g, g.update(method="ML")), "all be fitted by REML"),
        (lambda: regress.drop1(g), 'method="ML"'),
        (lambda: intervals(l0), "does not apply"),
    ],
)
def test_mistakes_are_named(mistake, message):
    with pytest.raises(RegressError, match=message):
        mistake()
