import copy

import matplotlib.pyplot as plt
import numpy as np
import pytest

from regress import RegressError, RegressWarning, data, hist, lines, pretty

WAITING = data("faithful")["waiting"]
SAMPLES = {
    "waiting": WAITING,
    "ozone": data("airquality")["Ozone"],
    "area": data("gala")["Area"],
    "tenths": np.arange(31) / 10,
    "tied": [1] * 20 + [2, 9],
}


@pytest.mark.parametrize("name", SAMPLES)
def test_breaks_and_counts(r, name):
    for rule in ("Sturges", "Scott", "FD", 3, 20):
        for right in (True, False):
            h = hist(SAMPLES[name], rule, right=right, plot=False)
            r.assert_close(f"{name} {rule} {str(right).upper()}", [*h["breaks"], *h["counts"]])


def test_text(r):
    x = [1, 2, 2, None, 7]
    r.assert_prints("gaps", hist(x, plot=False))


def test_one_value_and_none(r):
    found = [hist([x] * 3, plot=False)["breaks"] for x in (0, 1, 5, 1234, 0.03, -7)]
    r.assert_close("constant", found)
    r.assert_close("empty", hist([], [0, 1, 2], plot=False)["counts"])
    assert not len(pretty([np.nan]))


def test_pretty(r):
    found = [pretty([low, high], n) for low, high, n in r.numbers("ranges")]
    r.assert_close("pretty", [(p[0], p[-1], len(p)) for p in found], atol=1e-12)


def test_bars(r, areas):
    h = hist(WAITING)
    r.assert_close("bars", areas(h.axes))
    assert (h.axes.get_title(), h.axes.get_ylabel()) == ("Histogram of WAITING", "Frequency")
    assert lines(h) is h.axes
    assert copy.deepcopy(h).axes is None
    r.assert_close("uneven", areas(hist(WAITING, [40, 50, 75, 100]).axes))
    with pytest.warns(RegressWarning, match="areas"):
        hist(WAITING, [40, 50, 100], freq=True)


@pytest.mark.parametrize(
    ("arguments", "options", "message"),
    [
        (([],), {}, "no finite values"),
        ((["a"],), {}, "must be numeric"),
        ((WAITING, [50, 100]), {}, "not counted"),
        ((WAITING, 1e9), {}, "limit"),
        ((WAITING,), {"prob": True}, "Did you mean 'probability'"),
    ],
)
def test_refusals(arguments, options, message):
    with pytest.raises(RegressError, match=message):
        hist(*arguments, **options)
    assert not plt.get_fignums()
