"""On a Dask fit a verb gives what it gives in memory, or says by name that it needs the rows."""

import dask.dataframe as dd
import numpy as np
import pytest

import regress as rg

SAVINGS = rg.data("savings").reset_index(drop=True)
FORMULA = "sr ~ pop15 + log(dpi) + ddpi"

FROM_THE_TRIANGLE = {
    "vif": lambda m: m.vif(),
    "coeftest": lambda m: m.coeftest(),
    "coefci": lambda m: m.coefci(),
    "linearHypothesis": lambda m: m.linearHypothesis("pop15 = ddpi"),
    "drop1": lambda m: m.drop1(test="F"),
    "extractAIC": lambda m: m.extractAIC(),
    "tidy": lambda m: m.tidy(conf_int=True).iloc[:, 1:],
    "glance": lambda m: m.glance(),
    "augment": lambda m: m.augment(newdata=SAVINGS.head(), interval="confidence"),
    "confidenceEllipse": lambda m: m.confidenceEllipse(draw=False),
}
FROM_THE_ROWS = """
    hatvalues rstandard rstudent cooks_distance dffits dfbeta dfbetas covratio lm_influence
    influence_measures bptest dwtest resettest ncvTest outlierTest vcovHC boxcox step add1 augment
    plot avPlots termplot plot_fit
"""


@pytest.fixture(scope="module")
def lazy():
    return dd.from_pandas(SAVINGS, 3)


@pytest.fixture(scope="module")
def model(lazy):
    return rg.lm(FORMULA, lazy, weights="pop75")


@pytest.mark.parametrize("verb", FROM_THE_TRIANGLE)
def test_same_numbers(verb, model):
    ask = FROM_THE_TRIANGLE[verb]
    np.testing.assert_allclose(ask(model), ask(rg.lm(FORMULA, SAVINGS, weights="pop75")))


def test_subsets(lazy):
    found, expected = (rg.regsubsets("sr ~ .", each).tidy() for each in (lazy, SAVINGS))
    np.testing.assert_allclose(found.astype(float), expected.astype(float))


def test_abline(lazy):
    axes = rg.abline(rg.lm("sr ~ pop15", lazy), ax=rg.plot("sr ~ pop15", SAVINGS))
    line = np.polyfit(*axes.lines[0].get_data(), 1)[::-1]
    np.testing.assert_allclose(line, rg.lm("sr ~ pop15", SAVINGS).coef())


@pytest.mark.parametrize("verb", FROM_THE_ROWS.split())
def test_refused_by_name(verb, model):
    with pytest.raises(rg.RegressError, match=rf"^{verb}\(\) needs the rows in memory.*compute"):
        getattr(model, verb)(*["~ . + dpi"] * (verb == "add1"))


@pytest.mark.parametrize("verb", [rg.plot, rg.pairs, rg.vif, rg.kable])
def test_a_lazy_frame_is_refused(verb, lazy):
    with pytest.raises(rg.RegressError, match=r"call \.compute\(\)"):
        verb(lazy)
