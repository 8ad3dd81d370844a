import numpy as np
import pytest

from regress import RegressError, RegressWarning, abline, data, lines, lm, lowess, plot, points

CARS = data("cars")


def test_line_of_a_model(r, straight):
    axes = plot(CARS)
    r.assert_close("line", straight(abline(lm("dist ~ speed", CARS)).lines[-1]))
    r.assert_close(
        "origin", straight(abline(reg=lm("dist ~ 0 + speed", CARS)).lines[-1]), atol=1e-9
    )
    r.assert_close("mean", abline(lm("dist ~ 1", CARS)).lines[-1].get_ydata()[0])
    with pytest.warns(RegressWarning, match="first two of 3"):
        abline(lm("dist ~ speed + I(speed^2)", CARS))
    r.assert_close("first two", straight(axes.lines[-1]))


def test_lines_leave_the_limits_and_follow_them(straight):
    axes = plot(CARS)
    before = axes.axis()
    abline(500, 2, h=[-100, 0], v=99, lty=[1, 2])
    assert axes.axis() == before
    assert [line.get_linestyle() for line in axes.lines] == ["-", "--", "-", "--"]
    assert (axes.lines[1].get_ydata()[0], axes.lines[3].get_xdata()[0]) == (-100, 99)
    axes.set_xlim(-50, 50)
    assert list(axes.lines[0].get_xdata()) == [-50, 50]
    assert straight(axes.lines[0]) == pytest.approx([500, 2])


def test_logarithmic_axes():
    plot(CARS, log="xy")
    x, y = abline(coef=[1, 2]).lines[-1].get_data()
    np.testing.assert_allclose(y, 10 * x**2)
    x, y = abline(1, 2, untf=True).lines[-1].get_data()
    np.testing.assert_allclose(y, 1 + 2 * x)


def test_curves_and_points_go_on_the_chosen_plot(r, dots):
    first, second = plot(CARS), plot(CARS)
    r.assert_close("lowess", lines(lowess(CARS), ax=first).lines[0].get_xydata())
    assert not second.lines
    assert dots(points("y ~ x", {"x": [7], "y": [9]}))[-1].tolist() == [7, 9]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((0, 1), "none is open"),
        ((), "takes one model"),
        ((3,), "write h="),
        ((np.nan, 1), "finite"),
        ((lm("dist ~ 0 + speed + I(speed^2)", CARS),), "one slope"),
    ],
)
def test_refusals(arguments, message):
    with pytest.raises(RegressError, match=message):
        abline(*arguments)
