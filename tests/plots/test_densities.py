import numpy as np
import pytest

from regress import RegressError, data, density, ecdf, lines, plot, qqplot

faithful, ozone = data("faithful"), data("airquality")["Ozone"]
KERNELS = [
    "gaussian",
    "epanechnikov",
    "rectangular",
    "triangular",
    "biweight",
    "cosine",
    "optcosine",
]


def test_text(r):
    waiting = density(faithful["waiting"])
    r.assert_prints("waiting", waiting)
    smooth = density(ozone, adjust=2, from_=0, na_rm=True)
    r.assert_prints("ozone", smooth)


@pytest.mark.parametrize("kernel", KERNELS)
def test_kernels(r, kernel):
    r.assert_close(kernel, density(faithful["eruptions"], kernel=kernel, n=15)["y"], atol=1e-14)


def test_limits_weights_and_bandwidths(r):
    r.assert_close(
        "cut short", density(faithful["eruptions"], 0.1, from_=3, to=4, n=600).y[[0, 299, 599]]
    )
    shares = np.array([1, 2, 3, 2, 2]) / 10
    r.assert_close("weights", density([1, None, 2, 6, 7], 1, weights=shares, n=9, na_rm=True).y)
    found = density([2, 2, 2]), density([0, 0]), density(faithful["waiting"], "nrd")
    r.assert_close("bandwidths", [each.bw for each in found])
    r.assert_close("SJ", density(faithful["waiting"], "SJ").bw, rtol=1e-4)


def test_picture():
    smooth = density(faithful["waiting"])
    axes = plot(smooth)
    assert axes.get_xlabel() == "N = 272   Bandwidth = 3.988"
    np.testing.assert_array_equal(lines(smooth).lines[-1].get_ydata(), smooth.y)


def test_ecdf(r, dots):
    x = [1, 2, 2, None, 5]
    few, many = ecdf(x), ecdf(faithful["eruptions"])
    r.assert_prints("few", few)
    r.assert_prints("many", many)
    r.assert_close("shares", ecdf(ozone)([0, 1, 30.5, None, 200]))
    assert dots(plot(few)).tolist() == [[1, 0.25], [2, 0.75], [5, 1]]


def test_two_samples(r, dots):
    r.assert_close("qqplot", dots(qqplot(ozone, faithful["waiting"]))[:, 1])


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: density(ozone), "na_rm=True"),
        (lambda: density([]), "no finite values"),
        (lambda: density([1]), "one value"),
        (lambda: density([1, 2], weights=[1]), "2 finite numbers"),
        (lambda: ecdf([]), "not missing"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(RegressError, match=message):
        call()
