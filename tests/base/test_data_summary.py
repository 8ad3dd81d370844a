import string

import numpy as np
import pandas as pd
import pytest

from regress import data, factor, summary

DAYS = pd.date_range("2020-01-01", periods=4)


@pytest.mark.parametrize("name", ["gala", "penguins", "chickwts", "Cars93", "eco"])
def test_data_frames(r, name):
    r.assert_prints(name, summary(data(name)))


def test_kinds_of_column(r):
    columns = {
        "day": [*DAYS, None],
        "flag": [True, False, None, True, True],
        "word": list("abcde"),
        "large": [1e6, 123456789, 2, 3, None],
        "none": np.nan,
    }
    r.assert_prints("kinds", summary(columns))
    alone = [
        [123456, 234567, None],
        list(string.ascii_lowercase),
        [True, None],
        factor(["a", None]),
    ]
    alone += [DAYS, [1e-9, 1, 2, 3], [1, np.inf]]
    r.assert_prints("columns", "\n".join(repr(summary(each)) for each in alone))
