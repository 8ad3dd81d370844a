import itertools
import warnings

import numpy as np
import pandas as pd
import pytest

import regress
from regress import RegressError, RegressWarning
from regress.distributions import dbinom, dnorm, pbinom, pchisq, pf, pnorm, pt, qbinom, qchisq, qt

CENTRAL = ["norm", "t", "chisq", "f", "binom", "lnorm", "logis", "cauchy", "unif", "exp"]
CENTRAL += ["gamma", "beta", "pois", "nbinom"]
NONCENTRAL = ["t ncp", "chisq ncp", "f ncp", "beta ncp"]
TAILS = [(True, False), (False, False), (True, True), (False, True)]


def function(letter, name):
    return getattr(regress, letter + name.split()[0])


def grid(r, name, which):
    """The recorded arguments, crossed as by expand.grid."""
    recorded = [np.atleast_1d(each) for each in r.values[f"{name} arguments"]]
    axes = [[np.nan if x == "NA" else float(x) for x in axis] for axis in recorded]
    return np.array(list(itertools.product(*axes[:2:-1], axes[which])))[:, ::-1].T


def precision(name):
    return {"rtol": 1e-6, "atol": 1e-8} if name in NONCENTRAL else {"rtol": 1e-11, "atol": 1e-305}


@pytest.mark.filterwarnings("ignore:NaNs produced")
@pytest.mark.parametrize("name", CENTRAL + NONCENTRAL)
class TestAgainstR:
    def test_density(self, r, name):
        found = [function("d", name)(*grid(r, name, 0), log=log) for log in (False, True)]
        # A log density near 0 has the density's relative error as its absolute error.
        r.assert_close(f"{name} d", found, precision(name)["rtol"], atol=1e-14)
        np.testing.assert_allclose(found[0], r.numbers(f"{name} d")[0], **precision(name))

    def test_probability(self, r, name):
        p = function("p", name)
        found = [p(*grid(r, name, 0), lower_tail=lower, log_p=log) for lower, log in TAILS]
        tolerance = {"atol": 1e-5} if name in NONCENTRAL else precision(name)
        r.assert_close(f"{name} p", found, **tolerance)
        np.testing.assert_allclose(found[:2], r.numbers(f"{name} p")[:2], **precision(name))

    def test_quantile(self, r, name):
        for (lower, log), expected in zip(TAILS, r.values[f"{name} q"], strict=True):
            found = function("q", name)(*grid(r, name, 1 + log), lower_tail=lower, log_p=log)
            tolerance = precision(name) | ({} if name in NONCENTRAL else {"rtol": 1e-9})
            np.testing.assert_allclose(found, np.array(expected, float), **tolerance)


@pytest.mark.filterwarnings("ignore:NaNs produced")
@pytest.mark.parametrize("name", CENTRAL)
@pytest.mark.parametrize(("letter", "which"), [("d", 0), ("p", 0), ("q", 1)])
def test_single_numbers_equal_the_vector(r, name, letter, which):
    arguments = grid(r, name, which)
    singly = [function(letter, name)(*point) for point in arguments.T]
    assert {type(each) for each in singly} == {float}
    np.testing.assert_allclose(singly, function(letter, name)(*arguments), rtol=1e-13)


def test_probabilities_past_underflow_and_large_parameters(r):
    found = [
        pt(-60, 5000, log_p=True),
        pf(900, 5, 1e4, lower_tail=False, log_p=True),
        pchisq(1e5, 3, lower_tail=False, log_p=True),
        pbinom(100, 1e4, 0.5, log_p=True),
        dbinom(5e8, 1e9, 0.5),
        pchisq(3000, 4, ncp=3100),
    ]
    r.assert_close("underflow", found)


@pytest.mark.parametrize("lower", [True, False])
@pytest.mark.parametrize(
    ("name", "parameters"),
    [("norm", ()), ("t", (40,)), ("chisq", (30,)), ("f", (50, 70)), ("gamma", (30,))],
)
def test_quantiles_invert_far_log_probabilities(name, parameters, lower):
    logs = [-5000, -700, -40, -1e-30]
    x = function("q", name)(logs, *parameters, lower_tail=lower, log_p=True)
    back = function("p", name)(x, *parameters, lower_tail=lower, log_p=True)
    np.testing.assert_allclose(back, logs, rtol=1e-10)


