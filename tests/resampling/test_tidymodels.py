import pickle

import numpy as np
import pandas as pd
import pytest

import regress
from regress import (
    RegressError,
    RegressWarning,
    accuracy,
    add_formula,
    add_model,
    anova,
    augment,
    binomial,
    bootstraps,
    coef,
    collect_metrics,
    collect_predictions,
    conf_mat,
    confint,
    control_resamples,
    data,
    extract_fit_engine,
    extract_fit_parsnip,
    fit,
    fit_resamples,
    glance,
    initial_split,
    last_fit,
    linear_reg,
    lm,
    logistic_reg,
    mae,
    metric_set,
    metrics,
    predict,
    rmse,
    roc_auc,
    roc_curve,
    rsq,
    runif,
    sens,
    set_engine,
    set_mode,
    set_seed,
    summary,
    tidy,
    vfold_cv,
    workflow,
)
from regress.results.display import console_text

penguins = data("penguins")[["species", "sex", "body_mass_g", "bill_depth_mm"]]
whole, new, mtcars = penguins.dropna(), penguins.loc[[3, 4, 200]], data("mtcars")
m = fit(set_mode(set_engine(linear_reg(), "lm"), "regression"), "body_mass_g ~ .", penguins)
g = logistic_reg().set_engine("glm").fit("sex ~ body_mass_g + bill_depth_mm", data=penguins)
w = add_formula(add_model(workflow(), linear_reg()), "log(body_mass_g) ~ species * bill_depth_mm")
a = augment(g, penguins)


@pytest.fixture
def shown(r):
    return lambda name, frame: r.assert_prints(name, console_text(frame))


def test_linear_fit(r, shown):
    r.assert_prints("linear spec", linear_reg())
    r.assert_prints("linear", m)
    long = linear_reg().fit("body_mass_g ~ bill_depth_mm + sex + 0", whole)
    r.assert_prints("long call", long["fit"]["call"])
    r.assert_prints("engine", summary(m["fit"]))
    for kind in ("numeric", "conf_int", "pred_int"):
        shown(kind, predict(m, new_data=new, type=kind, level=0.9))
    shown("augment", augment(m, new_data=new))
    shown("no response", augment(m, new.drop(columns="body_mass_g")))
    shown("glance", glance(m))


def test_other_verbs_go_to_the_engine():
    small, plain = linear_reg().fit("body_mass_g ~ sex", whole), lm("body_mass_g ~ .", whole)
    assert confint(m).equals(confint(plain))
    assert m.df_residual() == plain.df_residual()
    assert anova(small, m).equals(anova(lm("body_mass_g ~ sex", whole), plain))
    assert repr(pickle.loads(pickle.dumps(g))) == repr(g)


def test_residuals_are_on_the_scale_of_the_predictions():
    logged = linear_reg().fit("log(mpg) ~ wt", mtcars)
    np.testing.assert_allclose(augment(logged, mtcars)[".resid"], logged["fit"].residuals())


def test_numeric_metrics(shown):
    rows = augment(m, penguins)
    shown("numeric metrics", metrics(rows, "body_mass_g", ".pred"))
    shown("grouped", mae(rows.groupby("species", observed=True), "body_mass_g", ".pred"))
    shown("gaps", rsq(rows, "body_mass_g", ".pred", na_rm=False))
    assert metric_set(rmse)(rows, "body_mass_g", ".pred").equals(rmse(rows, "body_mass_g", ".pred"))


def test_logistic_fit(r, shown):
    r.assert_prints("logistic", g)
    shown("odds", tidy(g, exponentiate=True))
    shown("classes", augment(g, new))
    shown("class interval", predict(g, new, "conf_int"))
    probit = set_engine(logistic_reg(), "glm", family=binomial(link="probit"))
    r.assert_prints("probit spec", probit)
    r.assert_prints("probit", fit(probit, "sex ~ body_mass_g", whole))


def test_text_classes_are_in_the_order_of_a_factor(shown):
    text = penguins.astype({"sex": object})
    assert text["sex"].iloc[0] == "male"
    direct = logistic_reg().fit("sex ~ body_mass_g + bill_depth_mm", text)
    shown("classes", augment(direct, new))
    plan = workflow("sex ~ body_mass_g + bill_depth_mm", logistic_reg())
    shown("classes", augment(fit(plan, text), new))
    shown("odds", tidy(fit(plan, text), exponentiate=True))


@pytest.mark.parametrize(("event", "p"), [("first", ".pred_female"), ("second", ".pred_male")])
def test_each_class_metric(r, shown, event, p):
    of_classes = "accuracy kap sens spec sensitivity specificity precision recall"
    functions = [getattr(regress, n) for n in f"roc_auc {of_classes} brier_class".split()]
    every = metric_set(*functions)
    r.assert_prints("metric_set", every)
    table = every(a, "sex", p, estimate=".pred_class", event_level=event)
    r.assert_close(f"every {event}", table[".estimate"].iloc[:9])
    r.assert_close("brier", table[".estimate"].iloc[9])
    alone = [f(a, "sex", ".pred_class") for f in functions[1:3]]
    alone += [f(a, "sex", ".pred_class", event_level=event) for f in functions[3:-1]]
    alone += [f(a, "sex", p, event_level=event) for f in (functions[0], functions[-1])]
    assert pd.concat(alone).to_numpy().tolist() == table.to_numpy().tolist()
    shown(f"summary {event}", summary(conf_mat(a, "sex", ".pred_class"), event_level=event))


