import numpy as np
import pytest

from regress import RegressError, data, lm, lowess
from regress.models.linear.boxcox import boxcox_profile


@pytest.fixture(scope="module")
def m():
    return lm("Volume ~ log(Height) + log(Girth) + I(2 * log(Girth))", data("trees"))


def test_lowess_takes_vectors_a_table_or_a_series(r):
    cars = data("cars").head(12)
    r.assert_prints("lowess", lowess(cars, f=0.5, iter=1))
    r.assert_prints("lowess", lowess(cars.speed, cars.dist, 0.5, 1))
    r.assert_close("series", lowess(data("cars").dist.head(15), delta=3).tidy()["y"])


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((["a", "b"], [1, 2]), "numeric"),
        (([1, None], [1, 2]), "missing"),
        (([1, 2], [1, 2], "wide"), "f must"),
        (([1, 2], [1, 2], 0.5, np.inf), "iter must"),
    ],
)
def test_lowess_refuses_bad_input(arguments, cause):
    with pytest.raises(RegressError, match=cause):
        lowess(*arguments)


def test_profile_is_that_of_mass(r, m):
    r.assert_prints("default", boxcox_profile(m))
    r.assert_close("near zero", boxcox_profile(m, [-0.015, 0, 0.3]).y)


@pytest.mark.parametrize("k", [2, 3, 4, 7])
def test_interpolation_is_rs_spline(r, m, k):
    curve = boxcox_profile(m, [1, -1, 0.2, 0.5, 2, -0.4, 0][:k], interp=True)
    r.assert_close(f"spline {k}", curve.tidy()[::11], atol=1e-14)


def test_weights_apply_to_the_response_too(r):
    m = lm("Volume ~ Girth", data("trees"), weights="Height * (Girth > 8.3)")
    r.assert_close("weighted", boxcox_profile(m, [-1, 0.5]).y)


@pytest.mark.parametrize(
    ("formula", "powers", "cause"),
    [
        ("I(Volume - 11) ~ Girth", None, "positive response"),
        ("Volume ~ offset(Girth)", None, "offset"),
        ("Volume ~ Girth", [], "lambda_"),
        ("Volume ~ Girth", [1e4], "not finite"),
    ],
)
def test_profile_refusals(formula, powers, cause):
    with pytest.raises(RegressError, match=cause):
        boxcox_profile(lm(formula, data("trees")), powers)
