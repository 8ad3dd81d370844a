"""MASS's ``fractions``."""

import math
from fractions import Fraction

import numpy as np

from regress.arguments import checked_count
from regress.base.elements import numbers_of
from regress.base.labels import like
from regress.base.sharing import for_python
from regress.base.strings.formatting import noquote
from regress.base.values import Vector, text_from
from regress.printing.numbers import format_number
from regress.printing.text import justify
from regress.results.labelled import NamedMatrix, NamedVector, PlainVector


class _AsFractions:
    """Only the result itself prints so: what is computed from it is plain numbers."""

    text = ""

    def __repr__(self) -> str:
        return self.text


class FractionVector(_AsFractions, NamedVector):
    """Numbers that print as fractions."""


class _UnnamedFractions(_AsFractions, PlainVector):
    pass


class FractionMatrix(_AsFractions, NamedMatrix):
    """A matrix that prints as fractions."""


@for_python
def fractions(x: Vector, cycles: int = 10, max_denominator: int = 2000) -> Vector:
    """Numbers that print as the fractions nearest to them (MASS's ``fractions``).

    Each continued fraction stops after `cycles` terms, or before one above `max_denominator`.

    Examples
    --------
    >>> fractions([0.25, 1 / 3])
    [1] 1/4 1/3
    """
    limits = (
        checked_count("cycles", cycles, 1, 100),
        checked_count("max_denominator", max_denominator, 1),
    )
    numbers = numbers_of(x)
    texts = [str(_ratio(e, *limits)) if math.isfinite(e) else format_number(e) for e in numbers]
    plain = like(x, numbers)
    kind = _UnnamedFractions if isinstance(plain, np.ndarray) else FractionVector
    result = (FractionMatrix if plain.ndim == 2 else kind)(plain, copy=True)
    result.text = repr(noquote(like(x, text_from(justify(texts, right=True)))))
    return result


def _ratio(number: float, cycles: int, largest: int) -> Fraction:
    whole = math.floor(number)
    if not cycles or (rest := number - whole) * (largest + 1) <= 1:
        return Fraction(whole)
    return whole + 1 / _ratio(1 / rest, cycles - 1, largest)
