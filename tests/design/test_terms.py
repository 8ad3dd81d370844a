import re

import pytest

from regress import FormulaError, RegressWarning, lm
from regress.design.formulas import as_formula
from regress.design.terms import _expand, terms_of, updated_formula

COLUMNS = ["y", "a", "b", "c", "d e"]
MANY = [f"v{i}" for i in range(5000)]


def test_formulas_expand_as_in_r(r):
    for text, expected in r.values["expanded"].items():
        # R ignores the power of a single term, which we refuse where it is written.
        terms = _expand(as_formula(text), tuple(COLUMNS), checks_powers=False)
        found = {
            "labels": [*terms.labels],
            "intercept": terms.intercept,
            "offsets": len(terms.offsets),
        }
        assert found == expected, text


def test_formulas_are_updated_as_in_r(r):
    for pair, expected in r.values["updated"].items():
        assert updated_formula(*map(as_formula, pair.split("; "))).text == expected


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("y ~ a + (1 | b)", "mixed-model term"),
        ("y ~ 2 * a", "inside I()"),
        ("y ~ 1 / a", "write I(1/a)"),
        ("y ~ a^0.5", "write I(a^0.5)"),
        ("y ~ a + a^2", "write I(a^2)"),
        ("y ~ b:a**2", "write I(a^2)"),
        ("y ~ log(a)^2", "write I(log(a)^2)"),
        ("y ~ (a - mean(a))^2", "write I((a - mean(a))^2)"),
        ("y ~ 'a'", "for a column write `a`"),
        ("y ~ .^6", "more than 10,000 terms"),
        ("y ~ " + "*".join(MANY[:15]), "more than 10,000 terms"),
    ],
)
def test_refusals(text, message):
    with pytest.raises(FormulaError, match=re.escape(message)):
        terms_of(as_formula(text), MANY[:200])


def test_the_dot_may_be_squared_even_if_it_is_one_term():
    old = as_formula("y ~ a")
    assert terms_of(as_formula("y ~ .^2"), ["y", "a"]).labels == ("a",)
    assert updated_formula(old, as_formula(". ~ (.)^2")) == "y ~ a"
    with pytest.raises(FormulaError, match=re.escape("I(a^2)")):
        updated_formula(old, as_formula(". ~ . + a^2"))


def test_a_typed_sum_of_thousands_of_terms_is_not_nesting(cars):
    assert list(terms_of(as_formula("y ~ " + " + ".join(MANY))).labels) == MANY
    total = lm("mpg ~ I(" + " + ".join(["hp"] * 5000) + ")", cars)
    assert list(total.coef()) == list(lm("mpg ~ I(5000 * hp)", cars).coef())


def test_the_response_is_dropped_from_the_right():
    with pytest.warns(RegressWarning, match="response appeared"):
        assert terms_of(as_formula("y ~ y + a")).labels == ("a",)


def test_a_dot_needs_data():
    with pytest.raises(FormulaError, match="no data is given"):
        lm("y ~ .")
