"""`lmer` and its verbs, against lme4 run to a tight tolerance."""

import warnings
from functools import cache
from itertools import product

import numpy as np
import pandas as pd
import pytest

from regress import (
    AIC,
    BIC,
    Anova,
    KRmodcomp,
    RegressWarning,
    REMLcrit,
    VarCorr,
    anova,
    as_data_frame,
    augment,
    coef,
    confint,
    cooks_distance,
    data,
    deviance,
    df_residual,
    drop1,
    emmeans,
    extractAIC,
    fitted,
    fixef,
    formula,
    getME,
    glance,
    hatvalues,
    lm,
    lmer,
    logLik,
    pairs,
    predict,
    ranef,
    refit,
    refitML,
    residuals,
    rstudent,
    set_seed,
    show,
    simulate,
    sumary,
    summary,
    tidy,
    update,
    vcov,
)

sleep, oats = data("sleepstudy", package="lme4"), data("oats", package="MASS")
chicks, dye, eggs = data("ChickWeight"), data("Dyestuff2", package="lme4"), data("eggs")
penicillin, ticks = data("Penicillin", package="lme4"), data("grouseticks", package="lme4")
psid, air = data("psid"), data("airquality")
uneven = oats.drop([1, 2, 7, 20, 33, 34, 35, 50, 71])

MODELS = {
    "slopes": lambda: lmer("Reaction ~ Days + (Days | Subject)", sleep),
    "likelihood": lambda: lmer("Reaction ~ Days + (1 | Subject)", sleep, REML=False),
    "weighted": lambda: lmer(
        "Reaction ~ Days + (Days || Subject)",
        sleep,
        weights="Days + 1",
        subset="Days > 0",
        offset="Days",
    ),
    "singular": lambda: lmer("Yield ~ 1 + (1 | Batch)", dye),
    "split": lambda: lmer("Y ~ N * V + (1 | B/V)", uneven),
    "nested": lambda: lmer("Fat ~ 1 + (1 | Lab/Technician/Sample)", eggs),
    "crossed": lambda: lmer("diameter ~ (1 | sample) + (1 | plate)", penicillin),
    "three": lambda: lmer("weight ~ Time + Diet + (Time + I(Time^2/10) | Chick)", chicks),
    "sparse": lambda: lmer("log(TICKS + 1) ~ cHEIGHT + (1 | LOCATION/BROOD) + (1 | YEAR)", ticks),
    "long": lambda: lmer(
        "log(income) ~ I((year - 78)/10) * sex + sqrt(educ) + factor(age > 30)"
        " + (I((year - 78)/10) | person)",
        psid,
    ),
    "aliased": lambda: lmer("Reaction ~ Days + I(2 * Days) + (1 | Subject)", sleep),
    "gaps": lambda: lmer("Ozone ~ Wind + (1 | Month)", air, na_action="na.exclude"),
    "empty": lambda: lmer("Reaction ~ 0 + (1 | Subject)", sleep),
}
each_model = pytest.mark.parametrize("name", MODELS)
# About where lme4 ends, which has no gradient to go by.
CLOSE = {"rtol": 2e-5, "atol": 1e-6}


@cache
def model(name):
    with warnings.catch_warnings():
        warnings.simplefilter(
            "ignore" if name in ("singular", "three", "aliased") else "error", RegressWarning
        )
        return MODELS[name]()


@cache
def additive():
    return lmer("Y ~ N + V + (1 | B/V)", uneven)


@pytest.fixture
def shown(capsys):
    def text(value, digits):
        show(value, digits)
        return capsys.readouterr().out

    return text


@each_model
def test_text(r, name):
    m = model(name)
    r.assert_prints(f"{name} print", m)
    r.assert_prints(f"{name} summary", summary(m))
    if m.rank:  # lme4 has no table otherwise.
        r.assert_prints(f"{name} anova", anova(m))


@each_model
def test_estimates(r, name):
    m = model(name)
    r.assert_close(f"{name} logLik", [logLik(m), AIC(m), BIC(m), df_residual(m)], rtol=1e-10)
    r.assert_close(f"{name} fixef", [*fixef(m), *np.ravel(vcov(m))], **CLOSE)
    r.assert_close(f"{name} VarCorr", as_data_frame(VarCorr(m))["sdcor"], **CLOSE)
    effects = as_data_frame(ranef(m))[["condval", "condsd"]]
    r.assert_close(f"{name} ranef", effects[::5].head(40), **CLOSE)


