import numpy as np
import pandas as pd
import pytest

import regress
from regress import DataError, FormulaError, data, lm

CARS = data("cars")
power = 3


def slope(formula, frame=CARS, **arguments):
    return lm(formula, frame, **arguments).coef().iloc[1]


def test_a_name_is_a_column_then_a_variable_then_a_constant():
    plain = slope("dist ~ speed")
    assert slope("dist ~ speed", env={"speed": np.zeros(50)}) == plain
    assert slope("dist ~ I(speed / pi)", env={"pi": 2}) == pytest.approx(2 * plain)
    assert slope("dist ~ I(speed / pi)") == pytest.approx(np.pi * plain)
    assert slope("dist ~ F", CARS.rename(columns={"speed": "F"})) == plain


def test_locals_come_before_globals_and_reach_into_comprehensions():
    assert slope("dist ~ I(speed^power)") == slope("dist ~ I(speed^3)")

    def inner(power):
        return [lm("dist ~ I(k * speed^power)", CARS).coef().iloc[1] for k in range(1, power + 1)]

    assert inner(2) == [slope("dist ~ I(speed^2)"), slope("dist ~ I(2 * speed^2)")]


def test_an_inner_function_sees_the_function_around_it_but_not_its_caller():
    degree = 2

    def inner():
        return lm("dist ~ poly(speed, degree)", CARS).rank

    assert inner() == degree + 1
    with pytest.raises(FormulaError, match="'degree' not found"):
        slope("dist ~ poly(speed, degree)")


def test_the_callers_function_gets_arrays_and_plain_constants():
    def hinge(x, at, times=1):
        assert (type(x), x.dtype, type(at)) == (np.ndarray, float, int)
        return times * np.maximum(x - at, 0)

    found = lm("dist ~ hinge(speed, 10, times = 0.5)", CARS).coef().iloc[1]
    assert found == slope("dist ~ I(pmax(speed - 10, 0) / 2)")


def test_the_table_comes_before_the_callers_functions():
    assert slope("dist ~ log(speed)", env={"log": np.sqrt}) == slope("dist ~ log(speed)")


def test_a_failure_in_the_callers_function_is_named():
    with pytest.raises(DataError, match=r"g\(\) failed with ZeroDivisionError"):
        slope("dist ~ g(speed)", env={"g": lambda _: 1 / 0})


@pytest.mark.parametrize("right", ["I(speed^power)", "slope(speed)", "len(speed)", "np.load('f')"])
def test_an_empty_env_cuts_the_caller_off(right):
    with pytest.raises(FormulaError, match=r"not found|could not find"):
        lm(f"dist ~ {right}", CARS, env={})


def test_with_no_data_the_rows_take_the_labels_of_a_series():
    y, x = pd.Series([1, 3, 2], list("abc")), [1, 2, 4]
    assert list(lm("y ~ x").fitted().index) == list(y.index)
    assert lm("y ~ x").nobs() == len(x)


def test_the_call_line_comes_from_the_source():
    sets = {"a": CARS}
    calls = {
        "data = CARS": lm("dist ~ 1", CARS),
        "data = sets$a": regress.lm(data=sets["a"], formula="dist ~ 1"),
        "data = CARS.head(9)": lm("dist ~ 1", CARS.head(9)),
        "data = CARS, weights = 1/CARS$speed^2": lm("dist ~ 1", CARS, None, 1 / CARS["speed"] ** 2),
        "data = CARS.tail(9)": lm("dist ~ 1", CARS).update(data=CARS.tail(9)),
    }
    for arguments, model in calls.items():
        assert repr(model.call) == f"lm(formula = dist ~ 1, {arguments})"