def test_tables_and_curves(r, shown):
    r.assert_prints("conf_mat", conf_mat(a, "sex", ".pred_class"))
    r.assert_prints("conf_mat", conf_mat(a.astype({"sex": object}), "sex", ".pred_class"))
    shown("cells", tidy(conf_mat(a, "sex", ".pred_class")))
    shown("class metrics", metrics(a, "sex", ".pred_class", ".pred_female"))
    guess = pd.cut(a["body_mass_g"], [0, 3600, 4300, np.inf], labels=a["species"].cat.categories)
    more = a.assign(tied=a[".pred_female"].round(1), guess=guess)
    shown("roc_curve", roc_curve(more, "sex", "tied"))
    shown("tied auc", roc_auc(more, "sex", "tied"))
    shown("three classes", summary(conf_mat(more, "species", "guess")))


def test_doubtful_metrics_warn():
    with pytest.warns(RegressWarning, match='event_level="second"'):
        roc_auc(a, "sex", ".pred_male")
    with pytest.warns(RegressWarning, match="constant"):
        assert rsq(mtcars.assign(p=0.1), "mpg", "p")[".estimate"].isna().all()


def test_workflows(r, shown):
    r.assert_prints("empty workflow", workflow())
    r.assert_prints("workflow", w)
    trained = fit(w, whole)
    r.assert_prints("trained", trained)
    shown("trained tidy", tidy(trained))
    shown("trained augment", augment(trained, whole.head(2)))
    logistic = workflow("sex ~ .", logistic_reg()).fit(data=whole)
    r.assert_prints("trained logistic", extract_fit_parsnip(logistic))


def test_resampled_fits(r, shown):
    set_seed(1)
    fits = fit_resamples(w, vfold_cv(whole, 3))
    r.assert_prints("fits", fits)
    shown("fit metrics", collect_metrics(fits))
    control = control_resamples(save_pred=True)
    fits = logistic_reg().fit_resamples("sex ~ body_mass_g", vfold_cv(whole, 2, 2), control=control)
    r.assert_prints("class fits", fits)
    shown("class fit metrics", collect_metrics(fits))
    shown("each fit", collect_metrics(fits, summarize=False))
    shown("predictions", collect_predictions(fits).head(3))
    fits = fit_resamples(
        workflow("sex ~ body_mass_g", logistic_reg()),
        resamples=bootstraps(whole, 3),
        metrics=metric_set(sens, accuracy),
        control=control_resamples(save_pred=True, event_level="second"),
    )
    shown("chosen metrics", collect_metrics(fits))
    shown("chosen predictions", collect_predictions(fits).head(3))
    final = last_fit(w, initial_split(whole), metrics=metric_set(mae, rmse))
    r.assert_prints("final", final)
    shown("final metrics", collect_metrics(final))
    shown("final predictions", collect_predictions(final).head(3))
    r.assert_close("final engine", coef(extract_fit_engine(final)))
    r.assert_close("stream", runif(1))


def resampled(formula="mpg ~ wt", **options):
    return fit_resamples(linear_reg(), formula, vfold_cv(mtcars, 4), **options)


@pytest.mark.parametrize(
    ("action", "message"),
    [
        (lambda: linear_reg(engine="glmnet"), r"use glmnet\(\)"),
        (lambda: linear_reg().set_mode("classification"), 'only mode="regression"'),
        (lambda: linear_reg().set_engine("lm", family=binomial), "for logistic_reg"),
        (lambda: linear_reg().fit(mtcars, "mpg ~ wt"), "formula comes before"),
        (lambda: logistic_reg().fit("am ~ wt", mtcars), "needs a factor"),
        (lambda: logistic_reg().fit("species ~ sex", whole), "two levels"),
        (lambda: predict(m, newdata=new), "new_data"),
        (lambda: linear_reg().fit("cbind(mpg, hp) ~ wt", mtcars).predict(mtcars), "one response"),
        (lambda: augment(m), "new_data"),
        (lambda: predict(m, new, type="prob"), "type must be"),
        (lambda: extract_fit_engine(m["fit"]), "takes the fit of linear_reg"),
        (lambda: rmse(a, "sex", "body_mass_g"), "must be numeric"),
        (lambda: rmse(new.loc[[4]], "body_mass_g", "bill_depth_mm"), "no row has both"),
        (lambda: accuracy(mtcars, "am", "vs"), "must be a factor"),
        (lambda: accuracy(a, "sex", "species"), "differ in their levels"),
        (lambda: roc_auc(a, "species", ".pred_male"), "two levels"),
        (lambda: roc_auc(a, "sex"), "one column of probabilities"),
        (lambda: roc_curve(a[a["sex"] == "male"], "sex", ".pred_female"), "both levels"),
        (lambda: metric_set(rmse, accuracy), "one set"),
        (lambda: metric_set(len), "regress's metrics"),
        (lambda: predict(w, new), "not been trained"),
        (lambda: workflow("mpg ~ wt").fit(mtcars), "add_model"),
        (lambda: w.add_formula("y ~ x"), "already has"),
        (lambda: workflow("mpg ~ wt - 1", linear_reg()).fit(mtcars), "intercept"),
        (lambda: resampled("mpg ~ factor(carb)"), r"in Fold\d.*level"),
        (lambda: resampled(metrics=metric_set(accuracy)), "not a metric for regression"),
        (lambda: collect_predictions(resampled()), "save_pred=True"),
        (lambda: fit_resamples(w, whole), "result of vfold_cv"),
    ],
)
def test_bad_input(action, message):
    with pytest.raises(RegressError, match=message):
        action()
