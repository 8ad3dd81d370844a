import numpy as np
import pytest

import regress
from regress import (
    AIC,
    BIC,
    RegressError,
    RegressWarning,
    anova,
    coef,
    confint,
    data,
    deviance,
    df_residual,
    fitted,
    formula,
    lm,
    logLik,
    model_frame,
    model_matrix,
    nobs,
    predict,
    residuals,
    runif,
    set_seed,
    sigma,
    simulate,
    sumary,
    summary,
    update,
    vcov,
)
from regress.results.display import console_text

d = data("airquality").iloc[np.r_[0:14, 59:75, 124:134]].astype({"Month": "category"})
few = {"x": [1, 2, 4, 7, 11], "y": [2.31, 3.87, 8.42, 13.19, 22.83]}
MODELS = {
    "plain": lm("Temp ~ Wind + Month", d),
    "weighted": lm("Temp ~ Wind * Month", d, weights="1 / Wind"),
    "zero weights": lm("Temp ~ Wind", d, weights="pmax(Day - 3, 0)"),
    "offset": lm("Temp ~ Wind + offset(Day / 7)", d, offset="log(Wind)"),
    "aliased": lm("Temp ~ Wind + I(2 * Wind) + Day", d),
    "omitted": lm("Ozone ~ poly(Wind, 2) + Solar.R", d),
    "excluded": lm("Ozone ~ Wind + Solar.R", d, na_action="na.exclude"),
    "no intercept": lm("Temp ~ 0 + Month + Wind", d, subset="Day > 1"),
    "mean only": lm("Wind ~ 1", d),
    "few": lm("y ~ x", few),
}
small, middle, large = lm("Temp ~ 1", d), lm("Temp ~ Wind", d), MODELS["plain"]
both = lm("cbind(Temp, Wind, log(Day)) ~ Month + Solar.R", d)


def shown(*values):
    return "\n".join(map(console_text, values))


@pytest.mark.parametrize("name", MODELS)
def test_every_verb_on_every_kind_of_model(r, name):
    m = MODELS[name]
    new = {"x": [1, 2]} if name == "few" else d.iloc[3:6]
    numbers = [
        AIC(m),
        BIC(m),
        float(logLik(m, REML=True)),
        sigma(m),
        deviance(m),
        nobs(m),
        df_residual(m),
    ]
    text = shown(
        *(
            m,
            summary(m, correlation=True),
            anova(m),
            confint(m, level=0.9),
            vcov(m),
            logLik(m),
            numbers,
        ),
        *(residuals(m).head(6), residuals(m, "pearson").head(6), fitted(m).head(6), formula(m)),
        predict(m, new, se_fit=True, interval="confidence"),
        predict(m, new, interval="prediction", weights=2),
    )
    r.assert_prints(name, text)
    r.assert_prints(f"{name} sumary", sumary(m))
    r.assert_close(name, coef(summary(m)))


def test_the_main_job(r):
    gala, penguins = data("gala"), data("penguins")
    m0 = lm("Species ~ 1", gala)
    m1 = lm("Species ~ Area + Elevation + Nearest + Scruz + Adjacent", gala)
    r.assert_prints("gala", shown(m1.summary(), m1.sumary(), anova(m0, m1), m1.confint()))
    m = lm("body_mass_g ~ flipper_length_mm + bill_length_mm + sex + species", penguins)
    r.assert_prints("penguins", m.summary())


def test_models_with_no_residual_df_or_no_coefficients(r):
    r.assert_prints("saturated", summary(lm("y ~ x", few, subset="1:2")))
    m = lm("y ~ 0", few)
    r.assert_prints("empty", shown(m, summary(m), anova(m)))


def test_a_perfect_fit_warns():
    m = lm("I(0.1 * x + 3) ~ x", few)
    for verb in (summary, anova):
        with pytest.warns(RegressWarning, match="perfect fit"):
            verb(m)


def test_comparing_models(r):
    for test in ("F", "Chisq", "Cp"):
        r.assert_prints(test, anova(small, large, middle, test=test))
    r.assert_prints("no test", anova(small, large, test=None))
    r.assert_prints("scale", anova(small, large, scale=30, test="Chisq"))
    criteria = AIC(small, large, k=3), BIC(small, large)
    r.assert_prints("criteria", shown(*criteria))


def test_the_same_rows_in_another_order_are_comparable():
    reordered = lm("Temp ~ Wind", d.sort_values("Wind"))
    np.testing.assert_allclose(anova(small, reordered)["F"], anova(small, middle)["F"])


