import matplotlib.pyplot as plt
import numpy as np
import pytest

import regress as rg
from regress import RegressError, curve, data, par, plot


def test_functions(r):
    spread = 2  # noqa: F841
    r.assert_close("normal", curve("dnorm(x, sd = spread)", -3, 3, n=7).lines[0].get_xydata())
    r.assert_close("log", plot(np.sqrt, 1, 100, n=5, log="x").lines[0].get_xydata())
    before = plt.gca().axis()
    assert curve(lambda x: 100 * x, add=True).axis() == before


def test_columns_and_series(r):
    axes = rg.matplot(data("airquality").iloc[:8, :2], type="l")
    for line, expected in zip(axes.lines, r.values["columns"], strict=True):
        points = line.get_xydata()
        np.testing.assert_allclose(points[~np.isnan(points[:, 1])], expected)
    assert [line.get_linestyle() for line in axes.lines] == ["-", "--"]
    r.assert_close("Nile", plot(data("Nile")).lines[0].get_xydata())


def test_shapes(r, areas):
    axes = plot([1, 2, 3])
    drawn = rg.segments([1, 2, 3], 0, y1=[2, None, 1]).collections[-1]
    r.assert_close("segments", np.array([p.vertices.ravel() for p in drawn.get_paths()]).T.ravel())
    assert not rg.segments([], [], 1, 1).collections[-1].get_paths()
    assert (
        len(
            rg.polygon([1, 2, 2, None, 2, 3, 3], [1, 1, 2, None, 2, 2, 3])
            .collections[-1]
            .get_paths()
        )
        == 2
    )
    assert len(rg.arrows([1, 2], 1, [2, None], 2, code=3, angle=90).patches) == 1
    axes.figure.draw_without_rendering()
    rg.plot_new()
    assert areas(rg.rect(0, 0.1, 0.5, 1)).tolist() == [[0, 0.1, 0.5, 1]]


def test_surfaces():
    z = np.array([[1, 2, 3], [4, np.nan, 6]])
    cells = rg.image(z, col=rg.gray([0, 1])).collections[0].get_array()
    assert cells.filled(-1).reshape(3, 2).T.tolist() == [[0, 0, 0], [1, -1, 1]]
    axes = rg.contour([0, 10], [0, 1], np.array([[0, 0], [1, 1]]), levels=0.3, drawlabels=False)
    np.testing.assert_allclose(axes.collections[0].get_paths()[0].vertices[:, 0], 3)
    assert rg.persp(np.eye(3), zlab="height").get_zlabel() == "height"


def test_colours(r):
    found = [
        *(*rg.gray(np.arange(5) / 4), rg.gray(0.3, 0.5), rg.rgb(1, 0, 0.5, 0.3)),
        *(rg.rgb(10, 20, 255, maxColorValue=255), *rg.heat_colors(1), *rg.heat_colors(12)),
        *(
            *rg.rainbow(7),
            *rg.gray_colors(4),
            *rg.adjustcolor(["green", "purple", "gray", "2"], 0.3),
        ),
    ]
    assert found == r.values["colours"]
    assert not len(rg.gray([]))


def test_par(r):
    r.assert_prints("par", par(mfrow=[1, 2], mar=[1, 1, 1, 1]))
    plot([1, 2], xlim=[0, 10], ylim=[1, 100], log="y")
    r.assert_close("usr", par("usr"))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: curve("2 + 2"), "one in x"),
        (lambda: curve(lambda _: 1), "each of 101 points"),
        (lambda: curve(np.sin, add=True), "none is open"),
        (lambda: rg.matplot([1, 2], np.eye(3)), "rows"),
        (lambda: rg.image([2, 1], [1, 2], np.eye(2)), "increasing"),
        (lambda: rg.gray(2), "between 0 and 1"),
        (lambda: par(mfow=[1, 2]), "Did you mean 'mfrow'"),
        (lambda: par(mfrow=2), "rows and columns"),
        (lambda: rg.layout([1, 3]), "each number"),
        (lambda: rg.pdf("no/such/folder.pdf"), "no folder"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(RegressError, match=message):
        call()
    assert not plt.get_fignums()
