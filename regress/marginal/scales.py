"""The transformation of the response, read from the formula, and the way back from it."""

import math
from dataclasses import dataclass, replace

import numpy as np

from regress.base.values import Floats
from regress.errors import ArgumentError
from regress.fitting.links import Link
from regress.fitting.model import Model
from regress.language.deparser import deparse
from regress.language.syntax import Call, Chain, Constant, Node, Symbol, walk
from regress.printing.numbers import format_number

_BASES = {"log": math.e, "log1p": math.e, "log2": 2.0, "log10": 10.0}
_LOG_ODDS_RATIO = "log odds ratio"


@dataclass(frozen=True)
class Scale:
    """The response as ``multiple * f(y + shift)``: a root, a logarithm to `base`, or a `link`.

    Any other transformation has only its `name`, and `unknown` is its text in the formula.
    """

    name: str
    base: float | None = None
    shift: float = 0.0
    multiple: float = 1.0
    unknown: str | None = None
    link: Link | None = None

    @property
    def gives_ratios(self) -> bool:
        """Whether differences on this scale are the logarithms of ratios."""
        if self.link:
            return self.name in ("log", "logit")
        return self.base is not None and self.shift == 0 and self.multiple == 1

    def heading(self, is_contrast: bool) -> str:
        """What the column of back-transformed values is called."""
        if is_contrast:
            return "odds.ratio" if self.name == _LOG_ODDS_RATIO else "ratio"
        return self.link.response_name if self.link else "response"

    def of_contrasts(self) -> "Scale":
        """The scale of differences on this one."""
        return Scale(_LOG_ODDS_RATIO, math.e) if self.name == "logit" else self

    def back(self, values: Floats) -> Floats:
        """The responses that have these transformed values."""
        if self.unknown:
            raise ArgumentError(
                f"cannot transform back from {self.unknown}. The response scale is available "
                "after log, log2, log10, log1p or sqrt."
            )
        if self.link:
            return self.link.linkinv(values)
        inner = values / self.multiple
        with np.errstate(over="ignore"):
            undone = np.maximum(inner, 0) ** 2 if self.base is None else self.base**inner
        return np.asarray(undone - self.shift)

    def slope(self, values: Floats) -> Floats:
        """The derivative of `back`, for standard errors by the delta method."""
        if self.link:
            return self.link.mu_eta(values)
        undone = self.back(values) + self.shift
        rate = 2 * np.sqrt(undone) if self.base is None else math.log(self.base) * undone
        return np.asarray(rate / self.multiple)


def scale_of(model: Model) -> Scale | None:
    """The scale of the linear predictor, or None if it is that of the response."""
    link, response = model.link, model.terms.variables[0]
    if link and link.name != "identity":
        return Scale(link.name, link=link)
    functions = [node.function for node in walk(response) if isinstance(node, Call)]
    if not functions:
        return None
    name = "identity" if functions[0] == "I" else ".".join(dict.fromkeys(functions))
    return _known(response) or Scale(name, unknown=deparse(response))


def _known(node: Node) -> Scale | None:
    match node:
        case Chain((Constant(float(multiple) | int(multiple)), Call() as call), ("*",)):
            inner = _known(call) if multiple else None
            name = f"{format_number(multiple)}*{inner.name}" if inner else ""
            return inner and replace(inner, name=name, multiple=multiple)
        case Call("log", (first, second)) if first.value and first.name != "base":
            if isinstance(second.value, Constant) and isinstance(second.value.value, float | int):
                return _shifted("log", second.value.value, first.value)
        case Call(function, (only,)) if only.value and function in (*_BASES, "sqrt"):
            return _shifted(function, _BASES.get(function), only.value)
    return None


def _shifted(function: str, base: float | None, argument: Node) -> Scale:
    """Of the arithmetic inside the function, only an added constant is undone."""
    shift = 0.0
    match argument:
        case Chain((Symbol(), Constant(float(size) | int(size))), ("+" | "-" as sign,)):
            shift = size if sign == "+" else -size
        case Chain((Constant(float(size) | int(size)), Symbol()), ("+",)):
            shift = size
    written = f"(mu {'+' if shift > 0 else '-'} {format_number(abs(shift))})" if shift else ""
    return Scale(function + written, base, shift + (function == "log1p"))
