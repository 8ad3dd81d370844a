import numpy as np
import pytest

from regress import RegressError
from regress.numerics.smoothing import lowess_fit

SETTINGS = ["cars", "narrow", "wide", "interpolated"]
AWKWARD = ["three groups", "outliers", "mostly exact", "one x", "two points", "one point"]


@pytest.mark.parametrize("name", SETTINGS + AWKWARD)
def test_against_r(r, name):
    r.assert_close(f"{name} smooth", lowess_fit(**r.values[name]), atol=1e-11)


def test_defaults(r):
    r.assert_close("cars smooth", lowess_fit(r.values["cars"]["x"], r.values["cars"]["y"]))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (([1, 2], [1]), "one length"),
        (([], []), "one length"),
        (([1, 2], [1, np.nan]), "missing or infinite"),
        (([1, 2], [1, 2], 0), "f > 0"),
    ],
)
def test_bad_input(arguments, message):
    with pytest.raises(RegressError, match=message):
        lowess_fit(*arguments)
