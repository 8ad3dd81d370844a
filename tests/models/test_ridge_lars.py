import numpy as np
import pytest

from regress import (
    RegressError,
    coef,
    cv_lars,
    data,
    lars,
    lm,
    lm_ridge,
    model_matrix,
    predict,
    select,
    set_seed,
    summary,
    tidy,
)
from regress.results.display import console_text

mtcars, penguins = data("mtcars"), data("penguins")
meat, hitters = data("meatspec").head(172), data("Hitters").dropna()
x, y = model_matrix("Salary ~ .", hitters).iloc[:, 1:], hitters["Salary"]
RIDGES = {
    "several": lambda: lm_ridge("mpg ~ disp + hp + wt", mtcars, lambda_=[0, 0.5, 10]),
    "one": lambda: lm_ridge(
        "body_mass_g ~ species + sex + offset(10 * bill_length_mm)", penguins, lambda_=2
    ),
    "origin": lambda: lm_ridge("mpg ~ disp + hp + wt - 1", mtcars, "cyl > 4", lambda_=[1, 2]),
}
PATHS = {
    "lasso": lambda: lars(x, y),
    "lar": lambda: lars(x, y, type="lar"),
    "stepwise": lambda: lars(x, y, type="stepwise"),
    "raw": lambda: lars(x, y, normalize=False),
    "through": lambda: lars(x, y, intercept=False),
    "stopped": lambda: lars(x, y, max_steps=5),
}


@pytest.mark.parametrize("name", RIDGES)
def test_ridge(r, name):
    model = RIDGES[name]()
    r.assert_prints(name, model)
    r.assert_prints(f"select {name}", select(model))
    r.assert_prints(f"parts {name}", console_text({part: model[part] for part in model}))
    r.assert_prints(f"tidy {name}", console_text(tidy(model)))


def test_ridge_summary_and_nearly_dependent_columns(r):
    r.assert_prints("ridge summary", summary(RIDGES["several"]()))
    model = lm_ridge("fat ~ .", meat, lambda_=np.linspace(0, 5e-8, 21))
    r.assert_close("meat GCV", model["GCV"], rtol=1e-7)


def test_ridge_without_a_penalty_predicts_as_least_squares_does():
    formula, new = "mpg ~ poly(wt, 2) + factor(cyl) + offset(drat)", mtcars.head()
    both = predict(lm_ridge(formula, mtcars, lambda_=[0, 1]), new)
    np.testing.assert_allclose(both["0"], predict(lm(formula, mtcars), new))


@pytest.mark.parametrize("name", PATHS)
def test_lars(r, name):
    path = PATHS[name]()
    r.assert_prints(f"path {name}", path)
    r.assert_prints(f"steps {name}", summary(path))
    r.assert_close(f"lambda {name}", path["lambda"], rtol=1e-6)
    r.assert_close(f"middle {name}", coef(path, s=0.6, mode="fraction"), rtol=1e-6)


def test_lars_parts_and_predictions(r):
    x, y = mtcars[["disp", "hp", "wt"]], mtcars["mpg"]
    r.assert_prints("stagewise", lars(x, y, type="forward"))
    m, parts = lars(x, y), "df R2 Cp actions entry beta mu normx meanx"
    r.assert_prints("lars parts", console_text({name: m[name] for name in parts.split()}))
    r.assert_prints("all steps", coef(m))
    r.assert_prints("one step", predict(m, x.head(2), s=2.5))
    r.assert_prints("fractions", predict(m, x.head(2), s=[0.2, 0.5], mode="fraction"))
    for mode in ("lambda", "norm"):
        r.assert_prints(mode, predict(m, s=3, type="coef", mode=mode))
    assert tidy(m).query("step == 3")["estimate"].tolist() == coef(m, s=4).tolist()


def test_forward_stagewise(r):
    path = lars(x, y, type="forward")
    r.assert_close("stagewise", coef(path, np.arange(1, 6) / 5, "fraction"), 1e-6)


def test_lars_on_hard_columns(r):
    r.assert_close("wide", coef(lars(x.head(12), y.head(12)), [0.5, 1], "fraction"), 1e-7, 1e-9)
    spectra = meat.iloc[:, :100]
    found = predict(lars(spectra, meat["fat"]), spectra.head(), s=0.0101, mode="fraction")
    r.assert_close("meat", found["fit"], rtol=1e-4)


@pytest.mark.parametrize("kind", ["lasso", "lar"])
def test_cv_lars(r, kind):
    set_seed(1)
    found = cv_lars(mtcars.iloc[:, 1:], mtcars["mpg"], K=5, type=kind, plot_it=False)
    r.assert_close(f"cv {kind}", tidy(found), rtol=1e-7)


@pytest.mark.parametrize("extra", [{"one": 0.1}, {"again": mtcars["wt"] * 2}])
@pytest.mark.parametrize("kind", ["lasso", "lar", "forward.stagewise", "stepwise"])
def test_a_useless_column_leaves_the_end_of_the_path_alone(extra, kind):
    columns = mtcars[["disp", "hp", "wt"]].assign(**extra)
    last = predict(lars(columns, mtcars["mpg"], kind), columns, s=1, mode="fraction")["fit"]
    np.testing.assert_allclose(last, lm("mpg ~ disp + hp + wt", mtcars).fitted(), rtol=1e-7)


@pytest.mark.parametrize(
    ("work", "message"),
    [
        (lambda: lm_ridge("mpg ~ wt + am", mtcars, "am == 1"), "'am' is constant"),
        (lambda: lm_ridge("mpg ~ wt + I(2 * wt)", mtcars), "linearly dependent"),
        (lambda: lm_ridge("mpg ~ wt", mtcars, lambda_=-1), "none negative"),
        (lambda: lm_ridge("mpg ~ 1", mtcars), "needs a predictor"),
        (lambda: select(mtcars), "For columns"),
        (lambda: lars(x.where(x > 0), y), "missing"),
        (lambda: lars(x, y * 0), "y is constant"),
        (lambda: lars(x, y).coef(s=2, mode="fraction"), "from 0 to 1"),
        (lambda: cv_lars(x.head(8), y.head(8)), "number of folds"),
    ],
)
def test_bad_input_names_its_cause(work, message):
    with pytest.raises(RegressError, match=message):
        work()


def test_augment_needs_one_lambda():
    ridge = lm_ridge("mpg ~ wt + hp", data("mtcars"), lambda_=[0, 1])
    with pytest.raises(RegressError, match="needs one lambda"):
        ridge.augment()
    one = ridge.update(lambda_=1)
    np.testing.assert_allclose(one.augment()[".fitted"], ridge.fitted().iloc[:, 1])
