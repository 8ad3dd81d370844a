import numpy as np
import pytest

from regress import RegressError, RegressWarning, add1, data, drop1, extractAIC, lm

d = data("mtcars").astype({"cyl": "category", "am": "category"})
d = d.assign(s=d.wt + d.hp, w=[0, 0, *range(1, 31)])
aliased = lm("mpg ~ wt + hp + s + qsec + cyl", d)
weighted = lm("mpg ~ wt + drat + offset(qsec / 10)", d, weights="w")
crossed = lm("mpg ~ wt * cyl + qsec", d)

TABLES = {
    "drop marginal": lambda: drop1(crossed, test="F"),
    "drop all": lambda: drop1(crossed, "~ .", test="Chisq"),
    "drop labels": lambda: drop1(crossed, ["qsec", "cyl"], k=4),
    "drop aliased": lambda: drop1(aliased, test="F"),
    "drop kept columns": lambda: drop1(aliased, all_cols=False),
    "drop scale": lambda: drop1(aliased, scale=5, test="Chi"),
    "drop weighted": lambda: drop1(weighted, test="F"),
    "drop no intercept": lambda: drop1(lm("mpg ~ cyl + am + wt - 1", d), test="F"),
    "drop nothing": lambda: drop1(lm("mpg ~ 1", d), test="F"),
    "add marginal": lambda: add1(lm("mpg ~ hp + wt", d), "~ wt * hp + qsec * hp + cyl", test="F"),
    "add square": lambda: add1(crossed, "~ .^2", test="Chisq"),
    "add labels": lambda: add1(lm("mpg ~ wt + hp", d), ["s", "cyl:am", "hp:wt", "wt"], 4, "F"),
    "add weighted": lambda: add1(weighted, "~ . + poly(hp, 2) + am", test="F", k=3),
}


@pytest.mark.parametrize("name", TABLES)
def test_tables_print_as_in_r(r, name):
    r.assert_prints(name, TABLES[name]())


def test_extracted_criteria(r):
    criteria = [extractAIC(aliased), extractAIC(weighted), extractAIC(crossed, 5, 3)]
    r.assert_close("criteria", criteria)


def test_a_newcomer_that_recodes_the_model_leaves_the_other_rows_right(r):
    r.assert_close("nested", add1(lm("mpg ~ am / wt", d), "~ . + wt + hp")["RSS"])


def test_an_interaction_may_be_named_in_either_order():
    np.testing.assert_array_equal(drop1(crossed, "cyl:wt"), drop1(crossed, "wt:cyl"))


def test_dropping_needs_no_rows():
    edited = d.copy()
    model = lm("mpg ~ wt * cyl + qsec", edited)
    edited["mpg"] = 0.0
    assert repr(drop1(model)) == repr(drop1(crossed))


def test_a_column_made_after_the_fit_can_be_added():
    grown = d.copy()
    model = lm("mpg ~ wt", grown)
    grown["power"] = grown.hp
    np.testing.assert_array_equal(add1(model, "power"), add1(model, "hp"))


def test_values_outside_the_subset_do_not_matter():
    gaps = d.assign(z=d.hp.where(d.wt < 5), logged=np.where(d.wt < 5, d.hp, np.inf))
    table = add1(lm("mpg ~ wt", gaps, subset="wt < 5"), ["z", "logged", "hp"])
    np.testing.assert_allclose(table["RSS"].iloc[1:], table.loc["hp", "RSS"])


def test_a_perfect_fit_warns():
    with pytest.warns(RegressWarning, match="perfect fit"):
        drop1(lm("s ~ wt + hp", d))


def test_a_variable_reassigned_since_the_fit_is_refused():
    known = {"y": d.mpg.to_numpy(), "x": d.wt.to_numpy(), "z": d.hp.to_numpy()}
    model = lm("y ~ x", env=known)
    known["y"] = known["y"][::-1]
    with pytest.raises(RegressError, match="changed since the fit, in 'y'"):
        add1(model, "z")


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: drop1(crossed, "~ qsek"), "not a term.*Did you mean 'qsec'"),
        (lambda: drop1(crossed, test="t"), "test must be one of"),
        (lambda: drop1(crossed, 3), "a formula is text"),
        (lambda: drop1(crossed, k=-1), "k must be"),
        (lambda: drop1(lm("cbind(mpg, hp) ~ wt", d)), "one response"),
        (lambda: extractAIC("mpg ~ wt"), "needs a model"),
        (lambda: extractAIC(crossed, scale="big"), "scale must be"),
        (lambda: add1(crossed), "no terms to add"),
        (lambda: add1(crossed, "~ ."), "no terms to add"),
        (lambda: add1(crossed, "~ hp"), "upper scope lacks 'wt'"),
        (lambda: add1(crossed, "hp + am"), "not the label of one term"),
        (lambda: add1(crossed, "mpg"), "has the response"),
        (lambda: add1(crossed, "~ . + hpp"), "'hpp' not found"),
        (lambda: add1(crossed, "~ . + log(vs)"), "infinite"),
        (lambda: add1(crossed, "~ . + c(1, 2)"), "lengths differ"),
        (lambda: add1(lm("Temp ~ Wind", data("airquality")), "Ozone"), "missing.*dropna"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(RegressError, match=message):
        call()
