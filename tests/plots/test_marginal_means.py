import numpy as np
import pytest
from matplotlib.figure import Figure

from regress import RegressError, data, emmeans, lm

plants = emmeans(lm("weight ~ group", data("PlantGrowth")), "pairwise ~ group")


def ends(axes):
    return np.array([bar for bar in axes.collections[0].get_segments() if len(bar)])


def test_a_panel_for_each_group(r):
    means = emmeans(lm("log(mpg) ~ factor(cyl) * factor(gear)", data("mtcars")), "~ gear | cyl")
    figure = Figure()
    panels = figure.subplots(3)
    assert means.plot(type="response", level=0.9, ax=panels) is figure
    expected = r.numbers("means")
    points = np.ma.vstack([axes.collections[1].get_offsets() for axes in panels]).filled(np.nan)
    np.testing.assert_allclose(points[:, 0], expected[:, 0])
    bars = np.vstack([ends(axes)[:, :, 0] for axes in panels])
    np.testing.assert_allclose(bars, expected[~np.isnan(expected[:, 0]), 1:])
    assert [axes.get_title() for axes in panels] == ["cyl: 4", "cyl: 6", "cyl: 8"]
    assert (panels[2].get_xlabel(), panels[2].get_ylabel()) == ("response", "gear")
    assert len({axes.get_xlim() for axes in panels}) == 1


def test_upright_intervals_of_a_summary(r):
    axes = plants["contrasts"].confint().plot(horizontal=False, main="$1", ax=Figure().subplots())
    r.assert_close("pairs", ends(axes)[:, :, 1], rtol=1e-6)
    assert axes.get_xticklabels()[0].get_text() == "ctrl - trt1"
    assert (axes.get_title(), axes.get_ylabel()) == ("$1", "estimate")


def test_an_open_interval_runs_to_the_edge():
    axes = plants.plot(side=">", ax=Figure().subplots())
    assert set(ends(axes)[:, 1, 0]) == {axes.get_xlim()[1]}


def test_refusals():
    with pytest.raises(RegressError, match="no intervals"):
        plants["contrasts"].test().plot()
    with pytest.raises(RegressError, match="takes no level="):
        plants["contrasts"].confint().plot(level=0.9)
    with pytest.raises(RegressError, match="no argument 'colors'"):
        plants.plot(colors=1)
    with pytest.raises(RegressError, match="the limit is 36"):
        emmeans(lm("dist ~ speed", data("cars")), "~ 1 | speed", at={"speed": range(40)}).plot()


@pytest.mark.parametrize(
    ("name", "model", "options", "tolerance"),
    [
        ("arrows", ("weight ~ group", data("PlantGrowth")), {}, 1e-6),
        (
            "unequal arrows",
            ("log(coag) ~ diet", data("coagulation")),
            {"type": "response", "adjust": "bonferroni"},
            3e-3,
        ),
    ],
)
def test_comparison_arrows(r, name, model, options, tolerance):
    means = emmeans(lm(*model), model[0].split()[-1])
    drawn = {
        (t.xy[1], t.xy[0] > t.xyann[0]): t.xy[0]
        for t in means.plot(comparisons=True, **options).texts
    }
    found = [
        [drawn.get((row, side), np.nan) for side in (False, True)]
        for row in range(len(means.labels))
    ]
    r.assert_close(name, found, tolerance)