@each_model
def test_rows(r, name):
    m = model(name)
    columns = fitted(m), residuals(m), residuals(m, "pearson", scaled=True)
    columns += (predict(m, re_form=np.nan),)
    columns += () if name == "weighted" else (simulate(m, 2, seed=1)["sim_2"],)
    r.assert_close(f"{name} rows", np.column_stack(columns)[:8], **CLOSE)


def test_variances(r, shown, capsys):
    r.assert_prints("VarCorr", VarCorr(model("split")))
    show(VarCorr(model("three")), 3, comp=["Variance", "Std.Dev."])
    r.assert_prints("VarCorr both", capsys.readouterr().out)
    r.assert_prints("VarCorr frame", shown(as_data_frame(VarCorr(model("slopes"))), 4))
    r.assert_prints("VarCorr matrix", shown(VarCorr(model("slopes"))["Subject"], 4))
    r.assert_prints("vcov", vcov(model("singular")))


def test_effects_of_groups(r, shown):
    r.assert_prints("ranef", shown(ranef(model("nested"), whichel=["Lab", "Technician:Lab"]), 4))
    r.assert_prints("ranef dropped", ranef(model("singular"), drop=True))
    r.assert_prints("ranef frame", shown(as_data_frame(ranef(model("slopes"))).head(6), 3))
    r.assert_prints("coef", coef(model("singular")))
    r.assert_close("coef", coef(model("three"))["Chick"], rtol=1e-4, atol=1e-5)
    r.assert_prints("coef names", shown(list(coef(model("three"))["Chick"]), 7))


def test_summary_without_correlations(r, capsys):
    show(summary(model("split")), correlation=False)
    assert capsys.readouterr().out == r.texts["split summary"].split("\nCorrelation of")[0]


def test_short_summary(r):
    r.assert_prints("sumary", sumary(model("slopes")))
    r.assert_prints("sumary of one", sumary(model("crossed")))
    r.assert_prints("sumary digits", sumary(model("split"), digits=3))


def test_parts(r):
    m, weighted = model("slopes"), model("weighted")
    r.assert_prints("theta", getME(m, "theta").round(3))
    for part in "bu":
        r.assert_close(part, getME(weighted, part), **CLOSE)
    effects = getME(m, "Z") @ getME(m, "Lambda") @ getME(m, "u")
    np.testing.assert_allclose(np.asarray(getME(m, "X")) @ m["beta"] + effects, fitted(m))
    criteria = REMLcrit(m), deviance(m, REML=False), REMLcrit(model("likelihood"))
    r.assert_close("criteria", [*criteria, deviance(refitML(m)), *extractAIC(m)], rtol=1e-8)
    np.testing.assert_array_equal(summary(m)["vcov"], vcov(m))


def test_influence(r):
    m = model("slopes")
    measures = np.column_stack([hatvalues(m), cooks_distance(m), rstudent(m)])
    r.assert_close("influence", measures[:12], **CLOSE)
    r.assert_close("sparse leverage", hatvalues(model("sparse"))[:12], **CLOSE)


def test_comparisons(r):
    m, m0, plain = model("slopes"), model("likelihood"), lm("Reaction ~ Days", sleep)
    m1 = lmer("Reaction ~ Days + (1 | Subject)", sleep)
    r.assert_prints("comparison", anova(m, plain, m0))
    r.assert_prints("comparison by REML", anova(m1, m, refit=False))


def test_terms(r, shown):
    r.assert_prints("drop1", drop1(additive(), test="Chisq"))
    r.assert_prints("Anova", shown(Anova(model("split")), 4))
    r.assert_prints("Anova III", Anova(additive(), type=3))


def test_kenward_roger(r):
    r.assert_prints("Anova F", Anova(model("split"), test_statistic="F"))
    r.assert_prints("KRmodcomp", KRmodcomp(model("split"), additive()))


