"""``stem``. Its layout is read off R's output, which fixtures/base/stem_leaf.R records."""

import math

import numpy as np

from regress.arguments import checked_amount, checked_count
from regress.base.elements import numbers_of
from regress.base.sharing import for_python
from regress.base.values import Vector
from regress.errors import ArgumentError, DataError

MAX_SCALE = 1000


@for_python
def stem(x: Vector, scale: float = 1, width: int = 80, atom: float = 1e-8) -> None:
    """Print a stem-and-leaf plot of the finite values (R's ``stem``).

    A `scale` of 2 makes it about twice as long, and `atom` is the least range that it covers.
    As in R, a line shows ``width - 12`` leaves, and counts those past `width`.

    Examples
    --------
    >>> stem([10, 11, 23, 37])  # doctest: +ELLIPSIS
    <BLANKLINE>
      The decimal point is 1 digit(s) to the right of the |
    <BLANKLINE>
      1 | 01
    ...
    """
    values = np.sort((numbers := numbers_of(x))[np.isfinite(numbers)])
    stretch = checked_amount("scale", scale, zero_ok=False)
    if not len(values):
        raise DataError("there are no finite values to plot.")
    if stretch > MAX_SCALE:
        raise ArgumentError(f"scale must be at most {MAX_SCALE}.")
    least = checked_amount("atom", atom, zero_ok=False)
    if np.ptp(values):
        size, power = _line_length(least + np.ptp(values) / stretch, len(values))
    else:
        size, power = 10, math.floor(math.log10(least + abs(values[0]) / stretch))
    # In leaves. Lines run outwards from zero, and those below it count from -1.
    leaves = np.floor(np.abs(values) * 10.0 ** (1 - power) + 0.5).astype(np.int64)
    places = np.where(values < 0, -1 - leaves // size, leaves // size)
    lowest = min(places[0], math.floor(values[0] * 10.0 ** (1 - power) / size))
    lines = range(min(places[0], max(lowest, 0)), places[-1] + 1)
    stems = [f"{'-' * (k < 0)}{(k if k >= 0 else -1 - k) * size // 10}" for k in lines]
    indent = max(len(str(int(lowest * size / 10))), len(stems[-1].lstrip("-")))
    room = max(checked_count("width", width) - 12, 1)
    side = f"{abs(power)} digit(s) to the {'left' if power < 0 else 'right'} of" if power else "at"
    print(f"\n  The decimal point is {side} the |\n")
    for place, label in zip(lines, stems, strict=True):
        digits = "".join(map(str, leaves[places == place] % 10))
        more = f"+{len(digits) - width}" if len(digits) > width else ""
        print(f"  {label:>{indent}} | {digits[:room]}{more}")
    print()


def _line_length(span: float, count: int) -> tuple[int, int]:
    """The leaves that one line covers, and the power of ten of a stem.

    A line covers 1, 2 or 5 times a power of ten: the least that is a fifth of the span, or one
    such step less past 25 values, and two past 100.
    """
    power = math.floor(math.log10(span / 5))
    rung = 3 * power + int(np.searchsorted([1, 2, 5], span / 5 / 10.0**power))
    power, kind = divmod(rung - (count > 25) - (count > 100), 3)
    return (10, 20, 5)[kind], power + (kind == 2)
