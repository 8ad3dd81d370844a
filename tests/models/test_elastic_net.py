import pickle
import warnings

import numpy as np
import pytest

from regress import (
    RegressError,
    RegressWarning,
    coef,
    cv_glmnet,
    data,
    deviance,
    glance,
    glmnet,
    model_matrix,
    predict,
    set_seed,
    summary,
    tidy,
)
from regress.results.display import console_text
from regress.tables.tidy import numbered

hitters, mtcars = data("Hitters").dropna(), data("mtcars")
pima, quine = data("Pima.tr"), data("quine")
hit = {"x": model_matrix("Salary ~ .", hitters).iloc[:, 1:], "y": hitters["Salary"]}
car = {"x": mtcars.iloc[:, 1:], "y": mtcars["mpg"]}
wide = {"x": hit["x"].iloc[:15], "y": hit["y"].iloc[:15]}
sick = {"x": pima.iloc[:, :7], "y": pima["type"], "family": "binomial"}
few = np.delete(hit["x"].to_numpy()[:18], 13, axis=1)
few = {"x": np.hstack([few, few[:, :5] ** 2]), "y": [0, 1] * 9, "family": "binomial"}
days = {"x": model_matrix("Days ~ Eth * Age + Sex + Lrn", quine).iloc[:, 1:], "y": quine["Days"]}
days["family"] = "poisson"
counts = {"x": car["x"].iloc[:, :5], "y": mtcars[["gear", "carb"]], "family": "binomial"}
CASES = {
    "lasso": hit,
    "ridge": dict(hit, alpha=0),
    "net": dict(hit, alpha=0.4),
    "grid": dict(hit, alpha=0, lambda_=np.logspace(10, -2, 100)),
    "weights": dict(car, weights=mtcars["carb"], offset=mtcars["wt"] ** 2, alpha=0.7),
    "raw": dict(car, standardize=False),
    "origin": dict(car, intercept=False, alpha=0.5),
    "factors": dict(car, penalty_factor=[0, 2, 1, 1, 0.5, 1, 1, 3, 1, 1], exclude=3),
    "limits": dict(car, lower_limits=-1, upper_limits=0.5),
    "positive": dict(car, lower_limits=0),
    "constant": dict(car, x=car["x"].assign(one=1)),
    "short": dict(car, control={"dfmax": 4}),
    "wide": wide,
    "wide_ridge": dict(wide, alpha=0),
    "wide_net": dict(wide, alpha=0.5),
    "binomial": sick,
    "binomial_ridge": dict(sick, alpha=0),
    "binomial_offset": dict(sick, offset=pima["ped"], weights=pima["npreg"] + 1, alpha=0.5),
    "binomial_origin": dict(sick, intercept=False),
    "binomial_wide": dict(few, alpha=0),
    "counts": counts,
    "poisson": days,
    "poisson_offset": dict(days, offset=np.log(np.arange(1, 147)), alpha=0.3),
}
VALIDATED = {
    "lasso": hit,
    "ridge": CASES["ridge"],
    "mae": dict(CASES["weights"], type_measure="mae"),
    "rows": dict(car, nfolds=40),
    "wide": dict(wide, nfolds=5),
    "deviance": sick,
    "class": dict(sick, type_measure="class"),
    "auc": dict(sick, type_measure="auc", nfolds=5),
    "mse": dict(sick, type_measure="mse", nfolds=4),
    "counts": dict(counts, nfolds=3),
    "poisson": dict(CASES["poisson_offset"], nfolds=4),
    "given": dict(car, foldid=[1, 2, 3, 4] * 8),
}
x, y = mtcars[["disp", "hp", "drat", "wt"]], mtcars["mpg"]


@pytest.mark.parametrize("name", CASES)
def test_paths_are_those_of_r_at_a_tight_threshold(r, name):
    fit, steps = glmnet(**CASES[name]), r.numbers(f"steps {name}").astype(int) - 1
    assert len(fit["lambda"]) == steps[-1] + 1
    r.assert_close(f"lambda {name}", fit["lambda"][steps], rtol=1e-8)
    r.assert_close(f"coef {name}", coef(fit).iloc[:, steps], rtol=1e-6, atol=1e-12)
    r.assert_close(f"deviance {name}", deviance(fit)[steps], rtol=1e-7)


@pytest.mark.parametrize("name", VALIDATED)
def test_cross_validation(r, name):
    set_seed(3)
    with warnings.catch_warnings(action="ignore" if name == "rows" else "error"):
        found = cv_glmnet(**VALIDATED[name])
    chosen = found["index"].to_numpy().ravel() - 1
    errors = [*found["cvm"][chosen], *found["cvsd"][chosen]]
    r.assert_close(f"cv {name}", [found["lambda.min"], found["lambda.1se"], *errors], rtol=1e-6)


