import numpy as np
import pandas as pd
import pytest
from matplotlib import pyplot
from matplotlib.figure import Figure
from matplotlib.patches import StepPatch

from regress import (
    RegressError,
    RegressWarning,
    data,
    dt,
    get_ci,
    set_seed,
    shade_confidence_interval,
    shade_p_value,
    specify,
    visualize,
)

NULL = pd.DataFrame({"stat": np.arange(101.0)})
DIST = specify(data("cars"), response="dist")


def upright_lines(axes):
    return [line.get_xdata()[0] for line in axes.lines if len(line.get_xdata()) == 2]


def test_the_histogram_counts_every_replicate():
    [axes] = visualize(NULL, bins=7).axes
    heights = [bar.get_height() for bar in axes.patches]
    assert (len(heights), sum(heights)) == (7, 101)


@pytest.mark.parametrize(
    ("direction", "tails"),
    [("less", [0, 90]), ("right", [90, 100]), ("both", [0, 10, 90, 100]), (None, [])],
)
def test_tails_are_shaded_from_the_observed_value(direction, tails):
    figure = visualize(NULL) + shade_p_value(90, direction=direction)
    assert type(figure) is Figure
    [axes] = figure.axes
    edges = [each.get_data().edges for each in axes.patches if isinstance(each, StepPatch)]
    assert [end for each in edges for end in each[[0, -1]]] == pytest.approx(tails, abs=0.2)
    assert upright_lines(axes) == [90]


def test_fits_get_a_panel_for_each_term():
    set_seed(1)
    fits = specify(data("mtcars"), "mpg ~ wt + hp").generate(30).fit()
    intervals = get_ci(fits)
    figure = visualize(fits) + shade_confidence_interval(intervals)
    assert [axes.get_xlabel() for axes in figure.axes] == ["intercept", "wt", "hp"]
    for axes in figure.axes:
        assert upright_lines(axes) == intervals.set_index("term").loc[axes.get_xlabel()].tolist()


def test_both_draws_the_density_over_bars_of_area_one():
    null = DIST.hypothesize("point", mu=40).generate(50).calculate("t")
    [axes] = visualize(null, method="both").axes
    x, y = axes.lines[0].get_data()
    np.testing.assert_allclose(y, dt(x, 49))
    assert sum(bar.get_height() * bar.get_width() for bar in axes.patches) == pytest.approx(1)


def test_an_interval_moves_the_curve_to_the_scale_of_the_data():
    theory = DIST.assume("t")
    interval = theory.get_ci(0.998, point_estimate=DIST.calculate("mean"))
    [axes] = (theory.visualize() + shade_confidence_interval(interval)).axes
    np.testing.assert_allclose(axes.lines[0].get_xdata()[[0, -1]], interval.iloc[0])


def test_odd_terms_and_values_are_drawn_on_the_callers_axes():
    fits = pd.DataFrame({"term": ["a$\\b$", "gone"] * 2, "estimate": [1e17, np.nan] * 2})
    figure, axes = pyplot.subplots(2)
    with pytest.warns(RegressWarning, match="2 of 2 for gone"):
        assert visualize(fits, ax=axes) is figure
    (figure + shade_p_value(fits.head(2), "both")).canvas.draw()
    assert axes[0].get_xlabel() == "a$\\b$"


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: visualize(NULL, bins=0), "bins"),
        (lambda: visualize(NULL, method="both"), "theoretical curve"),
        (lambda: DIST.generate().visualize(), "Add calculate"),
        (lambda: shade_p_value(1, "up"), "direction"),
        (lambda: shade_p_value(1, "less", color="rde"), "colour"),
        (lambda: shade_confidence_interval([1, 2, 3]), "two numbers"),
        (lambda: Figure() + shade_p_value(1, "less"), "visualize"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(RegressError, match=message):
        call()


def test_binwidth_centres_a_bar_on_zero():
    stats = pd.DataFrame({"replicate": range(5), "stat": [-0.3, 0.1, 0.25, 0.3, 1]})
    bars = visualize(stats, binwidth=0.5).axes[0].patches
    assert [bar.get_x() for bar in bars] == [-0.75, -0.25, 0.25, 0.75]
    assert [bar.get_height() for bar in bars] == [1, 2, 1, 1]
