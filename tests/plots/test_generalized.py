import matplotlib.pyplot as plt
import numpy as np
import pytest

import regress as rg
from regress import data, glm, plot
from regress.results.display import console_text

MODELS = {
    "poisson": glm("Species ~ log(Area) + Elevation", "poisson", data("gala")),
    "binomial": glm("cbind(damage, 6 - damage) ~ temp", "binomial", data("orings")),
    "gamma": glm(
        "Ozone ~ Wind + Temp + offset(log(Month))", rg.Gamma("log"), data("airquality").head(45)
    ),
}
each_model = pytest.mark.parametrize("name", MODELS)


@each_model
def test_panels(r, dots, straight, name):
    panels = plot(MODELS[name], range(1, 7)).axes
    for number, axes in enumerate(panels, 1):
        drawn = axes.lines[0].get_xydata()[1::3] if number == 4 else dots(axes)
        r.assert_close(f"{name} {number}", drawn, 1e-6)
        assert [text.get_text() for text in axes.texts[:3]] == r.values[f"{name} {number} labels"]
    r.assert_close(f"{name} smooth", panels[0].lines[0].get_xydata(), 1e-6)
    r.assert_close(f"{name} line", straight(panels[1].lines[0]), 1e-6)
    assert (panels[0].get_xlabel(), panels[1].get_ylabel()) == (
        "Predicted values",
        "|Std. Deviance resid.|",
    )


@each_model
def test_terms(r, dots, name):
    model = MODELS[name]
    r.assert_close(f"{name} terms", dots(rg.termplot(model, terms=1, partial_resid=True)), 1e-6)
    r.assert_close(
        f"{name} errors", next(iter(rg.termplot(model, se=True, plot=False).values()))["se"], 1e-6
    )
    r.assert_close(f"{name} partial", dots(rg.crPlot(model, model.terms.labels[0])), 1e-6)
    r.assert_close(f"{name} ellipse", rg.ellipse(model, npoints=4), 1e-6)


@each_model
def test_influence(r, dots, name):
    model = MODELS[name]
    r.assert_close(f"{name} halfnorm", np.sort(dots(rg.halfnorm(model.rstudent())), axis=0), 1e-6)
    r.assert_prints(f"{name} influence", console_text(rg.influencePlot(model)))
    r.assert_close(f"{name} index", [dots(axes) for axes in rg.infIndexPlot(model).axes], 1e-6)
    rg.residualPlot(model)
    r.assert_close(f"{name} residuals", dots(plt.gca()), 1e-6)


def test_curvature(r):
    for name in ("poisson", "binomial"):
        r.assert_prints(f"{name} tests", rg.residualPlots(MODELS[name], plot=False))
    r.assert_close("gamma test", rg.residualPlots(MODELS["gamma"], plot=False).iloc[0, 1], 1e-6)


def test_added_variables(r, dots, straight):
    axes = rg.avPlot(MODELS["poisson"], "log(Area)")
    r.assert_close("poisson added", dots(axes), 1e-6)
    np.testing.assert_allclose(straight(axes.lines[0]), r.values["poisson added line"][1], 1e-6)
    # car counts the six trials twice.
    r.assert_close("binomial added", dots(rg.avPlots(MODELS["binomial"])) * [1, 6**0.5], 1e-6)
