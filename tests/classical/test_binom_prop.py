import numpy as np
import pandas as pd
import pytest

from regress import (
    RegressError,
    binom_test,
    prop_test,
)
from regress.results.arrays import NamedArray

counts = NamedArray.table([19, 13], {"am": ["0", "1"]})
crossed = NamedArray.table([12, 6, 9, 7, 17, 9], {"x": list("abc"), "y": list("AB")})
named, hits = pd.Series({"a": 15, "b": 25}), [15, None, 25]

CALLS = {
    "binom": lambda: binom_test(7, 20),
    "binom high": lambda: binom_test(682, 925, 0.7, conf_level=0.9),
    "binom none": lambda: binom_test(0, 12, 0.3, "less"),
    "binom all": lambda: binom_test(12, 12, 0.3, "greater"),
    "binom named": lambda: binom_test(named),
    "binom table": lambda: binom_test(counts, p=0.4),
    "one": lambda: prop_test(7, 20),
    "one given": lambda: prop_test(0, 20, 0.3, "less", correct=False),
    "one level": lambda: prop_test(10, 20),
    "one table": lambda: prop_test(counts),
    "two": lambda: prop_test(named, [50, 50], alternative="greater"),
    "two given": lambda: prop_test(named, [50, 50], [0.2, 0.4]),
    "missing": lambda: prop_test(hits, [50, 50, 60]),
    "table": lambda: prop_test(crossed),
}
REFUSALS = [
    (lambda: binom_test([]), "successes"),
    (lambda: binom_test(None, 3), "labels|whole"),
    (lambda: binom_test(np.nan, 3), "missing"),
    (lambda: binom_test(5, 3), "at least the 5"),
    (lambda: binom_test(0.4, 3), "whole"),
    (lambda: binom_test(1, 3, 50), "from 0 to 1"),
    (lambda: prop_test([], []), "must be a group"),
    (lambda: prop_test([1, 2]), "give the trials"),
    (lambda: prop_test([1, 2], 5), "same length"),
    (lambda: prop_test([0, 0], [5, 5]), "all failures"),
    (lambda: prop_test(crossed, alternative="less"), "one-sided"),
    (lambda: prop_test(1, 5, 1), "between 0 and 1"),
]


@pytest.mark.filterwarnings("ignore::regress.RegressWarning")
@pytest.mark.parametrize("name", CALLS)
def test_matches_r(assert_matches, name):
    assert_matches(name, CALLS[name]())


@pytest.mark.parametrize(("call", "cause"), REFUSALS)
def test_bad_input_is_refused_with_its_cause(call, cause):
    with pytest.raises(RegressError, match=cause):
        call()
