import copy
import pickle

import numpy as np
import pandas as pd
import pytest

from regress import RegressError, anova, coef, confint, data, kable, lm, options, show, summary
from regress.results.labelled import NamedMatrix, NamedVector

m = lm("dist ~ speed", data("cars"))


def test_vectors_and_matrices_survive_arithmetic_and_slicing():
    vector, matrix = coef(m), confint(m)
    for each in (np.exp(vector), round(vector, 2), 2 * vector, vector.head(1), matrix["2.5 %"]):
        assert type(each) is NamedVector
    for each in (matrix.T, round(matrix, 2), matrix - 1, matrix.iloc[:1]):
        assert type(each) is NamedMatrix


def test_tables_made_from_an_anova_table_are_plain():
    table = anova(m)
    assert type(table.head(1)) is type(table.round(1)) is pd.DataFrame
    assert repr(pickle.loads(pickle.dumps(table))) == repr(table)


def test_notebooks_get_rs_text():
    assert confint(m)._repr_html_() is anova(m)._repr_html_() is None


def test_results_do_not_share_their_labels():
    first = summary(m).coefficients
    first.index.name = "term"
    assert summary(m).coefficients.index.name is None


def test_show_sets_digits_for_one_call(capsys):
    show(1 / 3, digits=3)
    assert capsys.readouterr().out == "[1] 0.333\n"
    assert options()["digits"] == 7


def test_rs_way_of_taking_cells_by_name():
    table = summary(m).coefficients
    assert table["speed", "Estimate"] == coef(m)["speed"] == table[:, "Estimate"]["speed"]
    assert f"{m.predict({'speed': 0}):.3f}" == f"{coef(m)['(Intercept)']:.3f}"


def test_a_tie_rounds_the_same_in_any_order_of_the_rows():
    oatvar = data("oatvar")
    shuffled = (oatvar.sample(frac=1, random_state=seed) for seed in range(10))
    assert len({repr(anova(lm("yield ~ block + variety", d))) for d in shuffled}) == 1


def test_vectors_of_one_length_pair_by_position():
    r, plain = m.residuals(), m.residuals().to_numpy()
    np.testing.assert_array_equal(r.iloc[1:] - r.iloc[:-1], np.diff(plain))
    from_zero = pd.Series(plain) / r
    assert from_zero.index.equals(pd.RangeIndex(50))
    assert (from_zero == 1).all()
    assert (r - r.iloc[1:]).isna().sum() == 1
    with pytest.raises(RegressError, match="another order"):
        r + r.sort_values()


def test_the_textbook_formula_for_the_estimates():
    x, y = m.model_matrix(), data("cars")["dist"]
    estimates = np.linalg.inv(x.T @ x) @ x.T @ y
    np.testing.assert_allclose(estimates - coef(m), 0, atol=1e-10)
    np.testing.assert_allclose(x @ estimates, m.fitted())
    assert m.model_matrix(data("cars").tail(2)).equals(x.tail(2))


@pytest.mark.parametrize(
    "result",
    [
        coef(m),
        confint(m),
        anova(m),
        anova(m)["Df"],
        m.model_matrix(),
        m.model_matrix().head(2),
        m.predict({"speed": [1, 2]}, se_fit=True),
        m.predict(type="terms"),
        kable(confint(m), "latex", caption="A", label="a", booktabs=True),
        (coef(m) - coef(m)) / 0,
    ],
    ids=lambda result: type(result).__name__,
)
def test_copies_print_the_same(result):
    for same in (pickle.loads(pickle.dumps(result)), copy.copy(result), copy.deepcopy(result)):
        assert type(same) is type(result)
        assert repr(same) == repr(result)