def test_kinds_of_prediction(r):
    new = d.head(2)
    r.assert_prints("terms", predict(large, new, type="terms", interval="confidence"))
    r.assert_prints("one term", predict(large, new, type="terms", terms="Month"))
    r.assert_prints("partial", residuals(MODELS["excluded"], "partial").head(6))
    r.assert_prints("given scale", predict(large, new, scale=5, df=9, interval="pred", pred_var=4))
    weighted = MODELS["weighted"]
    r.assert_prints("new weights", predict(weighted, new, interval="pred", weights="~ 1 / Wind"))
    with pytest.warns(RegressWarning, match="constant prediction variance"):
        predict(weighted, new, interval="pred")
    with pytest.warns(RegressWarning, match="rows 2 depend"):
        doubtful = predict(lm("Temp ~ Month:I(Day > 14)", d), {"Month": "5", "Day": [1, 20]})
    r.assert_prints("not estimable", doubtful)


def test_parts_of_a_model(r):
    m = lm("Temp ~ Month", d, subset="c(1, 20, 30, 40, 15)", contrasts={"Month": "contr.sum"})
    r.assert_prints("matrix", model_matrix(m))
    r.assert_prints("frame", shown(model_frame(MODELS["weighted"]).head(2)))
    r.assert_prints(
        "parts", shown(*(large[p] for p in ("assign", "xlevels", "call", "rank", "df")))
    )
    assert len(MODELS["excluded"]["residuals"]) == nobs(MODELS["excluded"]) < len(d)


def test_update(r):
    models = [
        update(large, "log(.) ~ . - Wind + I(Day^2)"),
        large.update(subset="Day > 5", weights="Wind"),
        update(MODELS["weighted"], weights=None),
    ]
    r.assert_prints("update", shown(*models))
    coded = lm("Temp ~ Wind + Month", d, contrasts={"Month": "contr.sum"})
    assert coef(update(coded, ". ~ . - Month")).equals(coef(middle))


def test_simulate_with_a_seed_leaves_the_stream_alone(r):
    set_seed(3)
    draws = [simulate(MODELS["weighted"], 2), simulate(large, seed=9), np.repeat(runif(1), len(d))]
    r.assert_close("simulate", np.column_stack(draws))


def test_several_responses(r):
    parts = (
        summary(both),
        confint(both),
        predict(both, d.head(2)),
        sigma(both),
        residuals(both).head(2),
    )
    r.assert_prints("several", shown(both, *parts))
    for test in ("Pillai", "Wilks", "Hotelling-Lawley", "Roy"):
        tables = anova(both, test=test), anova(update(both, ". ~ Solar.R"), both, test=test)
        r.assert_prints(test, shown(*tables))


@pytest.mark.parametrize(
    ("action", "words"),
    [
        (lambda: anova(small, lm("Temp ~ Ozone", d)), "40 and 3. rows"),
        (lambda: anova(lm("Temp ~ 1", d, "-1"), lm("Temp ~ Wind", d, "-2")), "different rows"),
        (lambda: anova(small, lm("log(Temp) ~ Wind", d)), "different responses"),
        (lambda: anova(small, MODELS["weighted"]), "different weights"),
        (lambda: anova(large, test="Chisq"), "comparing models"),
        (lambda: anova([small, large]), r"anova\(\*models\)"),
        (lambda: confint(large, level=95), "between 0 and 1"),
        (lambda: confint(large, 0.9), "level=0.9"),
        (lambda: confint(large, "Wnd"), "Did you mean 'Wind'"),
        (lambda: confint(large, 0), "from 1 to"),
        (lambda: predict(large, d, interval="conference"), "confidence"),
        (lambda: predict(large, d, weights=2), "prediction"),
        (lambda: predict(both, se_fit=True), "one response"),
        (lambda: logLik(both), "one response"),
        (lambda: simulate(MODELS["zero weights"]), "weight of zero"),
        (lambda: regress.residuals("y ~ x"), "Fit it first"),
    ],
)
def test_bad_input_is_named(action, words):
    with pytest.raises(RegressError, match=words):
        action()


def test_contrasts_and_diagonals(r):
    factors = d["Month"], regress.factor([1, 2], ordered=True), [True, False]
    r.assert_prints("contrasts", shown(*map(regress.contrasts, factors)))
    r.assert_prints("diag", shown(*map(regress.diag, (vcov(large), [2, 3], 2))))


def test_counts_are_plain_ints():
    assert type(nobs(MODELS["excluded"])) is type(df_residual(MODELS["excluded"])) is int
