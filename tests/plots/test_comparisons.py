import numpy as np
import pytest
from matplotlib import pyplot
from matplotlib.colors import to_hex

from regress import RegressError, TukeyHSD, aov, data, factor
from regress.plots.interactions import interaction_plot

genotype, mtcars, pvc = map(data, ["genotype", "mtcars", "pvc"])
INTERVALS = TukeyHSD(aov("Wt ~ Litter + Mother", genotype), conf_level=0.9)
COLUMNS = pvc["resin"], pvc["operator"], pvc["psize"]


def texts(artists):
    return [each.get_text() for each in artists]


def test_intervals_are_r_s_from_the_top_down(r):
    _, axes = INTERVALS.plot().axes
    segments, expected = np.array(axes.collections[0].get_segments()), r.numbers("intervals")
    np.testing.assert_allclose(segments[:, :, 0], expected[:, [0, 2]], rtol=1e-7)
    np.testing.assert_allclose(axes.lines[0].get_xdata(), expected.ravel(), rtol=1e-7)
    assert segments[:, 0, 1].tolist() == axes.get_yticks().tolist() == [6, 5, 4, 3, 2, 1]
    assert texts(axes.get_yticklabels()) == r.values["pairs"]
    assert axes.get_title() == "90% family-wise confidence level"
    assert axes.get_xlabel() == "Differences in mean levels of Mother"


def test_intervals_take_axes_and_graphical_parameters():
    _, panels = pyplot.subplots(2)
    INTERVALS.plot(ax=panels, col="red", las=0, xlim=(-20, 20))
    assert to_hex(panels[1].collections[0].get_color()[0]) == "#ff0000"
    assert panels[1].get_yticklabels()[0].get_rotation() == 90
    assert panels[1].get_xlim() == pytest.approx((-21.6, 21.6))


def test_empty_cells_keep_their_rows():
    axes = TukeyHSD(aov("mpg ~ factor(cyl) * factor(gear)", mtcars), 3).plot()
    axes.figure.canvas.draw()
    assert len(axes.get_yticks()) == 36
    assert np.isnan(axes.lines[0].get_xdata()).sum() == 8 * 3


@pytest.mark.parametrize(
    ("name", "columns", "options"),
    [
        ("balanced", COLUMNS, {}),
        (
            "unbalanced",
            (genotype["Mother"], genotype["Litter"], genotype["Wt"]),
            {"fun": np.median, "fixed": True},
        ),
        (
            "gaps",
            (
                factor(mtcars["carb"], ordered=True),
                mtcars["gear"],
                mtcars["mpg"].mask(np.arange(32) == 2),
            ),
            {},
        ),
    ],
)
def test_interaction_plot_draws_r_s_numbers(r, name, columns, options):
    axes = interaction_plot(*columns, **options)
    r.assert_close(f"{name} x", axes.lines[0].get_xdata())
    r.assert_close(f"{name} y", [line.get_ydata() for line in axes.lines])
    assert texts(axes.get_legend().get_texts()) == r.values[f"{name} legend"]


def test_labels_come_from_columns_or_variables():
    dose, size = pvc["resin"].tolist(), pvc["psize"].to_numpy()
    axes = interaction_plot(dose, pvc["operator"], size, fun=np.median)
    assert (axes.get_xlabel(), axes.get_ylabel()) == ("dose", "median of size")
    assert axes.get_legend().get_title().get_text() == "operator"


def test_points_and_colours(r):
    axes = interaction_plot(*COLUMNS, type="b", col=["red", "blue"], pch=[1, 19], legend=False)
    r.assert_close("balanced y", [points.get_offsets()[:, 1] for points in axes.collections])
    assert [to_hex(line.get_color()) for line in axes.lines] == ["#ff0000", "#0000ff", "#ff0000"]
    assert axes.get_legend() is None


def test_levels_stay_plain_text():
    axes = interaction_plot([r"$\no$", "b"] * 2, ["_u", "_u", r"$\v$", r"$\v$"], [4, 3, 2, 1])
    axes.figure.canvas.draw()
    assert texts(axes.get_legend().get_texts()) == ["_u", r"$\v$"]


@pytest.mark.parametrize(
    ("columns", "options", "message"),
    [
        (("resin", "operator", "psize"), {}, "takes a column"),
        ((*COLUMNS[:2], [1.0, 2.0]), {}, "one length"),
        (COLUMNS[::-1], {}, "response must be numeric"),
        ((*COLUMNS[:2], pvc["psize"].sort_values()), {}, "another order"),
        ((*COLUMNS[:2], pvc["psize"] * np.nan), {}, "missing response"),
        (COLUMNS, {"fun": "mean"}, "must be a function"),
        (COLUMNS, {"fun": np.sort}, "one number"),
        ((range(101), range(101), range(101)), {}, "limit is 100"),
    ],
)
def test_refusals_name_the_cause(columns, options, message):
    with pytest.raises(RegressError, match=message):
        interaction_plot(*columns, **options)
