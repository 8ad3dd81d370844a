import numpy as np
import pytest

from regress import (
    RegressError,
    data,
    fisher_test,
    runif,
    set_seed,
)

mtcars, penguins = data("mtcars"), data("penguins")
tea, none, blank = [[3, 1], [1, 3]], [[0, 5], [4, 2]], [[0, 0], [0, 0]]
jobs = [[1, 3, 10, 6], [2, 3, 10, 7], [1, 6, 14, 12], [0, 1, 9, 11]]
gaps = [[3, 0, 1, 6], [0, 0, 0, 0], [1, 0, 7, 2]]

CALLS = {
    "tea": lambda: fisher_test(tea),
    "greater": lambda: fisher_test(tea, or_=2, alternative="greater", conf_level=0.9),
    "zero cell": lambda: fisher_test(none, alternative="less"),
    "no interval": lambda: fisher_test(none, conf_int=False),
    "factors": lambda: fisher_test(mtcars["am"], mtcars["vs"]),
    "larger": lambda: fisher_test(jobs),
    "empty rows": lambda: fisher_test(gaps),
    "missing": lambda: fisher_test(penguins["sex"], penguins["island"]),
    "tiny": lambda: fisher_test(mtcars["cyl"], mtcars["gear"]),
    "no cases": lambda: fisher_test(blank),
}
REFUSALS = [
    (lambda: fisher_test([]), "at least 2 rows"),
    (lambda: fisher_test([], []), "0 and 0 levels"),
    (lambda: fisher_test([[1, None], [2, 3]]), "missing"),
    (lambda: fisher_test([[0.1, 0.2], [0.3, 0.4]]), "whole counts"),
    (lambda: fisher_test(jobs, alternative="less"), "2 by 2"),
    (lambda: fisher_test(np.ones((2, 2, 2))), "3 dimensions"),
    (lambda: fisher_test(np.full((2, 2), 1e9)), "too large"),
    (lambda: fisher_test(np.full((8, 8), 50)), "simulate_p_value=True"),
]


@pytest.mark.filterwarnings("ignore::regress.RegressWarning")
@pytest.mark.parametrize("name", CALLS)
def test_matches_r(assert_matches, name):
    assert_matches(name, CALLS[name]())


@pytest.mark.parametrize(("call", "cause"), REFUSALS)
def test_bad_input_is_refused_with_its_cause(call, cause):
    with pytest.raises(RegressError, match=cause):
        call()


def test_simulation_follows_rs_stream(r):
    set_seed(1)
    r.assert_prints("simulated", fisher_test(jobs, simulate_p_value=True, B=300))
    r.assert_close("next draw", runif(1))


def test_an_extreme_limit_is_the_reciprocal_of_the_mirrored_tables():
    test = fisher_test([[900, 1], [1, 900]])
    assert 1e5 < test["conf.int"].iloc[1] < 1e9
    mirrored = fisher_test([[1, 900], [900, 1]])
    assert test["conf.int"].iloc[1] == pytest.approx(1 / mirrored["conf.int"].iloc[0])
