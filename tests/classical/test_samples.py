"""What all the tests share in how they take their data."""

import pytest

import regress
from regress import RegressError, bartlett_test, chisq_test, data, df, lm, var_test

teeth = data("ToothGrowth")
GROUPED = ["t_test", "wilcox_test", "var_test", "oneway_test", "kruskal_test", "bartlett_test"]
FORMULAS = dict.fromkeys([*GROUPED, "leveneTest", "pairwise_t_test"], "len ~ supp")
FORMULAS["cor_test"] = "~ len + dose"


@pytest.fixture
def lazy():
    return pytest.importorskip("dask.dataframe", exc_type=ImportError).from_pandas(teeth, 2)


@pytest.mark.filterwarnings("ignore:cannot compute exact")
@pytest.mark.parametrize(("name", "formula"), FORMULAS.items())
def test_the_formula_may_be_named(name, formula):
    verb = getattr(regress, name)
    assert repr(verb(formula=formula, data=teeth)) == repr(verb(formula, teeth))


@pytest.mark.parametrize("name", [*FORMULAS, "chisq_test"])
def test_dask_data_and_the_function_df_are_refused_by_name(name, lazy):
    verb, formula = getattr(regress, name), FORMULAS.get(name)
    for arguments in [(lazy["len"], lazy["supp"]), (formula, lazy) if formula else (lazy,)]:
        with pytest.raises(RegressError, match=rf"{name}\(\) needs the rows in memory"):
            verb(*arguments)
    with pytest.raises(RegressError, match="makes df a function"):
        verb(df)


def test_dask_fits_have_residual_variances(lazy):
    def p_values(rows):
        fits = [lm("len ~ supp", rows), lm("len ~ dose", rows)]
        return [var_test(*fits).p_value, bartlett_test(fits).p_value]

    assert p_values(lazy) == pytest.approx(p_values(teeth))


def test_counts_take_no_formula():
    with pytest.raises(RegressError, match="takes no formula"):
        chisq_test("supp ~ dose", teeth)
