import pickle
from itertools import combinations

import numpy as np
import pytest

from regress import RegressError, RegressWarning, coef, data, regsubsets, summary
from regress.models.subsets import branch_and_bound
from regress.results.display import console_text

swiss, mtcars, Hitters = data("swiss"), data("mtcars"), data("Hitters")

SEARCHES = {
    "exhaustive": lambda: regsubsets("Salary ~ .", Hitters, nvmax=19),
    "forward": lambda: regsubsets("Salary ~ .", Hitters, nvmax=None, method="forward"),
    "backward": lambda: regsubsets("Salary ~ .", Hitters, nvmax=19, method="backward"),
    "several": lambda: regsubsets("mpg ~ .", mtcars, nbest=3, nvmax=4),
    "several backward": lambda: regsubsets("Fertility ~ .", swiss, nbest=3, method="backward"),
    "forced": lambda: regsubsets("mpg ~ .", mtcars, force_in=[4, 2], force_out="wt"),
    "no intercept": lambda: regsubsets("mpg ~ .", mtcars, intercept=False),
    "weighted": lambda: regsubsets("mpg ~ factor(cyl) + wt * hp", mtcars, weights="qsec"),
}


def assert_finds_as_r(r, name, subsets):
    s = summary(subsets)
    r.assert_prints(name, s["outmat"])
    r.assert_close(name, np.column_stack([s.rsq, s.rss, s.adjr2, s.cp, s.bic]))


@pytest.mark.parametrize("name", SEARCHES)
def test_subsets_and_their_measures(r, name):
    assert_finds_as_r(r, name, SEARCHES[name]())


def test_the_printed_summary(r):
    r.assert_prints("lab", summary(regsubsets("Salary ~ .", Hitters)))


def test_parts_and_verbs(r):
    subsets = regsubsets("Fertility ~ .", data=swiss, nvmax=3, nbest=2, method="forward")
    r.assert_prints("call", subsets)
    r.assert_prints("call", pickle.loads(pickle.dumps(subsets)))
    r.assert_prints("logical", summary(subsets, all_best=False, matrix_logical=True)["outmat"])
    r.assert_prints("which", summary(subsets)["which"])
    r.assert_prints("coefficients", console_text(coef(subsets, [1, 4])))
    r.assert_prints("with covariance", console_text(coef(subsets, [1, 4], vcov=True)))
    r.assert_prints("covariance", coef(subsets, 3, vcov=True).vcov)
    r.assert_prints("covariance", subsets.vcov(3))
    r.assert_prints("tidy", console_text(subsets.tidy()))
    r.assert_close("df", summary(subsets, df=30)["bic"])


def test_a_matrix_and_a_response(r):
    r.assert_prints("matrix", summary(regsubsets(swiss.iloc[:, 1:], swiss.Fertility, nvmax=2)))


def test_a_formula_without_intercept_keeps_its_first_column(r):
    assert_finds_as_r(r, "no intercept", regsubsets("mpg ~ . - 1", mtcars))


def test_forced_variables_are_marked_on_their_own_rows():
    mask = [False, False, False, True, False]
    rows = repr(regsubsets("Fertility ~ .", swiss, force_in=mask, force_out=1)).splitlines()
    marked = [row.split() for row in rows if row.endswith(("TRUE", "FALSE")) and "TRUE" in row]
    assert marked == [["Catholic", "TRUE", "FALSE"], ["Agriculture", "FALSE", "TRUE"]]


def test_leading_columns_that_beat_the_path_are_reported(r):
    formula = "mpg ~ wt + qsec + am + cyl + hp + disp"
    with pytest.warns(RegressWarning, match="with 3, 4 variables"):
        assert_finds_as_r(r, "leading", regsubsets(formula, mtcars, nbest=2, method="forward"))


def test_linear_dependencies(r):
    with pytest.warns(RegressWarning, match=r"1 linear dependencies found: 'I\(cyl \+ wt\)'"):
        s = summary(regsubsets("mpg ~ cyl + wt + hp + I(cyl + wt)", mtcars))
    r.assert_close("dependent", np.column_stack([s.rss, s.cp]))


def enumerated(x, y, size, count):
    sums = []
    for columns in combinations(range(x.shape[1]), size):
        design = np.column_stack([np.ones(len(y)), x[:, columns]])
        estimates, _, rank, _ = np.linalg.lstsq(design, y, rcond=1e-11)
        sums += [np.sum((y - design @ estimates) ** 2)] * int(rank == size + 1)
    return sorted(sums)[:count]


@pytest.mark.filterwarnings("ignore:.*linear dependencies")
@pytest.mark.parametrize("kind", ["noise", "collinear", "dependent", "wide"])
@pytest.mark.parametrize("seed", range(3))
def test_branch_and_bound_agrees_with_enumeration(kind, seed, monkeypatch):
    # Small batches, so that the search outgrows its probe.
    monkeypatch.setattr(branch_and_bound, "_BATCH_NUMBERS", 1)
    generator = np.random.default_rng(seed)
    x = generator.normal(size=(8 if kind == "wide" else 30, 10))
    y = x[:, :3].sum(axis=1) * seed + generator.normal(size=len(x))
    if kind == "collinear":
        x = x[:, :1] + 1e-5 * x
    if kind == "dependent":
        x[:, 2], x[:, 5], x[:, 7] = x[:, 0] - x[:, 1], x[:, 4], 3
    expected = [each for size in range(1, 7) for each in enumerated(x, y, size, 3)]
    found = summary(regsubsets(x, y, nbest=3, nvmax=6)).rss
    np.testing.assert_allclose(found, expected, rtol=1e-6, atol=1e-12)


@pytest.mark.parametrize("really_big", [False, True])
def test_a_search_too_large_to_finish_is_refused(really_big):
    with pytest.raises(RegressError, match='method="forward"'):
        regsubsets("fat ~ .", data("meatspec"), nvmax=20, really_big=really_big)


def test_a_search_that_outgrows_its_estimate_is_stopped(monkeypatch):
    monkeypatch.setattr(branch_and_bound, "_probe", lambda *_: (0, False))
    monkeypatch.setattr("regress.models.subsets.regsubsets.WORK_LIMIT", 100)
    with pytest.raises(RegressError, match=r"too long.*really_big"):
        regsubsets("Salary ~ .", Hitters)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"method": "genetic"}, "method must be one of"),
        ({"nbest": 0}, "nbest must be"),
        ({"nbest": 10**6}, "the limit is"),
        ({"nvmax": 2.5}, "nvmax must be"),
        ({"force_in": 0}, "1 to 10"),
        ({"force_in": "hpp"}, "Did you mean 'hp'"),
        ({"force_in": [True]}, "1 values for 10"),
        ({"force_in": "hp", "force_out": 3}, "both"),
        ({"force_in": [1, 2], "nvmax": 2}, "nothing to choose"),
        ({"y": mtcars.mpg}, "goes with a matrix"),
    ],
)
def test_bad_arguments(arguments, message):
    with pytest.raises(RegressError, match=message):
        regsubsets("mpg ~ .", mtcars, **arguments)


@pytest.mark.parametrize("row", [0, 9, 1.5, None, "wt", []])
def test_coefficients_need_a_row_of_the_summary(row):
    with pytest.raises(RegressError, match="from 1 to 8"):
        coef(regsubsets("mpg ~ .", mtcars), row)
