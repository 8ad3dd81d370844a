import pandas as pd
import pytest

from regress import RegressError, RegressWarning, chisq_test, data

mtcars = data("mtcars")
votes = [[762, 327, 468], [484, 239, 477]]

CALLS = {
    "equal shares": lambda: chisq_test([10, 20, 30]),
    "given shares": lambda: chisq_test([89, 37, 30, 28], p=[40, 20, 20, 15], rescale_p=True),
    "table": lambda: chisq_test(votes),
    "yates": lambda: chisq_test(mtcars["am"], mtcars["vs"]),
    "uncorrected": lambda: chisq_test(mtcars["am"], mtcars["vs"], correct=False),
}
REFUSALS = [
    (lambda: chisq_test(["a", "b"]), "labels, not counts"),
    (lambda: chisq_test([1, -2]), "negative"),
    (lambda: chisq_test([5]), "at least 2 counts"),
    (lambda: chisq_test([[0, 0], [1, 2]]), "row or column of zeros"),
    (lambda: chisq_test([10, 20], p=[0.5, 0.6]), "sum to 1"),
    (lambda: chisq_test([10, 20], p=[1]), "each of the 2"),
    (lambda: chisq_test([1, 2], [1, 2, 3]), "same length"),
    (lambda: chisq_test([1, 2], [1, 1]), "2 and 1 levels"),
]


@pytest.mark.parametrize("name", CALLS)
def test_matches_r(assert_matches, name):
    assert_matches(name, CALLS[name]())


@pytest.mark.parametrize(("call", "cause"), REFUSALS)
def test_bad_input_is_refused_with_its_cause(call, cause):
    with pytest.raises(RegressError, match=cause):
        call()


@pytest.mark.parametrize("part", ["observed", "expected", "residuals", "stdres"])
def test_parts_of_a_crosstab(r, part):
    r.assert_close(part, chisq_test(pd.crosstab(mtcars["am"], mtcars["vs"]))[part])


def test_small_expected_counts_are_warned_of():
    with pytest.warns(RegressWarning, match="may be incorrect"):
        chisq_test(mtcars["am"], mtcars["cyl"])
