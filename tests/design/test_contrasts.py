import numpy as np
import pandas as pd
import pytest

from regress import (
    RegressError,
    RegressWarning,
    contr_helmert,
    contr_poly,
    contr_SAS,
    contr_sum,
    contr_treatment,
    lm,
    options,
)

GIVEN = {
    "name": "contr.helmert",
    "function": contr_sum,
    "vector": [1, 0, -1],
    "narrow": pd.DataFrame({"a": [1, 0, -1]}),
    "full": [[1, 1], [0, -2], [-1, 1]],
    "wide": np.eye(3),
    "labelled": contr_treatment(3, base=3),
}


def test_matrices(r):
    r.assert_prints("treatment", contr_treatment(["a", "b", "c"], base=2))
    r.assert_prints("SAS", contr_SAS(3))
    r.assert_prints("sum", contr_sum(4))
    r.assert_prints("helmert", contr_helmert(4))
    r.assert_close("poly", contr_poly(6))
    r.assert_close("scores", contr_poly(4, scores=[1, 2, 4, 8]))


@pytest.mark.parametrize("form", GIVEN)
def test_the_forms_of_the_argument(r, cars, form):
    r.assert_prints(form, lm("mpg ~ f", cars, contrasts={"f": GIVEN[form]}).coef())


def test_the_default_comes_from_options(r, cars):
    options(contrasts=("contr.sum", "contr.treatment"))
    r.assert_prints("options", lm("mpg ~ f + o", cars).coef())


def test_a_factor_that_loses_a_level_loses_its_contrasts(r, cars):
    with pytest.warns(RegressWarning, match="contrasts dropped"):
        r.assert_prints("dropped", lm("mpg ~ C(f, sum)", cars, subset="cyl > 4").coef())


@pytest.mark.parametrize(
    ("contrasts", "message"),
    [
        ("contr.sum", "takes a dict"),
        ({"wt": "contr.sum"}, "not a factor of the model"),
        ({"f": "contr.summ"}, "Did you mean 'contr.sum'"),
        ({"f": contr_sum(4)}, "4 rows, but 3 levels"),
        ({"f": [[1, 2], [1]]}, "one length"),
        ({"f": [1, np.nan, 0]}, "missing values"),
    ],
)
def test_refusals(cars, contrasts, message):
    with pytest.raises(RegressError, match=message):
        lm("mpg ~ f + wt", cars, contrasts=contrasts)


@pytest.mark.parametrize("count", [23, 50, 95])
def test_polynomials_of_many_levels_stay_orthogonal(r, count):
    columns = contr_poly(count).to_numpy()
    basis = np.column_stack([np.full(count, count**-0.5), columns])
    np.testing.assert_allclose(basis.T @ basis, np.eye(count), atol=1e-14)
    r.assert_close(f"first of {count}", columns[:, :3], atol=1e-12)
