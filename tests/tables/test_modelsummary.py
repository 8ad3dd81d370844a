import numpy as np
import pandas as pd
import pytest

from regress import (
    RegressError,
    RegressWarning,
    aov,
    coeftest,
    corAR1,
    data,
    glance,
    glm,
    glm_nb,
    gls,
    lm,
    lmer,
    lqs,
    modelplot,
    modelsummary,
    rlm,
    rq,
    varPower,
    vcov,
    vcovHC,
)

mtcars = data("mtcars")
a, b = lm("mpg ~ wt", mtcars), lm("mpg ~ wt * hp + factor(cyl)", mtcars)
g = glm("am ~ wt", "binomial", mtcars)
ALL = ["std.error", "statistic", "p.value", "conf.int"]


def cells(models, **options):
    return modelsummary(models, "data.frame", **options)


def row(frame, term):
    return frame[frame["term"] == term].iloc[:, 3:].to_numpy().ravel().tolist()


def sleep(random, **options):
    return lmer(f"Reaction ~ Days + {random}", data("sleepstudy"), **options)


VARIANTS = {
    "plain": ({"Base": a, "Full": b, "Logit": g}, {"stars": True}),
    "statistics": ([a, b, g], {"statistic": ALL, "conf_level": 0.9}),
    "robust": ([b, g], {"vcov": "HC3", "statistic": ALL, "stars": True}),
    "kinds": (a, {"statistic": ALL, "vcov": [
        "iid", "robust", "stata", "~cyl", vcovHC, vcov(a), "HC4m", "HAC", "NeweyWest", None,
        "~ cyl + gear"]}),
    "named kinds": (a, {"vcov": {"A": "iid", "B": vcovHC}}),
    "given errors": ([a, a], {"vcov": [None, {"wt": 2, "(Intercept)": 1}]}),
    "odds": ([a, g], {"exponentiate": [False, True], "statistic": ALL}),
    "one line": ([a, b], {"estimate": "{estimate}{stars} [{conf.low}, {conf.high}]",
                          "statistic": None, "gof_map": np.nan, "fmt": 1}),
    "templates": ([a, g], {
        "estimate": ["estimate", "p.value"], "stars": {"!": 0.006, "*": 0.1},
        "statistic": ["t={statistic}", "{p.value}{stars}", "conf.low", "({conf.low}, {conf.high})"],
    }),
    "map": ([a, b], {"coef_map": {"hp": "Power", "wt:hp": "W:H", "wt": "Weight", "no": "No"},
                     "gof_map": ["rmse", "nobs"], "statistic": "p.value", "fmt": "%.2e"}),
    "map joins": ([a, lm("mpg ~ hp", mtcars)], {"coef_map": pd.Series({"wt": "x", "hp": "x"})}),
    "map keeps": (b, {"coef_map": np.array(["wt:hp", "wt"]), "gof_map": "none"}),
    "rename": ([a, b], {"coef_rename": {"hp": "Power", "wt": "Weight"}, "coef_omit": "Int",
                        "gof_omit": "IC|Log|r.squared"}),
    "rename all": (b, {"coef_rename": list("abcde"), "coef_omit": 1, "fmt": 0}),
    "rename by function": (b, {"coef_rename": np.char.upper, "coef_omit": [-2, -6], "fmt": 5,
                               "statistic": ALL}),
    "own statistics": (a, {"gof_map": pd.DataFrame(
        {"raw": ["nobs", "r.squared"], "clean": ["N", "Rsq"], "fmt": [0, 2]})}),
    "added statistics": (a, {"vcov": "HC1",
                             "gof_function": lambda _: {"Foo": 1.23456, "Bar": "x", "k": 3}}),
    "beside": ([a, g], {"shape": "term ~ model + statistic", "statistic": ALL, "stars": True}),
    "by function": (a, {"fmt": lambda x: [f"<{v:.1f}>" for v in x], "gof_map": "none"}),
}  # fmt: skip

