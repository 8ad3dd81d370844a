import matplotlib.pyplot as plt
import numpy as np
import pytest

import regress as rg
from regress import RegressError, data, lm, qqPlot, residualPlots
from regress.results.display import console_text

SAVINGS, AIR = data("savings"), data("airquality")
M = lm("sr ~ .", SAVINGS)
MODELS = {
    "m": M,
    "gaps": lm("Ozone ~ Wind + Temp", AIR),
    "weighted": lm("sr ~ pop15 + ddpi", SAVINGS, weights="dpi"),
    "mixed": lm(
        "prestige ~ log(income) + poly(education, 2) + type + I(women^2)", data("Prestige")
    ),
}


@pytest.mark.parametrize("name", MODELS)
def test_what_is_printed(r, name):
    rg.set_seed(1)
    r.assert_prints(f"qqPlot {name}", console_text(qqPlot(MODELS[name])))
    r.assert_close(f"next draw {name}", rg.runif(1))
    r.assert_prints(f"influencePlot {name}", console_text(rg.influencePlot(MODELS[name])))
    tests = residualPlots(MODELS[name], plot=False)
    if name == "weighted":
        r.assert_close("weighted test", tests.iloc[0])
    else:
        r.assert_prints(f"residualPlots {name}", tests)


def band(axes):
    return np.sort(np.concatenate([line.get_ydata() for line in axes.lines[-2:]]))


def test_envelopes(r, straight):
    rg.set_seed(1)
    qqPlot(M)
    axes = plt.gca()
    r.assert_close("t points", np.sort(axes.collections[0].get_offsets(), axis=0))
    r.assert_close("robust line", straight(axes.lines[0]), atol=1e-3)
    np.testing.assert_allclose(band(axes), np.sort(r.numbers("simulated band")[:, 1]))
    qqPlot(AIR["Ozone"], "chisq", df=3)
    r.assert_close("chisq points", np.sort(plt.gca().collections[0].get_offsets(), axis=0))
    np.testing.assert_allclose(band(plt.gca()), np.sort(r.numbers("chisq band")[:, 1]))


def test_the_rows_named_in_a_sample(r):
    r.assert_prints("column", console_text(qqPlot(AIR["Ozone"])))
    r.assert_prints("named", qqPlot(M.residuals(), id={"n": 3}))
    r.assert_prints("numbered", qqPlot(MODELS["gaps"].residuals()))
    r.assert_prints("formula", qqPlot("~ sr", data=SAVINGS))
    assert qqPlot("len ~ supp", data("ToothGrowth")) is None
    assert [axes.get_title() for axes in plt.gcf().axes] == ["supp = OJ", "supp = VC"]


def test_curvature(r, dots):
    crossed = lm("sr ~ pop15 * ddpi", SAVINGS)
    r.assert_prints("crossed", residualPlots(crossed, "~ . - ddpi", fitted=False))
    r.assert_prints("one", rg.residualPlot(M, "dpi"))
    rg.residualPlot(MODELS["weighted"], "ddpi", type="rstudent")
    r.assert_close("residual points", dots(plt.gca()))
    rg.options(digits=4)
    r.assert_prints("digits", residualPlots(MODELS["mixed"]))


def test_a_square_that_is_in_the_model_has_no_test():
    tests = residualPlots(lm("gamble ~ sex + income + I(income^2)", data("teengamb")), plot=False)
    assert tests["Test stat"].isna().tolist() == [True, True, False, False]


def test_rows_of_weight_zero_and_gaps_are_left_out(dots):
    model = lm("Ozone ~ Wind", AIR, na_action="na.exclude", weights=np.arange(153))
    rg.residualPlot(model)
    assert len(dots(plt.gca())) == 115
    assert len(dots(rg.infIndexPlot(model, "Cook"))) == 115


def test_partial_residuals(r, dots):
    panels = rg.crPlots(MODELS["mixed"], "~ . - I(women^2)").axes
    r.assert_close("crPlots", [dots(axes) for axes in panels[:2]])
    assert len(panels[2].patches) == 3
    r.assert_close("prplot", dots(rg.prplot(M, 3)))
    r.assert_close("leverage", dots(rg.leveragePlots(MODELS["mixed"], "type")), atol=1e-9)
    # car smooths with loess, and the height of the whole means nothing.
    heights = dots(rg.ceresPlots(lm("sr ~ pop15 + ddpi", SAVINGS), "ddpi"))[:, 1]
    r.assert_close("ceres", heights - heights.mean(), atol=0.7)


def test_index_plots(r, dots):
    r.assert_close("index", [dots(axes) for axes in rg.infIndexPlot(MODELS["gaps"]).axes])
    r.assert_close("dfbetas", dots(rg.dfbetasPlots(M, "~ ddpi")))


def test_a_model_that_fits_exactly_has_one_marginal_curve():
    d = {"x": np.arange(20.0), "y": 3 * np.arange(20.0)}
    of_data, of_model = rg.mmps(lm("y ~ x", d), fitted=False).lines
    np.testing.assert_allclose(of_data.get_xydata(), of_model.get_xydata(), atol=1e-9)


def test_others(r):
    best = rg.regsubsets("sr ~ .", SAVINGS)
    r.assert_prints("subsets", console_text(rg.subsets(best, statistic="cp", legend=False)))
    assert [text.get_text() for text in plt.gca().texts][:2] == ["p1", "p1-dd"]
    r.assert_prints("ellipse", rg.ellipse(M, [2, 3], npoints=5))
    r.assert_prints("correlation", rg.ellipse(0.5, scale=[1, 2], centre=[3, 4], npoints=4))
    r.assert_close("logtrans", rg.logtrans(M, alpha=range(10)).tidy())
    r.assert_close("acf", rg.plot(rg.acf(data("Nile"), plot=False)).lines[0].get_xydata()[1::3])


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: qqPlot([]), "empty"),
        (lambda: qqPlot([1, 2], "t"), "needs its df"),
        (lambda: qqPlot(M, id=3), "id must be"),
        (lambda: residualPlots(M, "pop"), "Did you mean"),
        (lambda: rg.crPlots(lm("sr ~ pop15 * dpi", SAVINGS)), "interactions"),
        (lambda: rg.influencePlot(lm("sr ~ dpi", SAVINGS.head(3))), "degrees of freedom"),
        (lambda: rg.infIndexPlot(M, "dffits"), "vars"),
        (lambda: rg.prplot(M, 5), "from 1 to 4"),
        (lambda: rg.ellipse(2), "correlation"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(RegressError, match=message):
        call()
    assert not plt.get_fignums()