def test_update(r):
    changes = (
        ". ~ . - Days",
        ". ~ . + I(Days^2)",
        "log(.) ~ . - (Days | Subject) + (Days || Subject)",
    )
    formulas = (formula(update(model("slopes"), change)).text for change in changes)
    r.assert_prints("updates", "\n".join(formulas))


def test_predictions(r):
    m, new = model("slopes"), pd.DataFrame({"Days": [1, 12, 3], "Subject": ["308", "372", "new"]})
    columns = [
        predict(m, new, allow_new_levels=True),
        predict(m, new[["Days"]], re_form="~0"),
        predict(m, new, allow_new_levels=True, random_only=True),
    ]
    r.assert_close("predict", np.column_stack(columns), **CLOSE)
    numbered = {"Days": [1, 12], "Subject": [308, 372]}
    r.assert_close("predict errors", predict(m, numbered, se_fit=True)["se.fit"], **CLOSE)
    r.assert_close("predict part", predict(model("split"), oats[:8], re_form="~ (1 | B)"), **CLOSE)
    r.assert_close("predict nested", predict(model("split"), oats[:8]), **CLOSE)


def test_simulations(r):
    given = simulate(model("slopes"), 2, seed=3, use_u=True)
    r.assert_close("simulate given", given["sim_2"][:6], **CLOSE)
    part = simulate(model("split"), 2, seed=3, re_form="~ (1 | B)")
    r.assert_close("simulate part", part["sim_2"][:6], **CLOSE)
    m = lmer("Reaction ~ Days + (1 | Subject)", sleep)
    r.assert_close("refit", fixef(refit(m, simulate(m, seed=2))), **CLOSE)


@pytest.mark.parametrize("name", ["slopes", "singular", "crossed"])
def test_profile_intervals(r, name):
    # lme4 interpolates between points of the profile.
    r.assert_close(f"{name} profile", confint(model(name)), rtol=2e-4)


def test_weighted_profile(r):
    m = lmer("Reaction ~ Days + (Days || Subject)", sleep, weights="Days + 1")
    r.assert_close("weighted profile", confint(m, [1, 2, 3, 5])["2.5 %"], rtol=2e-4)


def test_wald_intervals(r):
    r.assert_prints("Wald", confint(model("three"), method="Wald", signames=False).round(2))


@pytest.mark.parametrize("kind", ["perc", "basic", "norm"])
def test_bootstrap_intervals(r, kind):
    m = lmer("Reaction ~ Days + (1 | Subject)", sleep)
    set_seed(1)
    r.assert_close(kind, confint(m, method="boot", nsim=50, boot_type=kind), rtol=1e-4)


def test_marginal_means(r):
    r.assert_prints("emmeans", emmeans(additive(), "pairwise ~ V"))
    means = emmeans(model("split"), "~ V | N", at={"N": "0.0cwt"})
    r.assert_prints("emmeans by", confint(pairs(means)))
    r.assert_prints("emmeans asymptotic", emmeans(additive(), "N", lmer_df="asymptotic"))
    r.assert_prints("emmeans satterthwaite", emmeans(additive(), "pairwise ~ V", mode="satt"))


@pytest.mark.parametrize(
    ("name", "method"),
    [
        *product(["three", "sparse"], ["kenward-roger", "satterthwaite"]),
        ("weighted", "satterthwaite"),
    ],
)
def test_degrees_of_freedom(r, name, method):
    by = {"three": "Diet", "sparse": "cHEIGHT", "weighted": "Days"}[name]
    means = emmeans(model(name), by, lmer_df=method)
    r.assert_close(f"{name} {method}", np.column_stack([means["SE"], means["df"]]), rtol=1e-4)


def test_tables(r, shown):
    m, m1 = model("slopes"), lmer("Reaction ~ Days + (1 | Subject)", sleep)
    tables = {
        "tidy": tidy(m, conf_int=True),
        "tidy fixed": tidy(m, "fixed"),
        "tidy variances": tidy(m, "ran_pars", scales="vcov"),
        "tidy values": tidy(m, "ran_vals"),
        "tidy coefficients": tidy(m, "ran_coefs"),
        "tidy profile": tidy(m1, conf_int=True, conf_method="profile"),
        "glance": glance(m),
        "augment": augment(m),
    }
    for name, table in tables.items():
        r.assert_prints(name, shown(table.head(6), 3))
