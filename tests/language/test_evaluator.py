import warnings

import numpy as np

from regress import RegressError, RegressWarning
from regress.base.values import Coded, Dates, Factor, Logical, Matrix, as_vector, strings_of


def kind(value):
    if isinstance(value, Factor):
        return "ordered" if value.ordered else "factor"
    kinds = {Coded: "text", Logical: "logical", Dates: "dates", Matrix: "matrix"}
    return next((name for each, name in kinds.items() if isinstance(value, each)), "numeric")


def assert_same(value, expected):
    assert kind(value) == expected["kind"]
    values = expected.get("values", [])
    if isinstance(value, Coded):
        assert ["NA" if each is None else each for each in strings_of(value)] == values
    else:
        numbers = [np.nan if each == "NA" else float(each) for each in values]
        assert as_vector(value).shape == (len(numbers),)
        np.testing.assert_allclose(as_vector(value), numbers, rtol=1e-9, atol=1e-11)
    if isinstance(value, Factor):
        assert list(value.levels) == expected["levels"]
    if isinstance(value, Matrix):
        assert list(value.names or ()) == expected.get("names", [])


def test_expressions_have_the_values_that_r_gives(r, evaluate):
    wrong = {}
    for text, expected in r.values.items():
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", RegressWarning)
            try:
                assert_same(evaluate(text), expected)
            except (AssertionError, RegressError) as error:
                wrong[text] = " ".join(str(error).split())[:200]
    assert not wrong, "\n".join(f"{text}   {problem}" for text, problem in wrong.items())
