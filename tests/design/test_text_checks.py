import re

import numpy as np
import pytest

from regress import DataError, lm

NUMBERS = [str(i) for i in range(20)]


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ([*NUMBERS, "?"], "because of '?'"),
        ([*range(20), "n/a"], "because of 'n/a'"),
        ([f"{i},5" for i in range(20)], "because of '0,5'"),
        ([f"${i}" for i in range(20)], "because of '$0'"),
        (NUMBERS, "holds only numbers"),
        (["male", "Male", "female"], "'male', 'Male'"),
        (["a", "a ", "b"], "'a', 'a '"),
        (["\u00e9", "e\u0301", "b"], "how their letters are encoded"),
        (["male", "male.", "female"], "a full stop: 'male', 'male.'"),
        ([f"{i}.5 mm" for i in range(20)], "because of '0.5 mm'"),
        ([f"{i}°C" for i in range(20)], "because of '0°C'"),
        *(
            ([spelling.format(day) for day in range(1, 21)], "holds dates as text")
            for spelling in (
                "2020-01-{:02}",
                "1/{}/20",
                "{}.01.2020",
                "{}-Jan-2020",
                "January {}, 2020",
                "2020-01-{:02}T08:30:00Z",
            )
        ),
    ],
)
def test_suspect_text_is_refused_unless_wrapped_in_factor(values, message):
    columns = {"y": np.arange(2.0 * len(values)), "x": values * 2}
    with pytest.raises(DataError, match=re.escape(message) + r".*write factor\(x\)"):
        lm("y ~ x", columns)
    assert lm("y ~ factor(x)", columns).rank == len(values)


def test_a_few_numbered_groups_are_a_factor():
    assert lm("y ~ x", {"y": range(12), "x": ["1", "2", "3", "4+"] * 3}).rank == 4


@pytest.mark.parametrize(
    "labels",
    [
        [f"{block}{plot}" for block in range(6) for plot in "ab"],
        [f"plot {i}" for i in range(12)],
        ["10 mg", "20 mg", "40 mg", "80 mg"],
        ["2020-01-01", "2020-02-01", "2020-03-01", "2020-04-01"],
    ],
)
def test_labels_that_hold_digits_are_a_factor(labels):
    assert lm("y ~ x", {"y": range(2 * len(labels)), "x": labels * 2}).rank == len(labels)
