import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from matplotlib.colors import to_hex

from regress import RegressError, RegressWarning, data, lm, pairs, plot, residuals

AIR = data("airquality").head(30)
IRIS = data("iris")


def test_formula_with_subset(r, dots):
    axes = plot("log(Ozone) ~ Wind", AIR, subset="Day > 3", main="Air", xlim=(0, 30))
    r.assert_close("formula", dots(axes))
    assert (axes.get_title(), axes.get_xlabel(), axes.get_ylabel()) == ("Air", "Wind", "log(Ozone)")
    assert axes.get_xlim() == pytest.approx((-1.2, 31.2))


def test_each_panel_drops_only_its_own_gaps(r, dots):
    r.assert_close("second panel", dots(plot("Temp ~ Ozone + Wind", data=AIR).axes[1]))


def test_vectors_are_labelled_as_written(r, dots):
    axes = plot(AIR["Wind"], AIR["Temp"])
    r.assert_close("second panel", dots(axes))
    assert (axes.get_xlabel(), axes.get_ylabel()) == ("AIR$Wind", "AIR$Temp")
    r.assert_close("second panel", dots(plot(AIR[["Wind", "Temp"]])))
    r.assert_close("index", dots(plot(AIR["Ozone"])))
    assert plot(residuals(lm("Temp ~ Wind", AIR))).get_xlabel() == "Index"


def test_boxes_have_r_hinges(r, dots):
    axes = plot("count ~ spray", data("InsectSprays"))
    for position, expected in enumerate(r.numbers("boxes"), 1):
        lines = [
            line for line in axes.lines if np.mean(line.get_xdata()) == pytest.approx(position)
        ]
        assert {y for line in lines for y in line.get_ydata()} == set(expected)
    r.assert_close("outliers", dots(axes))
    assert [label.get_text() for label in axes.get_xticklabels()] == list("ABCDEF")


def test_box_widths_follow_the_root_of_the_count_and_labels_turn():
    axes = plot([*"aaaab"], [1, 2, 3, 4, 5], varwidth=True, las=2)
    wide, narrow = (np.ptp(box.get_path().vertices[:, 0]) for box in axes.patches)
    assert wide == pytest.approx(2 * narrow)
    assert axes.get_xticklabels()[0].get_rotation() == 90


def test_a_factor_alone_gives_bars(r, areas):
    r.assert_close("bars", areas(plot(data("chickwts")["feed"]))[:, 3])


def test_scatterplot_matrix(r):
    (axes,) = pairs("~ Ozone + Solar.R + Wind", AIR).axes
    # R draws column by column.
    squares = [(column, 2 - row) for column in range(3) for row in range(3) if row != column]
    by_column = [axes.collections[number] for number in (2, 4, 0, 5, 1, 3)]
    for scatter, square, expected in zip(by_column, squares, r.values["pairs"], strict=True):
        np.testing.assert_allclose(scatter.get_offsets(), expected)
        to_square = scatter.get_offset_transform() - axes.transData
        assert (np.floor(to_square.transform(expected)) == square).all()
    assert [name.get_text() for name in axes.texts] == ["Ozone", "Solar.R", "Wind"]
    assert len(plot(IRIS.iloc[:, 2:]).axes[0].patches) == 9
    assert pairs(np.eye(2), labels=["a", "b"]).axes[0].texts[1].get_text() == "b"


def test_the_scales_of_a_matrix_agree_with_its_points():
    (axes,) = pairs({"a": [0, 10, 20], "b": [-1, 0, 3]}).axes
    for scatter, is_minor in zip(axes.collections, (True, False), strict=True):
        sides = axes.get_xticklabels(minor=is_minor), axes.get_yticklabels(minor=is_minor)
        values = [float(labels[-1].get_text()) for labels in sides]
        place = [labels[-1].get_position()[i] for i, labels in enumerate(sides)]
        to_square = scatter.get_offset_transform() - axes.transData
        np.testing.assert_allclose(to_square.transform(values), place)


def test_groups_by_colour_and_symbol():
    axes = plot("Petal.Width ~ Petal.Length", IRIS, col="Species", pch=IRIS["Species"])
    assert [len(each.get_offsets()) for each in axes.collections] == [50, 50, 50]
    shades = [to_hex(each.get_edgecolors()[0]) for each in axes.collections]
    assert shades == ["#000000", "#df536b", "#61d04f"]


@pytest.mark.parametrize(
    ("col", "shade"), [("gray50", "#808080"), ("red3", "#cd0000"), (10, "#df536b")]
)
def test_r_colours(col, shade):
    assert to_hex(plot([1, 2], type="l", col=col).lines[0].get_color()) == shade


def test_logarithmic_axes(dots):
    with pytest.warns(RegressWarning, match="1 y value <= 0 omitted"):
        axes = plot([1, 2, 3], [0, 10, 100], log="y")
    assert axes.get_yscale() == "log"
    assert dots(axes).tolist() == [[2, 10], [3, 100]]
    assert len(dots(plot("log(y) ~ x", {"x": [1, 2, 3], "y": [0, 1, 2]}))) == 2


def test_dates_are_days_since_1970(dots):
    axes = plot(pd.date_range("1970-01-01", periods=100), range(100))
    assert dots(axes)[-1, 0] == 99
    assert "1970-02-01" in [label.get_text() for label in axes.get_xticklabels()]


def test_results_draw_themselves():
    class Result(pd.DataFrame):
        def plot(self, *arguments, **options):
            return "plot", arguments, options

        def pairs(self, *arguments, **options):
            return "pairs", arguments, options

    assert plot(Result(), 2, ax=None) == ("plot", (2,), {"ax": None})
    assert pairs(Result(), adjust="none") == ("pairs", (), {"adjust": "none"})


@pytest.mark.parametrize(
    ("draw", "message"),
    [
        (lambda: plot([1, 2], [1, 2, 3]), "lengths differ"),
        (lambda: plot(AIR["Wind"], AIR["Temp"][::-1]), "another order"),
        (lambda: plot("Temp ~ Wnd", AIR), "Did you mean 'Wind'"),
        (lambda: plot("Temp ~ poly(Wind, 2)", AIR), "several columns"),
        (lambda: plot([np.nan]), "no finite values"),
        (lambda: plot(object()), "cannot be plotted"),
        (lambda: plot([1], pch=29), "pch"),
        (lambda: plot([1], type="z"), "type"),
        (lambda: plot([1], varwidth=True), "no argument 'varwidth'"),
        (lambda: plot(lm("Temp ~ Wind", AIR), whch=1), "Did you mean 'which'"),
        (lambda: plot([1], xlim=3), "xlim"),
        (lambda: pairs(np.eye(21)), "from 2 to 20"),
        (lambda: pairs(lm("Temp ~ Wind", AIR)), "does not take a model"),
    ],
)
def test_refusals_leave_no_figure(draw, message):
    with pytest.raises(RegressError, match=message):
        draw()
    assert not plt.get_fignums()
