import random
import re
import warnings
from pathlib import Path

import numpy as np
import pytest

from regress import RegressError, RegressWarning, data, glm, lm, rnorm, sample, set_seed
from regress.base.registry import FUNCTIONS
from regress.base.values import as_vector

ARGUMENTS = [
    *("x", "z", "k", "b", "s", "f", "o", "day", "time", "M", "frame", "z[0]", "f[0]", "M[, 0]"),
    *("0", "1", "2", "-1", "0.5", "1e300", "Inf", "NA", "NULL", "TRUE", "'a'", "'%Y'", "1:2", ""),
    *("x / 0", "day + 1e300", "day[0]", "s[4]", "M[0, ]", "'days'"),
]
OPERATORS = ["+", "-", "^", ":", "%%", "%in%", "%*%", "==", "<", "&", "||"]


def arbitrary_expressions(draw, count):
    def argument(function):
        names = [name for name in function.signature.parameters if name[0] != "_"]
        name = f"{draw.choice(names).rstrip('_')} = " if draw.random() < 0.3 else ""
        return name + draw.choice(ARGUMENTS)

    for _ in range(count):
        for name, function in FUNCTIONS.items():
            yield f"{name}({', '.join(argument(function) for _ in range(draw.randint(1, 3)))})"
        for operator in OPERATORS:
            a, b, c = draw.choices(ARGUMENTS, k=3)
            yield from (
                f"({a}) {operator} ({b})",
                f"({a})[{b}]",
                f"({a})[{b}, {c}]",
                f"({a})[[{b}]]",
            )


def test_arbitrary_arguments_raise_only_our_errors(evaluate):
    raw = {}
    for text in arbitrary_expressions(random.Random(1), 10):
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", RegressWarning)
            try:
                evaluate(text)
            except RegressError:
                pass
            except Exception as error:
                raw[text] = error
    assert not raw, "\n".join(f"{text}   {error!r}" for text, error in raw.items())


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("lgo(z)", "Did you mean 'log'?"),
        ("lag(z)", "c(NA, head(x, -1))"),
        ("np.std(z)", "divides by n"),
        ("print(z)", "could not find function"),
        ("frame.alpha", "frame$alpha"),
        ("frame$alhpa", "Did you mean 'alpha'?"),
        ("log(z, bsae = 2)", "Did you mean 'base'?"),
        ("log(z, 2, 3)", "too many arguments"),
        ("log(z, base = 2, b = 3)", "twice"),
        ("cut(z)", "needs its argument 'breaks'"),
        ("poly(z, 2, rwa = TRUE)", "no argument 'rwa'"),
        ("z + 1:4", "4 and 6 values"),
        ("f + 1", "this is a factor"),
        ("cbind(f, z)", "this is a factor"),
        ("ifelse(b, f, 0)", "into its codes"),
        ("f < 'hi'", "not ordered"),
        ("s < 3", "alphabetically"),
        ("b && b", "for columns write &"),
        ("z[c(1, -1)]", "cannot be mixed"),
        ("z[[9]]", "one element"),
        ("M[9, 1]", "beyond the 6 x 2"),
        ("rank(x)", 'na.last = "keep"'),
        ("poly(x, 2)", "missing or infinite"),
        ("poly(k, 4)", "distinct values"),
        ("bs(z, knots = 20)", "must lie between"),
        ("ns(z, knots = 13)", "inside its boundary"),
        ("relevel(f, 'high')", "Did you mean 'hi'?"),
        ("relevel(factor(k), 100000)", "put it in quotes"),
        ("cut(day, 2)", "takes numbers"),
        ("day * 2", "as.numeric"),
        ("as.Date('31.1.2020')", "give its layout"),
        ("1:1e12", "far longer than the data"),
        ("rep(z, 1e9)", "far longer than the data"),
        ("seq(0, 1, by = 1e-12)", "far longer than the data"),
        ("rnorm(1e10)", "far longer than the data"),
        ("matrix(1, 1e6, 1e6)", "far longer than the data"),
        ("cut(z, 1e5)", "at most 10,000"),
        ("poly(z, 1e9, raw = TRUE)", "10,000 columns"),
        ("bs(z, degree = 5000)", "at most 100"),
    ],
)
def test_a_refusal_names_the_cause(evaluate, text, message):
    with pytest.raises(RegressError, match=re.escape(message)):
        evaluate(text)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("log(x)", "NaNs produced"),
        ("as.numeric(g)", "cannot read 'u', 'v'"),
        ("bs(z, Boundary.knots = c(2, 9))", "beyond the boundary"),
    ],
)
def test_warnings(evaluate, text, message):
    with pytest.warns(RegressWarning, match=message):
        evaluate(text)


@pytest.mark.parametrize(
    ("python", "r_text"),
    [
        ("z ** 2", "z^2"),
        ("np.log(z) + math.sqrt(z)", "log(z) + sqrt(z)"),
        ("np.where(x > 0, np.pi, np.nan)", "ifelse(x > 0, pi, NA)"),
        ("mean(x, na_rm = True)", "mean(x, na.rm = TRUE)"),
        ("as_numeric(f)", "as.numeric(f)"),
        ("k * k", "k^2"),
    ],
)
def test_python_spellings_mean_the_same(evaluate, python, r_text):
    np.testing.assert_array_equal(as_vector(evaluate(python)), as_vector(evaluate(r_text)))


def test_draws_come_from_the_stream_in_the_order_written(evaluate):
    set_seed(1)
    expected = rnorm(6, sd=2) + sample(6)
    set_seed(1)
    np.testing.assert_array_equal(evaluate("rnorm(6, sd = 2) + sample(6)"), expected)


def test_functions_of_a_model():
    first = lm("dist ~ speed", data("cars"))
    by_hand = lm("y ~ x", {"y": abs(first.residuals()), "x": first.fitted()})
    assert list(lm("abs(resid(first)) ~ fitted(first)").coef()) == list(by_hand.coef())


def test_functions_of_a_model_take_its_type():
    first = glm("am ~ wt", "binomial", data("mtcars"))
    columns = {"y": first.residuals(type="pearson"), "x": first.predict(type="response")}
    second = lm("residuals(first, type = 'pearson') ~ predict(first, type = 'response')")
    assert list(second.coef()) == list(lm("y ~ x", columns).coef())


def test_the_reference_lists_exactly_the_functions_in_the_table():
    page = (Path(__file__).parents[2] / "docs" / "formulas.md").read_text("utf-8")
    section = page.partition("\n## Functions\n")[2].partition("\n#")[0]
    rows = [line for line in section.splitlines() if line.startswith("|")]
    listed = re.findall(r"`([\w.]+)[`(]", "\n".join(rows))
    assert sorted(listed) == sorted(name for name in FUNCTIONS if not name.startswith("np."))
