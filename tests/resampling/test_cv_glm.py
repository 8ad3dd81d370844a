import numpy as np
import pytest

from regress import RegressError, RegressWarning, cv_glm, data, glm, glm_nb, lm, pcr, set_seed
from regress.models.linear.lm import LinearModel

mtcars = data("mtcars")
CASES = {
    "line": lambda: glm("mpg ~ wt", data=mtcars),
    "polynomial": lambda: glm("log(mpg) ~ poly(hp, 3) + factor(cyl)", data=mtcars),
    "polynomial in a product": lambda: lm("mpg ~ poly(hp, 2):wt", mtcars),
    "spline": lambda: lm("mpg ~ ns(hp, 4)", mtcars),
    "weights": lambda: glm("mpg ~ wt + offset(qsec)", data=mtcars, weights="carb - 1"),
    "aliased": lambda: lm("mpg ~ wt + I(2 * wt)", mtcars),
    "logistic": lambda: glm("factor(am) ~ mpg", "binomial", mtcars),
    "trials": lambda: glm("cbind(gear, carb) ~ mpg", "binomial", mtcars),
    "poisson": lambda: glm("carb ~ hp", "poisson", mtcars),
    "negative": lambda: glm_nb("hp ~ wt", mtcars),
}


def absolute(y, p):
    return np.mean(np.abs(y - p))


def wrong(y, p):
    return np.mean(np.abs(y - p) > 0.5)


RUNS = [(None, None), (absolute, None), (None, 5), (wrong, 16)]


@pytest.mark.filterwarnings("ignore::regress.RegressWarning")
@pytest.mark.parametrize("name", CASES)
def test_errors_are_boots(r, name):
    m = CASES[name]()
    set_seed(1)
    errors = np.ravel([cv_glm(mtcars, m, *each).delta for each in RUNS])
    r.assert_close(name, errors, rtol=1e-6 if name == "negative" else 1e-9)


def test_weights_may_be_a_vector(r):
    m = lm("mpg ~ wt + offset(qsec)", mtcars, weights=mtcars["carb"] - 1)
    set_seed(1)
    errors = [cv_glm(mtcars, m, *each).delta for each in RUNS]
    r.assert_close("weights", np.ravel(errors))


def test_the_folds_are_about_equal(r):
    m, asked = lm("mpg ~ 1", mtcars), np.array([7, 9, 10, 13, 14, 24, 25])
    with pytest.warns(RegressWarning, match="K has been set"):
        found = [cv_glm(mtcars, m, K=K).K for K in asked]
    assert found == r.numbers("K")[asked - 2].tolist()


def test_text(r):
    m = CASES["line"]()
    set_seed(1)
    r.assert_prints("text", cv_glm(mtcars, m, K=4))


def test_leaving_out_each_row_of_a_linear_model_takes_one_fit(monkeypatch):
    m, fits, fit_call = lm("mpg ~ poly(wt, 2)", mtcars), [], LinearModel.fit_call
    monkeypatch.setattr(LinearModel, "fit_call", lambda _, call: fits.append(1) or fit_call(call))
    cv_glm(mtcars, m)
    assert len(fits) == 1


def outside_the_data():
    y, x = mtcars["mpg"].to_numpy(), mtcars["wt"].to_numpy()  # noqa: F841
    return cv_glm(mtcars, lm("y ~ x"), K=4)


@pytest.mark.parametrize(
    ("action", "message"),
    [
        (lambda: cv_glm(mtcars, lm("mpg ~ wt", mtcars), K=33), "33 folds of 32 rows"),
        (lambda: cv_glm(mtcars, lm("mpg ~ wt", mtcars), K=1), "K must be"),
        (lambda: cv_glm(mtcars, lm("mpg ~ wt", mtcars), 10), "write K="),
        (lambda: cv_glm(mtcars, lm("mpg ~ wt", mtcars), np.subtract), "one number"),
        (lambda: cv_glm(lm("mpg ~ wt", mtcars), mtcars), "data comes first"),
        (lambda: cv_glm(mtcars, "mpg ~ wt"), "needs a model"),
        (lambda: cv_glm(mtcars, lm("mpg ~ factor(carb)", mtcars)), "leaves out row.*level"),
        (lambda: cv_glm(mtcars[::-1], lm("mpg ~ wt", mtcars)), "responses differ"),
        (lambda: cv_glm(d := data("airquality"), lm("Ozone ~ Wind", d)), "153 rows.*uses 116"),
        (outside_the_data, "leaves out"),
    ],
)
def test_bad_input(action, message):
    with pytest.raises(RegressError, match=message):
        action()


def test_predictions_in_layers():
    set_seed(1)
    expected = cv_glm(mtcars, lm("mpg ~ wt", mtcars), K=4).delta
    set_seed(1)
    np.testing.assert_allclose(cv_glm(mtcars, pcr("mpg ~ wt", data=mtcars), K=4).delta, expected)
    with pytest.raises(RegressError, match="one prediction for each row"):
        cv_glm(mtcars, pcr("mpg ~ wt + hp", data=mtcars))
