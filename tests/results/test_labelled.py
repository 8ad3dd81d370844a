import pickle

import numpy as np
import pandas as pd

from regress import anova, coef, confint, data, lm, options, show, summary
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
