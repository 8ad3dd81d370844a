import numpy as np
import pytest

from regress import (
    Cpplot,
    RegressError,
    data,
    leaps,
    lm,
    maxadjr,
    predict,
    regsubsets,
    summary,
)

swiss, mtcars = data("swiss"), data("mtcars")
x, y = swiss.iloc[:, 1:], swiss["Fertility"]


def test_leaps(r):
    r.assert_prints("Cp", leaps(x, y, nbest=2))
    r.assert_prints("r2", leaps(x, y, x["Agriculture"], method="r2", nbest=1, names=x.columns))
    r.assert_close("through 0", leaps(x, y, int=False, method="adjr2")["adjr2"])
    r.assert_prints("maxadjr", maxadjr(leaps(x, y, method="adjr2"), 8))


def test_cpplot_writes_each_good_subset_at_its_place():
    found = leaps(x, y)
    places = {each.get_text(): each.get_position() for each in Cpplot(found).texts}
    assert places["12345"] == pytest.approx((6, 6))
    assert places["1345"] == pytest.approx((5, found["Cp"].min()))
    assert "3" not in places


def test_a_subset_of_the_rows(r):
    subsets = regsubsets(
        "mpg ~ wt + hp + factor(gear)", mtcars, subset="cyl > 4", method="backward"
    )
    r.assert_prints("subset", summary(subsets))
    r.assert_close("subset bic", summary(subsets).bic)
    r.assert_prints("predict", predict(subsets, mtcars.head(6), id=3))


def test_predictions_are_those_of_the_chosen_model():
    expected = lm("Fertility ~ Education + Catholic", swiss).fitted()
    of_matrix = regsubsets(x, y, force_in=["Catholic"])
    for rows in (x.to_numpy(), x.iloc[:, ::-1]):
        np.testing.assert_allclose(predict(of_matrix, rows, [1, 2]).iloc[:, 0], expected)
    shifted = regsubsets("mpg ~ wt + hp + offset(qsec)", mtcars)
    expected = lm("mpg ~ wt + hp + offset(qsec)", mtcars).fitted()
    np.testing.assert_allclose(predict(shifted, mtcars, 2).iloc[:, 0], expected)


def test_sequential_replacement(r):
    r.assert_prints("seqrep", regsubsets("mpg ~ wt + hp", mtcars, method="seqrep"))
    hitters = data("Hitters")
    ours = summary(regsubsets("Salary ~ .", hitters, nvmax=12, method="seqrep")).rss
    # With five variables no swap helps, and leaps then reports the first five columns.
    np.testing.assert_allclose(np.delete(ours, 4), np.delete(r.numbers("seqrep"), 4))
    assert ours[4] == pytest.approx(summary(regsubsets("Salary ~ .", hitters)).rss[4])


@pytest.mark.filterwarnings("ignore:1 linear dependencies")
def test_replacement_keeps_forced_columns_and_avoids_dependent_ones():
    wider = swiss.assign(twice=2 * swiss["Education"])
    found = (
        summary(regsubsets("Fertility ~ .", wider, force_in=["Agriculture"], method=method)).rss
        for method in ("seqrep", "exhaustive")
    )
    np.testing.assert_allclose(*found)


@pytest.mark.filterwarnings("ignore:1 linear dependencies")
@pytest.mark.parametrize(
    ("action", "message"),
    [
        (lambda: leaps("Fertility ~ .", swiss), "takes a matrix"),
        (lambda: leaps(x.assign(one=1), y), "independent columns"),
        (lambda: leaps(x, y, names=["a"]), "each of the 5"),
        (lambda: maxadjr(leaps(x, y)), 'method="adjr2"'),
        (lambda: predict(regsubsets(x, y), x), "id must be"),
        (lambda: predict(regsubsets(x, y), x.iloc[:, 1:], 1), "lacks the columns 'Agriculture'"),
        (lambda: predict(regsubsets(x, y), np.ones((2, 3)), 1), "columns"),
    ],
)
def test_bad_input(action, message):
    with pytest.raises(RegressError, match=message):
        action()