def test_text_of_a_path(r):
    g = glmnet(x, y, alpha=1, nlambda=14)
    b = glmnet(sick["x"], sick["y"], family="binomial", lambda_=[0.01, 0.1])
    results = {
        "fit": g,
        "large": glmnet(x, y, lambda_=[1e10, 12345.678, 1, 0.001], alpha=0),
        "path": coef(g),
        "between": coef(g, s=[0.5, 5]),
        "exact": coef(g, s=1, exact=True, x=x, y=y),
        "tiny": coef(glmnet(x, y, alpha=0))["s0"],
        "scientific": coef(g, s=3) * np.array([1e9, 1, 1, 1, 1]),
        "mask": coef(g, s=3) != 0,
        "predict": predict(g, x.head(2), s=1),
        "nonzero": predict(g, type="nonzero", s=[9, 0.5]),
        "class": predict(b, sick["x"].head(3), type="class"),
        "response": predict(b, sick["x"].head(3), type="response"),
        "tidy": numbered(tidy(g).tail(3)),
    }
    for name, result in results.items():
        r.assert_prints(name, console_text(result))


def test_text_of_cross_validation(r):
    set_seed(1)
    v = pickle.loads(pickle.dumps(cv_glmnet(x, y, nfolds=10, keep=True)))
    results = {
        "cv": v,
        "cv summary": summary(v),
        "cv coef": coef(v, s="lambda.min"),
        "cv predict": predict(v, x.head(2)),
        "cv call": v["glmnet.fit"]["call"],
        "cv folds": v["foldid"],
        "cv tidy": tidy(v).head(2),
        "cv glance": glance(v),
    }
    for name, result in results.items():
        r.assert_prints(name, console_text(result))


@pytest.mark.parametrize("alpha", [1, 0.5])
@pytest.mark.parametrize("rows", [172, 60])
def test_nearly_dependent_columns_meet_the_conditions_of_the_optimum(alpha, rows):
    meat = data("meatspec").head(rows).to_numpy()
    scaled = (meat - meat.mean(axis=0)) / meat.std(axis=0)
    spectra, fat = scaled[:, :100], scaled[:, 100]
    fit = glmnet(spectra, fat, alpha=alpha, nlambda=10, lambda_min_ratio=1e-4)
    beta, lambdas = fit["beta"].to_numpy(), fit["lambda"]
    slopes = spectra.T @ (fat[:, None] - spectra @ beta) / rows - (1 - alpha) * lambdas * beta
    assert np.all(np.abs(slopes) < alpha * lambdas + 1e-9)
    np.testing.assert_allclose(slopes * np.sign(beta), alpha * lambdas * (beta != 0), atol=1e-9)


def test_a_repeated_column_leaves_the_predictions_alone():
    twice = x.assign(again=x["wt"])
    for lambdas in ([1, 0.1], [0.1], [0]):
        fits = (glmnet(each, y, lambda_=lambdas).predict(each) for each in (x, twice))
        np.testing.assert_allclose(*fits, rtol=1e-8)


@pytest.mark.parametrize(
    ("work", "message"),
    [
        (lambda: glmnet(x.assign(hp=np.nan), y), "missing or infinite values in column 'hp'"),
        (lambda: glmnet(x, y.where(y > 12)), "y has missing"),
        (lambda: glmnet(x.head(30), y), "y has 32 values, but x has 30 rows"),
        (lambda: glmnet(x, y.sort_values()), "order"),
        (lambda: glmnet(pima, pima["age"]), "numeric, unlike 'type'"),
        (lambda: glmnet("mpg ~ wt", mtcars), "model_matrix"),
        (lambda: glmnet(x, y * 0 + 0.1), "y is constant"),
        (lambda: glmnet(x * 0, y), "every column of x is constant"),
        (lambda: glmnet(x, mtcars["cyl"], "binomial"), "two values, not 3"),
        (lambda: glmnet(x, -y, "poisson"), "negative"),
        (lambda: glmnet(x, y, alpha=2), "alpha must lie"),
        (lambda: glmnet(x, y, "multinomial"), "family must be one of"),
        (lambda: glmnet(x, y).predict(x.iloc[:, ::-1]), "another order"),
        (lambda: glmnet(x, y).predict(x.iloc[:, :3]), "3 columns, but the fit has 4"),
        (lambda: glmnet(x, y).predict(newdata=x), "New rows go in newx"),
        (lambda: glmnet(x, y).coef(s=1, exact=True), "needs x= and y="),
        (lambda: glmnet(x, y, offset=y / 2).predict(x), "newoffset"),
        (lambda: cv_glmnet(x, y, nfolds=2), "nfolds"),
        (lambda: cv_glmnet(x, y, lambda_=1), "more than one"),
        (lambda: cv_glmnet(x, y, alpah=1), "Did you mean 'alpha'"),
        (
            lambda: cv_glmnet(x, np.arange(32) < 8, family="binomial", foldid=np.arange(32) // 8),
            "without fold 0, y has only one value",
        ),
    ],
)
def test_bad_input_names_its_cause(work, message):
    with pytest.raises(RegressError, match=message):
        work()


def test_small_folds_are_not_grouped():
    with pytest.warns(RegressWarning, match="fewer than 3 rows in each fold"):
        cv_glmnet(x, y, nfolds=16, nlambda=3)
