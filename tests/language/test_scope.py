import ast
from concurrent.futures import ThreadPoolExecutor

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


def test_an_enclosing_functions_variable_is_refused_and_hides_the_global():
    power = 2

    def silent():
        return lm("dist ~ poly(speed, power)", CARS)

    def naming_it():
        return lm("dist ~ poly(speed, power)", CARS).rank - power

    with pytest.raises(FormulaError, match=r'env=\{"power": power\}'):
        silent()
    assert naming_it() == 1
    assert slope("dist ~ I(speed^power)") == slope("dist ~ I(speed^3)")


PRELUDE = """
import functools
n = 2
def consume(values, n=7):
    return list(values)[0]
def bare(function):
    return lambda *given: function(*given)
def wrapped(function):
    return functools.wraps(function)(lambda *given: function(*given))
"""
FIT = 'lm("dist ~ poly(speed, n)", cars)'


def run(script, one_by_one):
    """The value of `m`, from a script or from a notebook with a statement in each cell."""
    module, variables = ast.parse(PRELUDE + script.replace("FIT", FIT)), {"lm": lm, "cars": CARS}
    for body in [[each] for each in module.body] if one_by_one else [module.body]:
        exec(compile(ast.Module(body, []), "<cell>", "exec"), variables)
    return variables["m"]


@pytest.mark.parametrize("one_by_one", [False, True])
@pytest.mark.parametrize(
    "script",
    [
        "m = consume(FIT for _ in range(2))",
        "m = consume(map(lambda _: FIT, range(2)))",
        "n = 5\nm = consume(FIT for n in [2])",
        "n = 5\nm = [[FIT for _ in [1]] for n in [2]][0][0]",
        "def f():\n return consume(map(lambda _: FIT, [1]))\nm = f()",
        "def f(k):\n return lambda: FIT\nm = f(5)()",
        "@wrapped\ndef f(k):\n return lambda: FIT\nm = f(5)()",
        "@bare\ndef f(k):\n return consume(FIT for _ in [1])\nm = f(5)",
        "class A:\n n = 5\n def f(self):\n  return lambda: FIT\nm = A().f()()",
        "R_NAMES = {'n_': 'n'}\nn, n_ = 5, 2\nm = FIT",
        "R_NAMES = {'n_': 'n'}\nn_ = 5\nm = (lambda n_: FIT)(2)",
    ],
)
def test_a_variable_that_is_certain_is_found(script, one_by_one):
    assert run(script, one_by_one).rank == 3


@pytest.mark.parametrize("one_by_one", [False, True])
@pytest.mark.parametrize(
    "script",
    [
        "make = lambda n: lambda: FIT\nm = make(5)()",
        "@bare\ndef f(n):\n return lambda: FIT\nm = f(5)()",
        "def f(n):\n return (FIT for _ in [1])\nm = consume(f(5))",
        "def f(n):\n return lambda: FIT\ng = f(5)\ndef f(k):\n return lambda: FIT\nm = g()",
        "def f(n, g=None):\n return g() if g else lambda: FIT\nm = f(4, f(5))",
        "fits = [lambda: FIT for n in [5]]\nm = fits[0]()",
        "R_NAMES = {'n_': 'n'}\nm = (lambda n_: lambda: FIT)(5)()",
    ],
)
def test_a_variable_that_is_not_certain_is_refused(script, one_by_one):
    with pytest.raises(FormulaError, match="env="):
        run(script, one_by_one)


def test_a_library_that_is_handed_lm_lends_no_variables():
    with ThreadPoolExecutor(1) as pool:
        assert pool.submit(lm, "dist ~ speed", CARS).result().rank == 2
        with pytest.raises(FormulaError, match="env="):
            pool.submit(lm, "dist ~ I(speed^self)", CARS).result()


def test_a_name_that_reading_repaired_is_pointed_out():
    with pytest.raises(FormulaError, match=r"renames it X\.\.fat"):
        lm("dist ~ `% fat`", CARS.rename(columns={"speed": "X..fat"}))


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
