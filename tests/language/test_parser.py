import pickle
import random
import re
import warnings

import pytest
from hypothesis import given
from hypothesis import strategies as st

from regress import FormulaError, RegressError, RegressWarning, data, lm, update
from regress.language.parser import parse

CARS = data("mtcars")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("y ~ x +", "ends too soon"),
        ("y ~ log(x", "'(' is never closed"),
        ("y ~ body mass", "`backticks`"),
        ("y ~ x == 'a", "quote is never closed"),
        ("y ~ x − 1", "not R's minus"),
        ("y ~ 2(x)", "a product is written with *"),
        ("y ~ {x + 1}", "write I(...)"),
        ("1 < x < 2", "cannot be chained"),
        ("x<-1", "'< -'"),
        ("x = 1", "a comparison with =="),
        ("a and b", "R writes &"),
        ("not a", "written !"),
        ("x in [1]", "%in%"),
        ("x // 2", "%/%"),
        ("bs(x, knots = [1])", "c(1, 2)"),
        ("if (a) 1 else 2", "ifelse"),
        ("'\\q'", "not an escape"),
        ("'C:\\Users'", "Write / in a path"),
    ],
)
def test_a_syntax_error_says_what_to_write(text, message):
    with pytest.raises(FormulaError, match=re.escape(message)):
        parse(text)


def test_a_syntax_error_points_at_the_place():
    with pytest.raises(FormulaError) as caught:
        parse("y ~ a + * b")
    assert str(caught.value) == "unexpected '*'.\n    y ~ a + * b\n            ^"


@pytest.mark.parametrize("opening", ["(", "abs(", "abs(0 + ", "abs(0 + 1 * "])
def test_a_hundred_levels_of_nesting_work_and_no_more(opening):
    model = lm(f"mpg ~ {opening * 100}wt{')' * 100}", CARS)
    again = update(pickle.loads(pickle.dumps(model)), ". ~ .")
    assert list(again.predict(CARS)) == pytest.approx(list(lm("mpg ~ wt", CARS).fitted()))
    with pytest.raises(FormulaError, match="nested more than 100"):
        parse(f"{opening * 101}wt{')' * 101}")


@pytest.mark.parametrize(
    "text",
    ["-" * 5000 + "x", "x^" * 5000 + "x", "x" + "[1]" * 5000, "x" + "|> f()" * 5000],
    ids=len,
)
def test_depth_without_brackets_is_refused_too(text):
    with pytest.raises(FormulaError, match="nested more than 100"):
        parse(text)


def test_endless_text_is_refused():
    with pytest.raises(FormulaError, match="longer than 500,000"):
        parse("x+" * 300_000)


def fits_or_is_refused(text):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", RegressWarning)
        try:
            return lm(text, CARS, env={}).rank >= 0
        except RegressError as error:
            return bool(str(error))


@given(st.text())
def test_arbitrary_text_raises_only_our_errors(text):
    assert fits_or_is_refused(text)
    assert fits_or_is_refused(f"mpg ~ {text}")


def test_arbitrary_tokens_raise_only_our_errors():
    tokens = [*"+-*/:^~|!$.,=()[]01", "%in%", "wt", "cyl", "I(", "factor(", "'a'", "NA", "NULL"]
    draw = random.Random(1)
    for _ in range(1500):
        assert fits_or_is_refused("mpg ~ " + " ".join(draw.choices(tokens, k=draw.randint(1, 7))))
