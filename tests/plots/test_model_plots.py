"""termplot, avPlots, confidenceEllipse, plot_fit and boxcox."""

import numpy as np
import pytest

from regress import (
    RegressError,
    RegressWarning,
    avPlots,
    boxcox,
    confidenceEllipse,
    data,
    lm,
    plot_fit,
    termplot,
    vcov,
)

CARS = data("mtcars").head(20)
MODEL = lm("mpg ~ log(hp) + poly(wt, 2) + factor(cyl)", CARS, weights="gear")
CLOSE = {"rtol": 1e-7, "atol": 1e-9}


def test_termplot(r, dots):
    panels = termplot(MODEL, partial_resid=True, se=True).axes
    for term, axes in enumerate(panels, 1):
        r.assert_close(f"partial {term}", dots(axes), **CLOSE)
    for term, axes in enumerate(panels[:2], 1):
        r.assert_close(f"curves {term}", [line.get_xydata() for line in axes.lines], **CLOSE)
    effect, error = r.numbers("levels").T
    np.testing.assert_allclose(panels[2].lines[1].get_ydata()[::3], effect + 2 * error)
    assert [axes.get_xlabel() for axes in panels] == ["hp", "wt", "factor(cyl)"]
    assert len({axes.get_ylim() for axes in panels}) == 1


def test_termplot_options(r, dots):
    r.assert_close("levels", termplot(MODEL, se=True, plot=False)["factor(cyl)"][["y", "se"]])
    axes = termplot(MODEL, terms=1, partial_resid=True, transform_x=True, smooth=True, rug=True)
    r.assert_close("transformed", dots(axes), **CLOSE)
    assert len(axes.lines) == 4
    with pytest.warns(RegressWarning, match="'wt:hp'"):
        assert len(termplot(lm("mpg ~ wt * hp", CARS)).axes) == 2


def test_a_callers_vector_is_drawn_as_it_was():
    y, x = CARS["mpg"].to_numpy(), CARS["wt"].to_numpy().copy()
    model = lm("y ~ poly(x, 2)", env={"x": x, "y": y})
    x *= 2
    np.testing.assert_array_equal(termplot(model).lines[0].get_xdata(), np.unique(CARS["wt"]))


@pytest.mark.parametrize("name", ["log(hp)", "factor(cyl)8"])
def test_added_variable(r, name, dots, straight):
    axes = avPlots(MODEL, name)
    r.assert_close(f"added {name}", dots(axes), **CLOSE)
    r.assert_close(f"slope {name}", straight(axes.lines[0])[1])
    assert {text.get_text() for text in axes.texts} == set(r.values[f"named {name}"])


def test_choosing_added_variables():
    figure = avPlots(MODEL, "~ . - poly(wt, 2) - factor(cyl)", intercept=True, id=False)
    assert [axes.get_xlabel() for axes in figure.axes] == [
        "(Intercept) | others",
        "log(hp) | others",
    ]
    assert not figure.axes[0].texts
    assert avPlots(lm("mpg ~ wt + I(2 * wt)", CARS)).get_xlabel() == "wt | others"


def test_ellipse(r):
    r.assert_close("ellipse", confidenceEllipse(MODEL, segments=8).lines[0].get_xydata())
    r.assert_close(
        "simple ellipse", confidenceEllipse(lm("mpg ~ wt", CARS), segments=8, draw=False)
    )
    options = {"levels": 0.9, "Scheffe": True, "segments": 8, "draw": False}
    r.assert_close("Scheffe", confidenceEllipse(MODEL, [5, 2], vcov(MODEL), **options))


def test_ellipse_whose_shadows_are_the_intervals(r):
    axes = confidenceEllipse(MODEL, levels=[0.5, 0.9], fill=True)
    assert confidenceEllipse(MODEL, dfn=1, segments=4000, add=True) is axes
    outline = axes.lines[2].get_xydata()
    r.assert_close("shadows", np.column_stack([outline.min(0), outline.max(0)]), rtol=1e-4)
    assert len(axes.patches) == 2


def test_bands(r):
    axes = plot_fit(lm("mpg ~ poly(wt, 2)", CARS), level=0.9)
    rows = [0, 79, 199]
    r.assert_close("prediction", np.column_stack([line.get_ydata()[rows] for line in axes.lines]))
    outline = axes.collections[1].get_paths()[0].vertices
    edges = [outline[outline[:, 0] == x, 1] for x in axes.lines[0].get_xdata()[rows]]
    np.testing.assert_allclose([[e.min(), e.max()] for e in edges], r.numbers("confidence")[:, 1:])


def test_a_curve_for_each_level(r):
    axes = plot_fit(lm("mpg ~ wt * factor(am)", CARS), "none")
    r.assert_close("manual", axes.lines[1].get_ydata()[[0, -1]])
    assert [text.get_text() for text in axes.get_legend().get_texts()] == ["0", "1"]


def test_bands_without_a_data_argument(r):
    r.assert_close("own rows", plot_fit(lm("CARS$mpg ~ CARS$wt")).lines[0].get_ydata()[[-1, 0]])


def test_weighted_prediction_band_warns():
    with pytest.warns(RegressWarning, match="weight 1"):
        plot_fit(lm("mpg ~ wt", CARS, weights="gear"))


def test_boxcox(r):
    profile = boxcox(lm("dist ~ speed", data("cars")))
    r.assert_close("profile", profile.axes.lines[0].get_xydata()[::11], **CLOSE)
    r.assert_close("profile", np.column_stack([profile["x"], profile["y"]])[::11], **CLOSE)
    r.assert_close("marks", [line.get_xydata()[1] for line in profile.axes.lines[2:]], **CLOSE)
    unplotted = boxcox("dist ~ speed", [0, 1, 2], False, data=data("cars"))
    r.assert_close("unplotted", unplotted["y"])
    assert unplotted.axes is None


@pytest.mark.parametrize("verb", [termplot, avPlots, confidenceEllipse, plot_fit, boxcox])
def test_several_responses_are_refused(verb):
    with pytest.raises(RegressError, match=f"{verb.__name__}.. needs one response"):
        verb(lm("cbind(mpg, hp) ~ wt", CARS))


@pytest.mark.parametrize(
    ("draw", "message"),
    [
        (lambda: termplot(lm("mpg ~ wt:hp", CARS)), "interaction"),
        (lambda: termplot(lm("mpg ~ 1", CARS)), "no term"),
        (lambda: termplot(lm("mpg ~ wt", CARS.head(2)), se=True), "degrees of freedom"),
        (lambda: avPlots(MODEL, "log(hq)"), "Did you mean"),
        (lambda: avPlots(MODEL, layout=3), "rows and columns"),
        (lambda: confidenceEllipse(lm("mpg ~ 1", CARS)), "two different"),
        (lambda: confidenceEllipse(lm("mpg ~ wt + I(-wt)", CARS), [2, 3]), "aliased"),
        (lambda: confidenceEllipse(lm("mpg ~ wt", CARS.head(2))), "degrees of freedom"),
        (lambda: confidenceEllipse(MODEL, levels=95), "between 0 and 1"),
        (lambda: plot_fit(MODEL), "one numeric predictor"),
        (lambda: plot_fit(lm("mpg ~ wt", CARS.head(2))), "degrees of freedom"),
        (lambda: boxcox(MODEL, data=CARS), "go with a formula"),
        (lambda: boxcox(MODEL, 1), "two or more"),
    ],
)
def test_refusals(draw, message):
    with pytest.raises(RegressError, match=message):
        draw()