MODELS = {
    "weighted": lambda: lm("mpg ~ wt", mtcars, weights="hp"),
    "zero weights": lambda: lm("mpg ~ wt", mtcars, weights="am"),
    "mean": lambda: lm("mpg ~ 1", mtcars),
    "origin": lambda: lm("mpg ~ 0 + wt + hp", mtcars),
    "offset": lambda: lm("mpg ~ wt + offset(qsec)", mtcars),
    "aliased": lambda: lm("I(mpg / 1e4) ~ wt + I(2 * wt) + poly(hp, 2)", mtcars),
    "missing": lambda: lm("Ozone ~ Wind * Temp", data("airquality"), na_action="na.exclude"),
    "large": lambda: lm("mpg ~ wt", mtcars.assign(mpg=mtcars["mpg"] * 1e9)),
    "poisson": lambda: glm("carb ~ wt + offset(log(hp))", "poisson", mtcars),
    "trials": lambda: glm("cbind(ncases, ncontrols) ~ agegp", "binomial", data("esoph")),
    "nb": lambda: glm_nb("Days ~ Sex", data("quine")),
    "rlm": lambda: rlm("mpg ~ wt + hp", mtcars),
    "rq": lambda: rq("dist ~ speed", 0.75, data("cars")),
    "gls": lambda: gls("mpg ~ wt", mtcars, correlation=corAR1()),
    "gls by ML": lambda: gls("mpg ~ wt", mtcars, weights=varPower(), method="ML"),
    "intercepts": lambda: sleep("(1 | Subject)"),
    "slopes": lambda: sleep("(Days | Subject)"),
    "nested": lambda: lmer("Y ~ N + (1 | B / V)", data("oats")),
    "crossed": lambda: lmer(
        "Reaction ~ Days + (Days | Subject) + (1 | k)",
        data("sleepstudy").eval("k = Reaction > 300"),
    ),
}


@pytest.mark.parametrize("name", VARIANTS)
def test_options(assert_frame, name):
    models, options = VARIANTS[name]
    assert_frame(name, cells(models, **options))


@pytest.mark.parametrize("name", MODELS)
def test_families(assert_frame, name):
    assert_frame(name, cells(MODELS[name](), statistic=ALL, stars=True, gof_map="all"))


def test_variances_come_last_and_have_no_empty_brackets(assert_frame):
    options = {"estimate": "{estimate} ({std.error})", "statistic": "{p.value} p"}
    models = [sleep("(Days | Subject)"), g, a]
    assert_frame("three families", cells(models, exponentiate=[False, True, False], **options))


def test_estimated_dispersions_have_the_tests_of_the_summary(r, assert_frame):
    models = [glm("mpg ~ wt", family, mtcars) for family in ("Gamma", "gaussian")]
    models.append(glm("carb ~ wt", "quasipoisson", mtcars))
    assert_frame("dispersions", cells(models, statistic=["std.error", "conf.int"], gof_map="all"))
    r.assert_close("quasi p", modelplot(models[2], draw=False)["p.value"], 1e-6)


def test_a_fit_by_likelihood_has_its_own_aic(r):
    found = row(cells(sleep("(Days | Subject)", REML=False)), "AIC")
    assert found == [f"{r.values['ML AIC']:.1f}"]


def aic(response):
    precise = [{"raw": "aic", "clean": "AIC", "fmt": "%.9f"}]
    return float(row(cells(lm(f"{response} ~ wt", mtcars), gof_map=precise), "AIC")[0])


def test_criteria_are_for_the_response_before_its_transformation(r):
    for response, expected in r.values["criteria"].items():
        assert aic(response) == pytest.approx(expected), response


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("log(mpg + 1)", "log1p(mpg)"),
        ("log(mpg, 3)", "log(mpg)"),
        ("I((mpg^(-1/2) - 1) / -0.5)", "I(1 / sqrt(mpg))"),
        ("I(3 - mpg)", "mpg"),
        ("log(exp(-mpg))", "mpg"),
    ],
)
def test_responses_that_give_the_same_model_have_the_same_criteria(first, second):
    assert aic(first) == pytest.approx(aic(second))


def test_dask_fits_have_the_same_cells():
    dd = pytest.importorskip("dask.dataframe")
    lazy, eager = (
        cells([lm("log(mpg) ~ wt", d), glm("am ~ wt", "binomial", d)], gof_map="all")
        for d in (dd.from_pandas(mtcars.reset_index(drop=True), npartitions=2), mtcars)
    )
    assert lazy.equals(eager)


def test_other_results():
    assert row(cells(coeftest(a, vcovHC)), "wt") == row(cells(a, vcov="HC3"), "wt")
    assert cells(aov("mpg ~ wt", mtcars)).equals(cells(a))
    resistant = lqs("mpg ~ wt", mtcars)
    assert row(cells(resistant, stars=True), "wt") == [f"{resistant.coef()['wt']:.3f}"]
    with_sigma = cells(a, gof_function=glance, gof_map={"sigma": "s"})
    assert row(with_sigma, "s") == [f"{a.sigma():.3f}"]


def test_only_the_colons_of_interactions_change():
    frame = mtcars.assign(**{"a b": mtcars["qsec"], "k": ["1:2", "3:4"] * 16})
    terms = cells(lm("mpg ~ `a b` * wt + k", frame), statistic=None, gof_map="none")["term"]
    assert terms.tolist() == ["(Intercept)", "a b", "wt", "k3:4", "a b × wt"]


