"""Linear equations in the coefficients, read from text and written back."""

import math
import re
from collections.abc import Iterator, Sequence

import numpy as np

from regress.base.values import Floats
from regress.errors import FormulaError, did_you_mean, listing
from regress.printing.numbers import number_label

_NUMBER = re.compile(r"(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?")
_OPERATORS = "+-*/="
_END_OF_NAME = re.compile(r"\s*([-+*/=]|\Z)")

# An operator, a number, or the position of a coefficient.
Token = str | float | int


class EquationReader:
    """Reads text such as ``2*Area - Adjacent = 1``.

    R's parser cannot: names such as ``factor(cyl)6`` and ``age18-25`` are not expressions. So the
    text is matched against the names themselves, the longest first.
    """

    def __init__(self, names: Sequence[str]) -> None:
        self.names = list(names)
        self._longest_first = sorted(names, key=len, reverse=True)

    def read(self, text: str) -> tuple[Floats, float]:
        """The multiplier of each coefficient, and the constant that their sum equals."""
        tokens = list(self._tokens(text))
        if tokens.count("=") > 1:
            raise _error(text, "has more than one =. Pass a list, with one equation in each item.")
        if "=" not in tokens:
            tokens += ["=", 0.0]
        middle = tokens.index("=")
        row = self._sum(tokens[:middle], text) - self._sum(tokens[middle + 1 :], text)
        return row[:-1], -row[-1] + 0.0

    def _tokens(self, text: str) -> Iterator[Token]:
        rest = text.strip()
        while rest:
            token: Token
            if found := self._name_at(rest):
                name, end = found
                if self.names.count(name) > 1:
                    raise _error(text, f"names {name!r}, as two coefficients are. Use a matrix.")
                token = self.names.index(name)
            elif number := _NUMBER.match(rest):
                token, end = float(number[0]), number.end()
            elif rest[0] in _OPERATORS:
                token, end = rest[0], 1
            else:
                word = re.split(r"[-+*/=](?![^(]*\))", rest[:200], maxsplit=1)[0].strip()
                advice = did_you_mean(word, self.names)
                raise _error(
                    text,
                    f"names {word!r}, which is not a coefficient.{advice} "
                    f"The coefficients are {listing(self.names, 12)}.",
                )
            yield token
            rest = rest[end:].lstrip()

    def _name_at(self, text: str) -> tuple[str, int] | None:
        """The name that `text` starts with, and where it ends; failing that, but for blanks."""
        for name in self._longest_first:
            if text.startswith(name) and _END_OF_NAME.match(text, len(name)):
                return name, len(name)
        ends = [match.end() for match in re.finditer(r"\S", text)]
        squeezed = "".join(text.split())
        for name in self._longest_first:
            bare = "".join(name.split())
            if squeezed.startswith(bare) and _END_OF_NAME.match(text, ends[len(bare) - 1]):
                return name, ends[len(bare) - 1]
        return None

    def _sum(self, tokens: list[Token], text: str) -> Floats:
        """The multipliers on one side of the equation, with its constant last."""
        terms: list[list[Token]] = [[]]
        for previous, token in zip(["=", *tokens], tokens, strict=False):
            if token in ("+", "-") and not isinstance(previous, str):
                terms.append([])
            terms[-1].append(token)
        row = np.zeros(len(self.names) + 1)
        for term in terms:
            position, multiplier = _product(term, text)
            row[position] += multiplier
        return row


def _product(term: list[Token], text: str) -> tuple[int, float]:
    """The coefficient in a term, or -1 if it is a constant, and the product of the rest."""
    position, multiplier, operator = -1, 1.0, "*"
    for token in term:
        if token in ("+", "-"):
            multiplier *= -1 if token == "-" else 1
            continue
        if isinstance(token, int):
            if position >= 0 or operator == "/":
                raise _error(text, "is not linear: coefficients can only be scaled and added.")
            position = token
        elif bool(operator) == isinstance(token, str):
            raise _error(text, "has two numbers or two operators in a row.")
        elif isinstance(token, float):
            multiplier *= token if operator == "*" else 1 / token if token else math.inf
        operator = token if isinstance(token, str) else ""
    if operator:
        raise _error(text, 'is incomplete. Write it like "2*x1 - x2 = 1".')
    if not math.isfinite(multiplier):
        raise _error(text, "has a multiplier that is not finite.")
    return position, multiplier


def _error(text: str, problem: str) -> FormulaError:
    return FormulaError(f"the hypothesis {text[:200]!r} {problem}")


def _signed(value: float) -> str:
    return "- " * bool(value < 0) + number_label(abs(value))


def equation_text(row: Floats, constant: float, names: Sequence[str]) -> str:
    """The equation as car writes it, with two blanks before a plus."""
    return f"{combination_text(row, names, '  + ')} = {_signed(constant)}"


def combination_text(row: Floats, names: Sequence[str], plus: str = " + ") -> str:
    """The sum of the coefficients, each times its multiplier."""
    terms = (
        (" - " if row[j] < 0 else plus)
        + ("" if abs(row[j]) == 1 else f"{number_label(abs(row[j]))} ")
        + names[j]
        for j in np.flatnonzero(row).tolist()
    )
    return "".join(terms).removeprefix(plus).lstrip()
