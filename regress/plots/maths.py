"""Labels of mathematics, from R's notation (its ``plotmath``) to matplotlib's."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from regress.base.values import Coded, as_vector, strings_of
from regress.errors import ArgumentError
from regress.language.evaluator import Evaluator, Learned
from regress.language.parser import parse
from regress.language.scope import caller_variables
from regress.language.syntax import Call, Chain, Constant, Group, Index, Node, Symbol, Unary
from regress.printing.numbers import format_number

_SMALL = "alpha beta gamma delta zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau upsilon"
_CAPITAL = "Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega"
_OTHERS = "phi chi psi omega vartheta varphi varsigma ldots cdots nabla aleph"
_NAMES = {
    **{name: f"\\{name} " for name in f"{_SMALL} {_CAPITAL} {_OTHERS}".split()},
    "epsilon": r"\varepsilon ",
    "infinity": r"\infty ",
    "partialdiff": r"\partial ",
    "degree": "°",
    "...": r"\ldots ",
}
_OPERATORS = {
    "*": "",
    "~": r"\ ",
    "==": "=",
    "!=": r"\neq ",
    "<=": r"\leq ",
    ">=": r"\geq ",
    "%+-%": r"\pm ",
    "%*%": r"\times ",
    "%/%": r"\div ",
    "%.%": r"\cdot ",
    "%~%": r"\sim ",
    "%~~%": r"\approx ",
    "%==%": r"\equiv ",
    "%prop%": r"\propto ",
    "%in%": r"\in ",
    "%->%": r"\rightarrow ",
    "%<-%": r"\leftarrow ",
    "%=>%": r"\Rightarrow ",
    **{operator: operator for operator in "+-/<>:|"},
}
_WRAPPERS = {
    **{name: f"\\{name}" for name in ("hat", "tilde", "dot", "widehat", "widetilde", "phantom")},
    "bar": r"\overline",
    "sqrt": r"\sqrt",
    "ring": r"\mathring",
    "plain": r"\mathrm",
    "bold": r"\mathbf",
    "italic": r"\mathit",
    "bolditalic": r"\mathbfit",
}
_LARGE = {"sum": r"\sum", "prod": r"\prod", "integral": r"\int"}


@dataclass(frozen=True)
class Maths:
    """A label to be set as mathematics: R's `source`, and matplotlib's `markup`."""

    source: str
    markup: str

    def __repr__(self) -> str:
        return f"expression({self.source})"


def expression(*labels: str) -> Maths | list[Maths]:
    """Mathematics for a label, in R's notation (R's ``expression``). Other text stays text.

    Parameters
    ----------
    *labels : str
        Such as ``"hat(beta)[1]"``, ``"R^2 == 0.9"`` or ``'"Mean of" ~ bar(x)'``.

    Returns
    -------
    Maths or list
        For `main`, `xlab`, `text`, `legend` and the like; a list if there are several.

    Examples
    --------
    >>> axes = plot([1, 2], ylab=expression("hat(beta)[1]"))
    """
    made = [bquote(label, {}) for label in labels]
    return made[0] if len(made) == 1 else made


def bquote(expr: str, where: Mapping[str, Any] | None = None) -> Maths:
    """The same as `expression`, with the value of whatever is in ``.()`` (R's ``bquote``).

    Parameters
    ----------
    expr : str
    where : dict, optional
        The variables to use, in place of the caller's.

    Returns
    -------
    Maths

    Examples
    --------
    >>> r2 = 0.6511
    >>> axes = plot([1, 2], main=bquote("R^2 == .(round(r2, 2))"))
    """
    if not isinstance(expr, str):
        raise ArgumentError(f'mathematics is given as text, such as "hat(beta)", not {expr!r:.80}.')
    values = Evaluator({}, 0, caller_variables(where), Learned())
    return Maths(expr, rf"$\mathdefault{{{_markup(parse(expr), values)}}}$")


def _markup(node: Node | None, values: Evaluator) -> str:
    match node:
        case None:
            return ""
        case Symbol(name):
            return _NAMES.get(name) or (name if name.isascii() and name.isalnum() else _words(name))
        case Constant(value, text):
            return _words(value if isinstance(value, str) else text)
        case Group(inner):
            return f"({_markup(inner, values)})"
        case Unary(operator, operand) if operator in _OPERATORS:
            return _OPERATORS[operator] + _markup(operand, values)
        case Chain(operands, operators) if set(operators) <= {"^", *_OPERATORS}:
            first, *rest = (_markup(each, values) for each in operands)
            for operator, part in zip(operators, rest, strict=True):
                if operator != "^":
                    first += _OPERATORS[operator] + part
                else:
                    # A power stands over a subscript, as in x[i]^2.
                    is_indexed = isinstance(operands[0], Index) and len(rest) == 1
                    first = f"{first}^{{{part}}}" if is_indexed else f"{{{first}}}^{{{part}}}"
            return first
        case Index(target, arguments):
            below = ",".join(_markup(each.value, values) for each in arguments)
            return f"{{{_markup(target, values)}}}_{{{below or _words(' ')}}}"
        case Call(".", (argument,)) if argument.value is not None:
            found = values.value(argument.value)
            is_text = isinstance(found, Coded)
            words = strings_of(found) if is_text else map(format_number, as_vector(found))
            return _words(", ".join(map(str, words)))
        case Call(name, arguments):
            return _function(name, [_markup(each.value, values) for each in arguments], values)
    raise node.error("this has no meaning in a label of mathematics.")


def _function(name: str, parts: list[str], values: Evaluator) -> str:
    if name in ("paste", "{"):
        return "".join(parts)
    if name == "list":
        return r",\ ".join(parts)
    if name in _WRAPPERS and len(parts) == 1:
        return f"{_WRAPPERS[name]}{{{parts[0]}}}"
    if name in ("frac", "over", "atop") and len(parts) == 2:
        rule = r"\genfrac{}{}{0}{0}" if name == "atop" else r"\frac"
        return f"{rule}{{{parts[0]}}}{{{parts[1]}}}"
    if name == "abs" and len(parts) == 1:
        return f"|{parts[0]}|"
    if name == "group" and len(parts) == 3:
        return "".join(parts)
    if name in _LARGE and 1 <= len(parts) <= 3:
        ends = "".join(f"{at}{{{end}}}" for at, end in zip("_^", parts[1:], strict=False) if end)
        return f"{_LARGE[name]}{ends} {parts[0]}"
    return _markup(Symbol(name), values) + "(" + r",\ ".join(parts) + ")"


def _words(text: str) -> str:
    """Text among the mathematics. What would be markup there is set apart."""
    apart = {"\\": r"\backslash ", "$": r"\$", "{": r"\{", "}": r"\}", " ": r"\ ", "\n": r"\ "}
    pieces = re.split(r"([\\${} \n])", text)
    return "".join(apart.get(each, rf"\text{{{each}}}") for each in pieces if each) or r"\hspace{0}"
