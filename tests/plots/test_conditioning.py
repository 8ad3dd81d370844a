import numpy as np
import pytest

import regress as rg
from regress import RegressError, coplot, data, pairs, panel_smooth, par, scatterplot

MTCARS = data("mtcars")


def test_panel_functions_draw_on_their_own_axes(r):
    air = data("airquality").iloc[:, :3]
    panels = pairs(air, panel=panel_smooth, lower_panel=None, gap=0.5, pch=19).axes[1:]
    for axes, curve in zip(panels, r.values["panel curves"], strict=True):
        np.testing.assert_allclose(axes.lines[0].get_xydata(), curve, rtol=1e-8)


def test_usr_moves_only_what_is_added_later():
    axes = rg.plot([1, 2], [5, 9])
    dots = axes.collections[0]
    limits = par("usr")
    before = axes.transData.transform(dots.get_offsets())
    assert np.array_equal(par(usr=[0, 1, 0, 1])["usr"], limits)
    assert np.allclose(dots.get_offset_transform().transform(dots.get_offsets()), before)
    assert np.array_equal(par("usr"), [0, 1, 0, 1])


@pytest.mark.parametrize(
    ("name", "given"), [("intervals", "hp"), ("levels", "factor(am) * factor(vs)")]
)
def test_coplot_has_the_panels_of_r(r, dots, name, given):
    sums = [dots(axes).sum(axis=0).round(6) for axes in coplot(f"mpg ~ wt | {given}", MTCARS).axes]
    np.testing.assert_allclose(sorted(map(tuple, sums)), sorted(r.values[name]))


def test_car_smooths_with_loess(r):
    r.assert_close("smooth", scatterplot("mpg ~ wt", MTCARS).lines[1].get_xydata(), rtol=1e-7)
    axes = rg.crPlot(rg.lm("mpg ~ wt + hp", MTCARS), "hp")
    r.assert_close("residual smooth", axes.lines[-1].get_xydata(), rtol=1e-7)


def test_each_group_has_its_line(r, straight):
    axes = scatterplot("mpg ~ wt | am", MTCARS, smooth=False)
    matrix = rg.scatterplotMatrix("~ mpg + wt | am", MTCARS, smooth=False)
    for each in (axes, matrix.axes[2]):
        expected = list(r.values["group lines"].values())
        np.testing.assert_allclose([straight(line) for line in each.lines], expected)
    assert [text.get_text() for text in axes.get_legend().texts] == ["0", "1"]


@pytest.mark.parametrize(
    ("draw", "cause"),
    [
        (lambda: rg.plot("mpg ~ wt | am", MTCARS), "coplot"),
        (lambda: coplot("mpg ~ wt", MTCARS), "such as"),
        (lambda: coplot("mpg ~ wt | hp", MTCARS, overlap=1), "less than 1"),
        (lambda: scatterplot("mpg ~ wt + hp", MTCARS), "one x and one y"),
        (lambda: scatterplot([1, 2], [3, 4], groups=[1]), "1 groups for 2"),
    ],
)
def test_slips(draw, cause):
    with pytest.raises(RegressError, match=cause):
        draw()
