import numpy as np
import pytest

import regress
from regress import RegressError, RegressWarning, data, hatvalues, lm, lm_influence, rstudent

MODELS = {
    "plain": ("mpg ~ wt + hp", {}),
    "weighted": ("mpg ~ wt + I(2 * wt) + hp", {"weights": "w"}),
    "excluded": ("mpg ~ wt + hp", {"weights": "gear", "na_action": "na.exclude"}),
    "lone": ("mpg ~ 0 + wt + I(qsec > 22) + offset(drat)", {}),
}
SCALED = ["rstandard", "rstudent", "cooks_distance", "dffits", "dfbetas", "covratio"]


@pytest.fixture(scope="module")
def d():
    d = data("mtcars").head(14)
    return d.assign(hp=d.hp.mask(np.arange(14) == 2), w=d.gear.mask(np.arange(14) == 4, 0))


@pytest.mark.parametrize("name", MODELS)
def test_measures_are_rs(r, d, name):
    formula, arguments = MODELS[name]
    m = lm(formula, d, **arguments)
    for verb in ["hatvalues", "dfbeta", *SCALED]:
        r.assert_close(f"{name} {verb.replace('_', '.')}", getattr(regress, verb)(m), atol=1e-13)
    r.assert_close(f"{name} predictive", regress.rstandard(m, type="pred"))
    r.assert_prints(name, lm_influence(m, do_coef=name != "lone"))


def test_a_row_of_leverage_one_prints_nan(r, d):
    r.assert_prints("lone rstudent", rstudent(lm(MODELS["lone"][0], d)))


def test_zero_weights_and_gaps_together_keep_each_value_with_its_row(d):
    both = rstudent(lm("mpg ~ wt + hp", d, weights="w", na_action="na.exclude"))
    clean = rstudent(lm("mpg ~ wt + hp", d[d.w > 0].dropna(), weights="w"))
    assert list(both.index) == list(d.index[d.w > 0])
    np.testing.assert_allclose(both, clean.reindex(both.index))


def test_leverage_is_exactly_one_despite_collinearity():
    m = lm("Employed ~ . + I(Year == 1950)", data("longley"))
    assert list(hatvalues(m).index[hatvalues(m) == 1]) == [data("longley").index[3]]


def test_a_far_row_keeps_its_distance_from_leverage_one():
    far = lm("y ~ x", {"x": [-1, 0, 1, 1e6], "y": [1, 3, 2, 5]})
    assert 1 - hatvalues(far)[4] == pytest.approx(2e-12, rel=1e-3, abs=0)


@pytest.mark.parametrize("verb", SCALED)
def test_too_few_degrees_of_freedom_are_explained(d, verb):
    with pytest.warns(RegressWarning, match=f"{verb}.*degrees of freedom"):
        assert np.isnan(np.asarray(getattr(regress, verb)(lm("mpg ~ wt", d.tail(2))))).all()


def test_several_responses_have_leverages_only(d):
    m = lm("cbind(mpg, hp) ~ wt", d)
    assert hatvalues(m).sum() == pytest.approx(2)
    with pytest.raises(RegressError, match="one response"):
        rstudent(m)
