"""What a transformation of the response adds to the log-likelihood of the response itself.

That is the sum of log |dz/dy| (Box and Cox, 1964). The fit holds only z, so the functions are
undone from the outside in, and the chain rule adds up their slopes.
"""

import math
import operator
from collections.abc import Callable
from functools import partial

import numpy as np

from regress.base.values import Floats
from regress.fitting.model import Model
from regress.fitting.observations import Observations
from regress.language.syntax import Call, Chain, Constant, Group, Member, Node, Symbol, Unary

# From a function's value, its argument and its slope there.
Undo = Callable[[Floats], tuple[Floats, Floats | float]]

_BASES = {"log": math.e, "log2": 2.0, "log10": 10.0}


def likelihood_shift(model: Model) -> float:
    """0 unless the response is one variable under logarithms, powers and arithmetic."""
    steps = _steps(model.terms.variables[0])
    if not steps:
        return 0.0
    return float(model.source.total(partial(_log_slopes, steps), operator.add, "likelihood"))


def _log_slopes(steps: list[Undo], rows: Observations, stripe: slice) -> float:
    values, total = rows.response(stripe)[:, 0], 0.0
    if rows.weights is not None:
        values = values[rows.weights[stripe] > 0]
    with np.errstate(all="ignore"):
        for undo in steps:
            values, slopes = undo(values)
            total += float(np.log(np.abs(np.broadcast_to(slopes, values.shape))).sum())
    return total


def _steps(node: Node) -> list[Undo]:
    steps: list[Undo] = []
    while not isinstance(node, Symbol | Member):
        if (layer := _outermost(node)) is None:
            return []
        node = layer[0]
        steps += layer[1:]
    return steps


def _outermost(node: Node) -> tuple[Node, *tuple[Undo, ...]] | None:
    """What the last operation was applied to, and how to undo it."""
    match node:
        case Group(inner):
            return (inner,)
        case Unary("-", inner):
            return inner, partial(_linear, -1, 0)
        case Call("log", (first, second)) if first.value and first.name != "base":
            base = _number(second.value)
            return (first.value, partial(_log, base)) if base else None
        case Call(name, (only,)) if only.value:
            known: dict[str, tuple[Undo, ...]] = {
                **{function: (partial(_log, base),) for function, base in _BASES.items()},
                "I": (),
                "log1p": (partial(_log, math.e), partial(_linear, 1, 1)),
                "sqrt": (partial(_power, 0.5),),
                "exp": (_exp,),
            }
            return (only.value, *known[name]) if name in known else None
        case Chain((left, right), (sign,)):
            if (size := _number(right)) is not None:
                return _arithmetic(left, sign, size, is_first=True)
            if (size := _number(left)) is not None:
                return _arithmetic(right, sign, size, is_first=False)
    return None


def _arithmetic(
    inner: Node, sign: str, size: float, is_first: bool
) -> tuple[Node, *tuple[Undo, ...]] | None:
    match sign, is_first:
        case ("+", _) | ("-", True):
            return inner, partial(_linear, 1, size if sign == "+" else -size)
        case "-", False:
            return inner, partial(_linear, -1, size)
        case ("*", _) | ("/", True) if size:
            return inner, partial(_linear, size if sign == "*" else 1 / size, 0)
        case "/", False if size:
            return inner, partial(_linear, size, 0), partial(_power, -1)
        case "^", True if size:
            return inner, partial(_power, size)
    return None


def _number(node: Node | None) -> float | None:
    match node:
        case Constant(float(value) | int(value)):
            return float(value)
        case Group(inner):
            return _number(inner)
        case Unary("-", inner):
            return (size := _number(inner)) and -size
        case Chain((top, bottom), ("/",)) if divisor := _number(bottom):
            return (size := _number(top)) and size / divisor
    return None


def _linear(slope: float, shift: float, z: Floats) -> tuple[Floats, float]:
    return (z - shift) / slope, slope


def _log(base: float, z: Floats) -> tuple[Floats, Floats]:
    return base**z, base**-z / np.log(base)


def _exp(z: Floats) -> tuple[Floats, Floats]:
    return np.log(z), z


def _power(power: float, z: Floats) -> tuple[Floats, Floats]:
    size = np.abs(z) ** (1 / power)
    return np.copysign(size, z), power * size ** (power - 1)