def test_binomial_quantile_finds_the_count_of_its_own_probability():
    counts = np.arange(21)
    assert list(qbinom(pbinom(counts, 20, 0.4), 20, 0.4)) == list(counts)


def test_other_parameters(r):
    d, p, q = (function(letter, "nbinom") for letter in "dpq")
    found = [*d(range(4), 2.5, mu=4), *d([0, 1], 2, mu=0), d(7, 1e5, mu=4), p(3, 2.5, mu=4)]
    r.assert_close("by mean", [*found, q(0.9, 2.5, mu=4), regress.dgamma(2, 3, scale=2)])
    r.assert_close("large ncp", regress.dt(18.376, 26, 18.683), rtol=1e-7)
    r.assert_close("no df", pchisq([0, 1, 5], 0, 2))
    r.assert_close("huge df", pchisq([1e300, 1e12 + 1e6], [1e300, 1e12], [0.5, 30]))


@pytest.mark.parametrize("name", CENTRAL + NONCENTRAL)
@pytest.mark.parametrize("letter", "dpq")
def test_names_missing_values_and_empty_input(r, name, letter):
    parameters = grid(r, name, 0)[1:, -1] if name != "binom" else (10, 0.5)
    found = function(letter, name)(pd.Series({"a": 1, "b": None}), *parameters)
    assert found.isna().to_dict() == {"a": False, "b": True}
    assert function(letter, name)([], *parameters).shape == (0,)


def test_recycling(r):
    r.assert_close("recycled", pt(range(1, 7), [2, 30]))
    r.assert_close("recycled matrix", pt([[1, 4], [2, 5], [3, 6]], [2, 30]))
    assert pt([], [1, 2]).shape == qt([], 3).shape == qbinom([], 3, 0.5).shape == (0,)


def test_labels_and_class_are_kept():
    class Special(pd.Series):
        @property
        def _constructor(self):
            return Special

    given = Special([1, None], index=["a", "a"], name="t", dtype="Int64")
    found = pt(given, 3)
    assert (type(found), found.name, list(found.index)) == (Special, "t", ["a", "a"])
    np.testing.assert_array_equal(found, [pt(1, 3), np.nan])
    assert given.iloc[0] == 1
    frame = pd.DataFrame({"x": [1, 2], "y": [0.5, -1]}, index=[7, 9])
    pd.testing.assert_frame_equal(pnorm(frame), frame.map(pnorm))


def test_impossible_arguments_warn_and_missing_ones_do_not(r):
    with pytest.warns(RegressWarning, match="NaNs produced") as caught:
        found = [pt(1, -1), qchisq(0.5, -1), dnorm(0, 0, -1), pbinom(1, 2.5, 0.5), pchisq(1, 2, -1)]
    assert len(caught) == len(found)
    r.assert_close("impossible", found)
    with pytest.warns(RegressWarning, match="NaNs produced: df must be positive"):
        assert np.isnan(pt(1, 0))
    with pytest.warns(RegressWarning, match="p must be from 0 to 1"):
        assert np.isnan(qt([0.5, 95], 3)).tolist() == [False, True]
    with pytest.warns(RegressWarning, match="non-integer x = 2.5"):
        assert dbinom(2.5, 10, 0.5) == 0
    assert np.isnan([pt(None, 3), pt(1, np.nan), qt(np.nan, 3), qbinom(np.nan, 3, 0.5)]).all()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: pt("2", 3), "q must be numeric, not '2'"),
        (lambda: pt(2, pd.Series([1, 2], dtype="category")), "df must.*not a factor"),
        (lambda: regress.dgamma(1, 2, rate=2, scale=3), "rate or scale, not both"),
        (lambda: regress.dnbinom(1, 2), "either prob"),
        (lambda: pt([[1], [1, 2]], 3), "rows differ"),
        (lambda: pt(2, 3, lower_tail="FALSE"), "lower_tail must be True or False"),
        (lambda: pt(np.ones((2, 1)), np.ones((1, 2))), "same shape"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(RegressError, match=message):
        call()


def test_a_huge_ncp_gives_a_certain_answer_or_says_that_it_has_none():
    assert pt(2, 3, [1e7, -1e7]).tolist() == [0, 1]
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        median = pchisq(1e12, 4, 1e12)
    assert median == pytest.approx(0.5, abs=1e-3) or (np.isnan(median) and caught)
