"""A test of the residuals never pairs them with other rows than the fit's."""

import pytest

from regress import RegressError, augment, bptest, data, dwtest, lm, ncvTest

TESTS = [
    lambda m, **given: ncvTest(m, "~ pop75", **given),
    lambda m, **given: bptest(m, "~ pop75", **given),
    lambda m, **given: dwtest(m, "~ pop75", **given),
]


@pytest.mark.parametrize("test", TESTS)
@pytest.mark.parametrize("ignore_index", [False, True])
@pytest.mark.filterwarnings("ignore:The inplace keyword")
def test_data_sorted_in_place_is_refused(test, ignore_index):
    savings = data("savings").reset_index(drop=True)
    model = lm("sr ~ pop15", savings)
    savings.sort_values("dpi", inplace=True, ignore_index=ignore_index)
    with pytest.raises(RegressError, match=r"another order|has changed since the fit"):
        test(model)


@pytest.mark.parametrize("test", [*TESTS, augment])
def test_other_rows_under_the_same_labels_are_refused(test):
    savings = data("savings").reset_index(drop=True)
    model = lm("sr ~ pop15", savings)
    with pytest.raises(RegressError, match="in 'sr', 'pop15'"):
        test(model, data=savings.sort_values("dpi", ignore_index=True))


@pytest.mark.parametrize("test", TESTS)
def test_a_new_column_is_no_change(test):
    savings = data("savings")
    model = lm("sr ~ pop15", savings)
    before = repr(test(model))
    savings["extra"] = 1
    assert repr(test(model)) == before
