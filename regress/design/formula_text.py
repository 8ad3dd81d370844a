"""Formulas from text, and back: ``as.formula``, ``reformulate``, ``all.vars`` and ``deparse``."""

from typing import Any

import numpy as np

from regress.arguments import checked_count, flag, one_text
from regress.base.strings.pasting import words_of
from regress.design import formulas
from regress.design.formulas import Formula
from regress.errors import ArgumentError
from regress.language.deparser import deparse_lines
from regress.language.syntax import symbols


def as_formula(object: Formula | str) -> Formula:
    """The formula that a text spells (R's ``as.formula``).

    Examples
    --------
    >>> as_formula(paste("y ~", "a+b"))
    y ~ a + b
    """
    return formulas.as_formula(object)


def reformulate(termlabels: Any, response: str | None = None, intercept: bool = True) -> Formula:
    """The formula with these terms (R's ``reformulate``).

    Examples
    --------
    >>> reformulate(["a", "log(b)"], "y")
    y ~ a + log(b)
    """
    terms, has_intercept = words_of(termlabels), flag("intercept", intercept)
    left = "" if response is None else one_text("response", response)
    if not terms:
        return formulas.as_formula(f"{left} ~ {int(has_intercept)}")
    return formulas.as_formula(f"{left} ~ {' + '.join(terms)}{'' if has_intercept else ' - 1'}")


def all_vars(expr: Formula | str) -> np.ndarray:
    """The names of the variables in a formula (R's ``all.vars``).

    Examples
    --------
    >>> show(all_vars("log(y) ~ a * b"))
    [1] "y" "a" "b"
    """
    found = symbols(formulas.as_formula(expr).node)
    return np.array(found, object if found else str)


def deparse(expr: Formula | str, width_cutoff: int = 60) -> np.ndarray | str:
    """A formula as text, in several strings if it passes `width_cutoff` (R's ``deparse``).

    Examples
    --------
    >>> deparse(formula(lm("dist ~ .", data("cars"))))
    'dist ~ speed'
    """
    if not formulas.is_formula(expr):
        raise ArgumentError(f"deparse() takes a formula, not a {type(expr).__name__}.")
    cutoff = checked_count("width_cutoff", width_cutoff, 20, 500)
    lines = deparse_lines(formulas.as_formula(expr).node, cutoff)
    return lines[0] if len(lines) == 1 else np.array(lines, object)
