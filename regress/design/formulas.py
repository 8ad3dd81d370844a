"""A model formula: an optional response, a tilde and a right-hand side."""

import ast
import re
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

from regress.errors import FormulaError
from regress.language.deparser import deparse, deparse_lines, quote_name
from regress.language.parser import parse
from regress.language.python_source import translate
from regress.language.syntax import Chain, Node, Unary, symbols
from regress.settings import settings


@dataclass(frozen=True, eq=False, repr=False)
class Formula:
    """A parsed formula. It prints as in R, and goes wherever a formula's text does."""

    response: Node | None
    right: Node

    @property
    def node(self) -> Node:
        """The whole formula as one expression."""
        if self.response is None:
            return Unary("~", self.right)
        return Chain((self.response, self.right), ("~",))

    @cached_property
    def text(self) -> str:
        """The formula on one line."""
        return deparse(self.node)

    @property
    def words(self) -> list[str]:
        """The tilde and the sides, which are the elements that ``paste`` finds."""
        return ["~", *(deparse(side) for side in (self.response, self.right) if side is not None)]

    @cached_property
    def has_dot(self) -> bool:
        """Whether ``.`` stands on the right."""
        return "." in symbols(self.right)

    def __repr__(self) -> str:
        return "\n".join(deparse_lines(self.node))

    def __eq__(self, other: object) -> bool:
        return self.text == (other.text if isinstance(other, Formula) else other)

    def __hash__(self) -> int:
        return hash(self.text)


def is_formula(x: Any) -> bool:
    """Whether `x` is a formula, for verbs that take either that or data."""
    return isinstance(x, str | Formula) or type(x).__module__.startswith("formulaic")


def as_formula(formula: Any) -> Formula:
    """A formula from its text, from a formulaic Formula, or as it is."""
    if isinstance(formula, str):
        return _from_text(formula, settings.scipen)
    if isinstance(formula, Formula):
        return formula
    if type(formula).__module__.partition(".")[0] == "formulaic":
        return as_formula(_formulaic_text(formula))
    if hasattr(formula, "columns") or isinstance(formula, dict):
        raise FormulaError('the formula comes first and the data second, as in lm("y ~ x", data).')
    raise FormulaError(
        f'a formula is text such as "y ~ x", not a value of type {type(formula).__name__}.'
    )


@lru_cache(maxsize=256)
def _from_text(text: str, _scipen: int) -> Formula:
    if "~" not in text:
        example = text.replace("=", "~") if text.count("=") == 1 and "(" not in text else "y ~ x"
        raise FormulaError(f'the formula {text[:200]!r} has no ~. Write it as "{example}".')
    match parse(text):
        case Unary("~", right):
            return Formula(None, right)
        case Chain((response, right), ("~",)):
            return Formula(response, right)
        case other:
            raise other.error('a formula has one ~, outside any parentheses: "y ~ x".')


def _formulaic_text(formula: Any) -> str:
    def written(terms: Any) -> list[str]:
        if isinstance(terms, tuple):
            raise FormulaError("a formula with several parts (|) is not a linear model.")
        return [
            ":".join(
                quote_name(each.expr) if each.eval_method.value == "lookup" else _as_call(each.expr)
                for each in term.factors
            )
            for term in terms
        ]

    responses = written(getattr(formula, "lhs", []))
    terms = written(getattr(formula, "rhs", formula))
    # formulaic lists the intercept as a term when there is one.
    right = ([term for term in terms if term != "1"] or ["1"]) if "1" in terms else ["0", *terms]
    left = f"cbind({', '.join(responses)})" if len(responses) > 1 else "".join(responses)
    return f"{left} ~ {' + '.join(right)}"


def _as_call(code: str) -> str:
    """Python arithmetic from formulaic's braces needs I(), or it would be read as terms."""
    source = ast.parse(re.sub("`[^`]*`", "name", code).strip(), mode="eval").body
    for part in ast.walk(source):
        if difference := _differs_in_r(part):
            raise FormulaError(
                f"{code} in a formulaic Formula is Python, where {difference}. "
                "Pass the formula as a string, which is read as R."
            )
    # Python's lists and d["x"] are not R's brackets.
    node = (translate(source) if "[" in code and "`" not in code else None) or parse(code)
    return f"I({deparse(node)})" if isinstance(node, Chain | Unary) else deparse(node)


def _differs_in_r(part: ast.AST) -> str | None:
    """How Python's meaning differs, for text that R would also read."""
    match part:
        case ast.BinOp(_, ast.BitXor()):
            return "^ is exclusive or, and a power is **"
        case ast.BinOp(_, ast.Mod()):
            return "% is a remainder, which R writes %%"
        case ast.BinOp(left, ast.BitAnd() | ast.BitOr(), right):
            if not (_is_condition(left) and _is_condition(right)):
                return "& and | work on bits unless they join comparisons in parentheses"
        case ast.Subscript(_, index):
            if not (isinstance(index, ast.Constant) and isinstance(index.value, str)):
                return "positions count from 0"
    return None


def _is_condition(part: ast.expr) -> bool:
    is_joined = isinstance(part, ast.BinOp) and isinstance(part.op, ast.BitAnd | ast.BitOr)
    return is_joined or isinstance(part, ast.Compare)
