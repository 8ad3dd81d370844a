import re

import formulaic
import pytest

from regress import FormulaError
from regress.design.formulas import as_formula


@pytest.mark.parametrize(
    ("python", "r_text"),
    [
        ("y ~ a * b", "y ~ a + b + a:b"),
        ("y ~ 1", "y ~ 1"),
        ("y ~ a - 1", "y ~ 0 + a"),
        ("y + z ~ `a b`", "cbind(y, z) ~ `a b`"),
        ("np.log(y) ~ {a + 1} + I(b**2)", "np.log(y) ~ I(a + 1) + I(b^2)"),
        ("y ~ bs(a, knots=[2, 3])", "y ~ bs(a, knots = c(2, 3))"),
        ("y ~ {(a > 1) & (b < 2)}", "y ~ I((a > 1) & (b < 2))"),
        ("a + b", "~a + b"),
    ],
)
def test_a_formulaic_formula_is_rewritten_in_r(python, r_text):
    assert as_formula(formulaic.Formula(python)) == r_text


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ("y = x", 'Write it as "y ~ x"'),
        ("y ~ x ~ z", "has one ~"),
        ({"y": [1]}, "the formula comes first"),
        (None, "not a value of type NoneType"),
        (formulaic.Formula("y ~ a | b"), "several parts"),
        (formulaic.Formula("y ~ {k^1}"), "exclusive or"),
        (formulaic.Formula("y ~ np.log(`a b` ^ 2)"), "exclusive or"),
        (formulaic.Formula("y ~ {a > 1 & b}"), "work on bits"),
        (formulaic.Formula("y ~ {a - a[1]}"), "count from 0"),
    ],
)
def test_refusals(given, message):
    with pytest.raises(FormulaError, match=re.escape(message)):
        as_formula(given)
