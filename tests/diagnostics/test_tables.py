import numpy as np
import pytest

from regress import RegressError, RegressWarning, data, influence_measures, lm, summary, vcovHC, vif
from regress.diagnostics.abbreviate import abbreviate
from regress.results.display import console_text

d = data("mtcars")


def test_influence_measures_and_its_summary(r):
    few = d.head(12).assign(hp=d.hp.mask(np.arange(32) == 2))
    m = lm("mpg ~ poly(wt, 2) + I(hp^2) + I(hp / 2)", few, weights="gear", na_action="na.exclude")
    measures = influence_measures(m)
    r.assert_prints("measures", measures)
    r.assert_prints("marked", summary(measures))
    assert list(measures.infmat.index[measures.tidy()["inf"]]) == list(
        summary(measures).infmat.index
    )


def test_a_summary_with_no_marked_row(r):
    even = {"x": range(1, 21), "y": [0, 1] * 10}
    r.assert_prints("none", summary(influence_measures(lm("y ~ x", even))))


def test_names_are_abbreviated_as_in_r(r):
    assert abbreviate(r.values["names"]) == r.values["abbreviated"]


def test_vif_of_a_model(r):
    r.assert_prints("vif", vif(lm("mpg ~ wt + hp + disp", d, weights="gear")))
    r.assert_prints("gvif", vif(lm("mpg ~ poly(wt, 2) + factor(cyl) * hp", d)))
    by_predictor = vif(lm("mpg ~ wt * hp + hp * qsec + drat", d), type="predictor")
    r.assert_prints("predictor", console_text(by_predictor))
    with pytest.warns(RegressWarning, match="no intercept"):
        r.assert_prints("origin", vif(lm("mpg ~ 0 + wt + hp + disp", d)))


def test_vif_of_columns(r):
    r.assert_prints("columns", vif(d.iloc[:, 2:6]))
    r.assert_prints("matrix", console_text(vif(d.iloc[:, 2:6].to_numpy())))


def test_robust_covariances(r):
    m = lm("mpg ~ wt + I(2 * wt) + hp", d, weights="gear")
    for kind in ["HC", "HC0", "HC1", "HC2", "HC3", "HC4", "HC4m", "HC5", "const"]:
        r.assert_close(kind, vcovHC(m, kind))
    r.assert_prints("meat", vcovHC(m, sandwich=False))
    r.assert_close("omega", vcovHC(m, omega=lambda e, h, df: e**2 * h / df))
    r.assert_close("manual", vcovHC(lm("mpg ~ wt", d, weights="am"), "HC4"))


def test_a_row_of_leverage_one_leaves_hc3_undefined():
    with pytest.warns(RegressWarning, match="Maserati Bora"):
        assert vcovHC(lm("mpg ~ wt + I(carb == 8)", d)).isna().all(axis=None)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: vif(lm("mpg ~ wt", d)), "two or more terms"),
        (lambda: vif(lm("mpg ~ wt + I(2 * wt)", d)), r"I\(2 \* wt\)"),
        (lambda: vif(d.assign(one=1)), "'one'"),
        (lambda: vif(data("iris")), "Species"),
        (lambda: vcovHC(lm("mpg ~ wt", d), "HC9"), "HC4m"),
        (lambda: vcovHC(lm("mpg ~ wt", d), omega=[1, 2]), "32 rows"),
    ],
)
def test_refusals_name_the_cause(call, cause):
    with pytest.raises(RegressError, match=cause):
        call()
