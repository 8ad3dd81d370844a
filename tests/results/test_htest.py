import math
import pickle

import pytest

from regress import RegressError, names, options
from regress.results.display import console_text
from regress.results.htest import HTest

FULL = HTest.build(
    "A title that is very long and goes on and on and on and on and on and on and on",
    "a and b",
    {"F": 1.23456789},
    0.0123456789,
    parameter={"num df": 2, "denom df": 10.123456},
    alternative="greater",
    null_value={"ratio": 1 / 3},
    estimate={"ratio": 2 / 3},
    conf_int=(1 / 7, math.inf),
    conf_level=0.955,
)
BARE = HTest.build(
    "Durbin-Watson test",
    "m",
    {"DW": 0.5},
    1e-30,
    alternative="true autocorrelation is not 0",
    extras={"std.err": 2.0},
)


@pytest.mark.parametrize(("name", "test"), [("full", FULL), ("bare", BARE)])
def test_text_and_tidy_row_survive_pickling(r, name, test):
    copy = pickle.loads(pickle.dumps(test))
    r.assert_prints(name, copy)
    r.assert_prints(f"tidy {name}", console_text(copy.tidy()))


@pytest.mark.parametrize(
    ("option", "value"), [("digits", 3), ("digits", 12), *(("width", n) for n in range(36, 46))]
)
def test_text_follows_the_options(r, option, value):
    saved = options()
    try:
        options(**{option: value})
        r.assert_prints(f"{option} {value}", FULL)
    finally:
        options(**saved)


def test_parts(r):
    r.assert_prints("conf.int", console_text(FULL["conf"]))
    r.assert_prints("rounded", round(FULL.conf_int, 2))
    r.assert_prints("statistic", FULL["statistic"])
    assert names(FULL) == r.values["names"]
    assert BARE["std.err"] == BARE.std_err == 2.0


def test_a_part_that_the_test_lacks():
    assert BARE.conf_int is None
    with pytest.raises(RegressError, match="no part named"):
        BARE["conf.int"]
