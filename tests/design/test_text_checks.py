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
        (["\u00e9", "e\u0301", "b"], "differ only by"),
    ],
)
def test_suspect_text_is_refused_unless_wrapped_in_factor(values, message):
    columns = {"y": np.arange(2.0 * len(values)), "x": values * 2}
    with pytest.raises(DataError, match=re.escape(message) + r".*write factor\(x\)"):
        lm("y ~ x", columns)
    assert lm("y ~ factor(x)", columns).rank == len(values)


def test_a_few_numbered_groups_are_a_factor():
    assert lm("y ~ x", {"y": range(12), "x": ["1", "2", "3", "4+"] * 3}).rank == 4
