import pandas as pd
import pytest

from regress import RegressError, RegressWarning, chisq_test, data, mcnemar_test, set_seed
from regress.results.arrays import NamedArray

mtcars = data("mtcars")
before, after = [1, 1, 2, 3, None, 2, 1, 3], [2, 3, 3, 1, 1, 2, 2, None]
votes = [[762, 327, 468], [484, 239, 477]]

CALLS = {
    "equal shares": lambda: chisq_test([10, 20, 30]),
    "given shares": lambda: chisq_test([89, 37, 30, 28], p=[40, 20, 20, 15], rescale_p=True),
    "table": lambda: chisq_test(votes),
    "yates": lambda: chisq_test(mtcars["am"], mtcars["vs"]),
    "uncorrected": lambda: chisq_test(mtcars["am"], mtcars["vs"], correct=False),
    "mcnemar": lambda: mcnemar_test(mtcars["am"], mtcars["vs"]),
    "mcnemar missing": lambda: mcnemar_test(before, after),
}
REFUSALS = [
    (lambda: chisq_test([]), "at least 2 counts"),
    (lambda: mcnemar_test([]), "square"),
    (lambda: mcnemar_test([[1, 0], [0, 1]]), "both 0"),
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


TABLES = {
    "crossed": NamedArray.table([12, 6, 7, 7], {"am": ["0", "1"], "vs": ["0", "1"]}),
    "single": NamedArray.table([19, 13], {"am": ["0", "1"]}),
    "named": pd.Series({"a": 10, "b": 20}),
}


@pytest.mark.parametrize("name", TABLES)
@pytest.mark.parametrize("part", ["observed", "expected", "residuals", "stdres"])
def test_parts_print_in_the_shape_of_the_table(r, name, part):
    r.assert_prints(f"{name} {part}", chisq_test(TABLES[name])[part])


def test_factors_name_the_dimensions(r):
    test = chisq_test(mtcars["am"], mtcars["vs"])
    r.assert_prints("factors expected", test["expected"])


def test_simulation_follows_rs_stream(r):
    set_seed(1)
    table = chisq_test(mtcars["cyl"], mtcars["am"], simulate_p_value=True, B=300)
    r.assert_prints("simulated table", table)
    r.assert_prints("simulated counts", chisq_test([3, 4, 9], simulate_p_value=True, B=300))


def test_parts_keep_the_callers_labels():
    crossed = pd.crosstab(mtcars["am"], mtcars["vs"])
    assert chisq_test(crossed)["observed"].loc[0, 1] == crossed.loc[0, 1]
    assert chisq_test(mtcars["cyl"].value_counts())["observed"].loc[8] == 14
    assert chisq_test(mtcars.value_counts(["am", "vs"]))["observed"].loc[0, 0] == 12
