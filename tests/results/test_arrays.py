import copy
import pickle

import numpy as np
import pytest

from regress import RegressError, options
from regress.results.arrays import NamedArray
from regress.results.display import console_text


@pytest.fixture
def counts():
    labels = {"Hair": ["Black", "Red"], "Eye": ["Brown", "Blue", "Hazel"], "Sex": ["M", "F"]}
    return NamedArray.table([32, 53, 10, 3, 1100, 50, 10, 30, 36, 66, 16, 4], labels)


def test_three_dimensions(r, counts):
    r.assert_prints("counts", counts)
    r.assert_prints("shares", round(counts / counts.sum(), 3))
    r.assert_prints("shares", np.round(counts / np.sum(counts), 3))
    r.assert_prints("down the rows", counts * [1, 10])
    r.assert_prints("compared", counts > 20)
    r.assert_prints("frame", console_text(counts.as_data_frame()))


def test_indexing(r, counts):
    r.assert_prints("layer", counts[:, :, "M"])
    r.assert_prints("layer", counts.iloc[:, :, 0])
    r.assert_prints("line", counts[:, "Blue", "F"])
    r.assert_prints("chosen", counts[:, ["Hazel", "Brown"], :])
    r.assert_prints("masked", console_text(counts[counts > 40]))
    assert counts["Red", "Brown", "M"] == counts[:, :, "M"]["Red", "Brown"] == 53


def test_two_dimensions(r, counts):
    layer = counts[:, :, "M"]
    r.assert_prints("layer shares", layer / 7)
    r.assert_prints("layer compared", layer > 20)
    r.assert_prints("layer transposed", layer.T)
    r.assert_prints("layer frame", console_text(layer.as_data_frame("n")))
    labels = {"a_long_name": ["x", "y"], "b": [str(i) for i in range(1, 31)]}
    r.assert_prints("wide", NamedArray.table(range(1, 61), labels))


def test_one_dimension(r):
    one = NamedArray.table(np.arange(1, 31) * 100, {"g": [f"g{i}" for i in range(1, 31)]})
    r.assert_prints("one", one)
    r.assert_prints("one sliced", one.iloc[1:3] / 7)
    r.assert_prints("one summary", one.summary())


def test_summary(r, counts):
    r.assert_prints("summary", counts.summary())
    r.assert_prints("layer summary", counts[:, :, "F"].summary())
    r.assert_close("summary", counts.summary()["statistic"])


def test_arrays_that_are_not_tables(r):
    bare = np.array([1.5, 1000, *range(3, 9)]).reshape((2, 2, 2), order="F")
    r.assert_prints("bare", NamedArray.of(bare))
    text = np.array([[["a", None], ["bb", "d"]]], dtype=object)
    r.assert_prints("text", NamedArray(text, (None, ("left", "right"), ("x", "y"))))
    r.assert_prints("no layers", NamedArray.of(np.zeros((2, 2, 0))))
    r.assert_prints("empty", NamedArray.table([], {"a": [], "b": []}))


def test_max_print(r, counts):
    for name, limit in (("cut short", 8), ("cut shorter", 4)):
        options(max_print=limit)
        r.assert_prints(name, counts)


def test_copies_are_independent(r, counts):
    for each in (counts.copy(), copy.deepcopy(counts), pickle.loads(pickle.dumps(counts))):
        each["Red", "Blue", "M"] = np.nan
        r.assert_prints("gap", each / 7)
    r.assert_prints("counts", counts)


@pytest.mark.parametrize(
    ("slip", "message"),
    [
        (lambda x: x[1, 1, 1], "count from 1"),
        (lambda x: x["Blak", :, :], "Did you mean 'Black'"),
        (lambda x: x["Black"], "each of the 3 dimensions"),
        (lambda x: x.iloc[5, 0, 0], "out of bounds"),
        (lambda x: x + np.ones(5), "sizes 2 x 3 x 2 and 5"),
        (lambda x: x + x[["Red", "Black"], :, :], "another order"),
    ],
)
def test_slips(counts, slip, message):
    with pytest.raises(RegressError, match=message):
        slip(counts)