def test_text(r):
    named = {"Base": a, "Full": b}
    r.assert_prints("text", modelsummary(named, stars=True, title="A title", notes=["one", "two"]))
    r.assert_prints("markdown", modelsummary([a, g], "markdown", statistic="conf.int", stars=True))
    r.assert_prints("title", modelsummary(a, "markdown", title="T", gof_map="nobs"))
    note = "A long note that is a good deal wider than the table is itself, to see"
    r.assert_prints("long note", modelsummary(a, "markdown", gof_map="none", notes=note))
    shape = "term ~ model + statistic"
    r.assert_prints("beside", modelsummary([a, g], "markdown", shape=shape, gof_map="nobs"))


def test_added_rows(r):
    rows = [["Controls", "No", 1.5], ["k", "x", 2]]
    r.assert_prints("added", modelsummary([a, g], "markdown", gof_map="nobs", add_rows=rows))
    frame = pd.DataFrame({"t": ["first", "last"], "a": ["x", "y"]})
    frame.attrs["position"] = [3, 6]
    r.assert_prints("placed", modelsummary(a, "markdown", gof_map="nobs", add_rows=frame))


def test_plotted_numbers(assert_frame):
    assert_frame("plot", modelplot([a, b], draw=False))
    labels = {"hp": "Power", "wt": "Weight"}
    frame = modelplot({"A": b, "B": a}, 0.8, labels, vcov="HC1", exponentiate=True, draw=False)
    assert_frame("plot options", frame)


def test_plot():
    from matplotlib import pyplot

    models = {"_$a$": a, "b": b}
    numbers = modelplot(models, draw=False).query("model == 'b'")
    axes = modelplot(models)
    assert [tick.get_text() for tick in axes.get_yticklabels()] == numbers["term"].tolist()
    np.testing.assert_allclose(axes.lines[1].get_xdata(), numbers["estimate"])
    ends = np.array(axes.collections[1].get_segments())[..., 0]
    np.testing.assert_allclose(ends, numbers[["conf.low", "conf.high"]])
    keys = axes.get_legend().get_texts()
    assert [(key.get_text(), key.get_parse_math()) for key in keys][1] == ("_$a$", False)
    figure = modelplot(models, None, ["wt", "hp"], facet=True, color=["red", 3])
    assert [panel.get_title() for panel in figure.axes] == ["wt", "hp"]
    assert figure.axes[1].get_xlabel() == "Coefficient estimates"
    pyplot.close("all")


def test_an_absent_statistic_is_pointed_out():
    with pytest.warns(RegressWarning, match="Did you mean 'aic'"):
        cells(a, gof_map=["nobs", "AIC"])


@pytest.mark.parametrize(
    ("models", "options", "message"),
    [
        ([], {}, "must be a model"),
        (mtcars, {}, "type DataFrame"),
        ([a, "b"], {}, "type str"),
        (lm("cbind(mpg, hp) ~ wt", mtcars), {}, "one response"),
        (rq("mpg ~ wt", [0.3, 0.7], mtcars), {}, "modelsummary.*several tau"),
        (a, {"output": "latx"}, "Did you mean 'latex'"),
        (a, {"output": b}, "models in one list"),
        (a, {"output": 3}, "output must be one string"),
        (a, {"output": "table.png"}, "must end in"),
        (a, {"statistic": "std_error"}, "Did you mean 'std.error'"),
        (a, {"estimate": "{exp(estimate)}"}, "none of estimate"),
        (a, {"statistic": "conf.int", "conf_level": None}, "need a conf_level"),
        (a, {"fmt": -1}, "fmt must be"),
        (a, {"fmt": "{:.2f}"}, "such as"),
        (a, {"stars": "yes"}, "True or False"),
        (a, {"vcov": "HC9"}, "vcov"),
        (a, {"vcov": {"wt": 1}}, "no standard error for '.Intercept"),
        ([a, b], {"vcov": vcov(a)}, "6 x 6"),
        ([a, b], {"vcov": ["iid"] * 3}, "each of the 2 models"),
        (b, {"coef_map": {"wt": "x", "hp": "x"}}, "two terms named 'x'"),
        (a, {"coef_map": ["Wt"]}, "Did you mean 'wt'"),
        (a, {"coef_omit": "("}, "regular expression"),
        (a, {"coef_omit": "."}, "no terms are left"),
        (a, {"coef_omit": [1, -2]}, "not both"),
        (a, {"coef_rename": ["x"]}, "each of the 2 terms"),
        (a, {"shape": "model ~ term"}, "shape takes"),
        (a, {"add_rows": [["a", "b", "c"]]}, "needs 2 columns"),
    ],
)
def test_refusals(models, options, message):
    with pytest.raises(RegressError, match=message):
        modelsummary(models, **options)
