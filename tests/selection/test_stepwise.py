import pickle

import numpy as np
import pandas as pd
import pytest

from regress import (
    RegressError,
    aov,
    coef,
    data,
    deviance,
    extractAIC,
    formula,
    lm,
    options,
    predict,
    set_seed,
    show,
    step,
    update,
)

d = data("mtcars").astype({"cyl": "category", "am": "category"})
d = d.assign(s=d.wt + d.hp, w=range(1, 33))
air = data("airquality")

SEARCHES = {
    "backward": lambda: step(lm("mpg ~ wt + hp + drat + qsec + cyl + am", d)),
    "both": lambda: step(
        lm("mpg ~ qsec", d), {"lower": "~ qsec", "upper": "~ qsec + wt * hp + cyl * am"}
    ),
    "forward": lambda: step(
        lm("mpg ~ 1", d), lm("mpg ~ wt + hp + cyl", d), direction="forward", k=np.log(32)
    ),
    "returning": lambda: step(lm("mpg ~ wt + hp + drat + disp", d), direction="both"),
    "F tests": lambda: step(lm("mpg ~ drat + cyl", d, weights="w - 1"), "~ . + wt + am", test="F"),
    "chi-squared tests": lambda: step(lm("mpg ~ drat + cyl", d), "~ . + wt", test="Chisq"),
    "one step": lambda: step(lm("mpg ~ hp + wt", d), "~ wt * hp + qsec * hp", steps=1),
    "cp": lambda: step(lm("mpg ~ wt + hp + drat", d), "~ . + s + qsec", scale=6),
    "weighted": lambda: step(
        lm("mpg ~ drat + offset(qsec / 9)", d, "hp < 300", "w"), "~ . + poly(wt, 2) + am"
    ),
    "no intercept": lambda: step(lm("mpg ~ am + cyl + drat + wt - 1", d)),
    "missing": lambda: step(lm("Ozone ~ .", air)),
    "subset decides": lambda: step(lm("Temp ~ Wind + Solar.R", air, "Solar.R > 150")),
    "aov": lambda: step(aov("mpg ~ cyl * am + drat", d)),
    "no terms": lambda: step(lm("mpg ~ 1", d), scale=2),
}


def assert_searches_as_r(r, name, best, capsys):
    show(best["call"])
    show(best["anova"], digits=5)
    r.assert_prints(name, capsys.readouterr().out)
    r.assert_close(name, coef(best))


@pytest.mark.parametrize("name", SEARCHES)
def test_trace_path_and_model(r, name, capsys):
    assert_searches_as_r(r, name, SEARCHES[name](), capsys)


def test_a_factor_is_recoded_when_another_leaves(r, capsys):
    columns = {"a": list("12") * 12, "b": np.repeat(list("123"), 8)}
    recoded = pd.DataFrame(columns).assign(y=r.numbers("recoded response"))
    assert_searches_as_r(r, "recoded", step(lm("y ~ a + b - 1", recoded)), capsys)


def test_an_aliased_term_goes_first(r, capsys):
    step(lm("mpg ~ wt + hp + s + qsec + cyl", d))
    r.assert_prints("aliased", capsys.readouterr().out)


def test_a_hundred_nearly_collinear_predictors(r, capsys):
    path = step(lm("fat ~ .", data("meatspec").head(172)), trace=0)["anova"]
    assert path["Step"].tolist() == r.values["meatspec steps"]
    r.assert_close("meatspec criteria", path["AIC"], rtol=1e-7)
    assert capsys.readouterr().out == ""


def test_the_chosen_model_is_a_whole_model(r):
    best = step(lm("mpg ~ drat", d), "~ . + poly(wt, 2) + cyl + gear", trace=0)
    for model in (best, pickle.loads(pickle.dumps(best)), update(best)):
        r.assert_close("predicted", predict(model, d[["wt", "cyl"]].head(3)))
    assert set(best.recipe.inputs) == {"wt", "cyl", "mpg"}


def test_an_aov_model_stays_one():
    model = aov("mpg ~ cyl * am + drat", d)
    assert type(step(model, trace=0)) is type(model)


def test_contrasts_stay_those_of_the_fit(r):
    model = lm("mpg ~ cyl + am + wt", d, contrasts={"cyl": "contr.sum"})
    r.assert_close("contrasts", coef(step(model, trace=0)))
    model = lm("mpg ~ cyl + am + wt", d)
    expected = coef(lm("mpg ~ cyl + wt", d))
    options(contrasts=("contr.sum", "contr.poly"))
    np.testing.assert_allclose(coef(step(model, trace=0)), expected)


def test_keep_sees_each_model_on_the_path():
    model = lm("mpg ~ wt + drat + disp", d)
    best = step(model, trace=0, keep=lambda each, aic: (extractAIC(each)[1], aic))
    assert len(best["keep"]) > 1
    np.testing.assert_allclose(np.transpose(best["keep"]), [best["anova"]["AIC"]] * 2)


def test_random_draws_are_made_once():
    set_seed(1)
    model = lm("I(mpg + rnorm(32)) ~ drat", d)
    best = step(model, "~ . + I(wt + runif(32))", trace=0)
    assert "runif" in str(formula(best))
    assert deviance(best) == pytest.approx(best["anova"]["Resid. Dev"].iloc[-1], rel=1e-12)
    np.testing.assert_array_equal(best.source.response(), model.source.response())


def test_an_edited_frame_does_not_reach_the_search():
    edited = d.copy()
    model = lm("mpg ~ wt + drat", edited)
    edited["mpg"] = edited["mpg"].to_numpy()[::-1]
    np.testing.assert_allclose(coef(step(model, trace=0)), coef(lm("mpg ~ wt", d)))
    with pytest.raises(RegressError, match="changed since the fit"):
        step(model, "~ . + hp")


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: step(lm("Temp ~ Wind", air), "~ . + Ozone"), r"missing.*subset=\['Ozone'\]"),
        (lambda: step(lm("Wind ~ Temp + Solar.R", air)), "drop 'Solar.R'.*missing.*dropna"),
        (lambda: step(lm("mpg ~ wt + hp", d.iloc[2:5])), "-infinity"),
        (lambda: step(lm("mpg ~ wt", d), "~ hp"), "upper scope lacks 'wt'"),
        (lambda: step(lm("mpg ~ wt", d), {"lower": "~ hp"}), "lower scope has 'hp'"),
        (lambda: step(lm("mpg ~ wt", d), {"uper": "~ hp"}), "Did you mean 'upper'"),
        (lambda: step(lm("mpg ~ wt", d), ["hp"]), "scope takes a formula"),
        (lambda: step(lm("mpg ~ wt", d), direction="up"), "direction must be"),
        (lambda: step(lm("mpg ~ wt", d), steps=-1), "steps must be"),
        (lambda: step(lm("mpg ~ wt", d), trace="no"), "trace must be"),
        (lambda: step(lm("mpg ~ wt", d), keep=["wt"]), "lower"),
        (lambda: step(lm("cbind(mpg, hp) ~ wt", d)), "one response"),
    ],
)
def test_refusals_come_before_any_trace(call, message, capsys):
    with pytest.raises(RegressError, match=message):
        call()
    assert capsys.readouterr().out == ""
