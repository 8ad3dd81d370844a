"""Kernel density estimates, by Silverman's (1982) binning and convolution."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from regress.arguments import checked_amount, checked_count, flag, numbers, one_number
from regress.base.data_summary import summarise_data
from regress.base.values import Floats
from regress.errors import ArgumentError, DataError, choose, warn
from regress.language.deparser import deparse_lines
from regress.language.scope import ArgumentText
from regress.language.syntax import Argument, Call, Constant, Node
from regress.numerics.descriptive import quantiles
from regress.plots.canvas import one_axes
from regress.plots.marks import MARKS, draw_marks, draw_rule
from regress.plots.style import FRAME, Style, line_look
from regress.printing.numbers import format_general, number_label
from regress.results.records import Record

if TYPE_CHECKING:
    from matplotlib.axes import Axes

# Each bounded kernel on (-1, 1), and its variance there.
_BOUNDED: dict[str, tuple[Callable[[Floats], Any], float]] = {
    "epanechnikov": (lambda u: 3 / 4 * (1 - u**2), 1 / 5),
    "rectangular": (lambda u: np.full(len(u), 1 / 2), 1 / 3),
    "triangular": (lambda u: 1 - np.abs(u), 1 / 6),
    "biweight": (lambda u: 15 / 16 * (1 - u**2) ** 2, 1 / 7),
    "cosine": (lambda u: (1 + np.cos(np.pi * u)) / 2, 1 / 3 - 2 / np.pi**2),
    "optcosine": (lambda u: np.pi / 4 * np.cos(np.pi * u / 2), 1 - 8 / np.pi**2),
}
_MAX_POINTS = 2**20


@dataclass(frozen=True, eq=False, repr=False)
class Density(Record):
    """The estimate `y` at each `x`, from `n` values with the bandwidth `bw`."""

    x: Floats
    y: Floats
    bw: float
    n: int
    call: str
    data_name: str

    def __repr__(self) -> str:
        return (
            f"\nCall:\n\t{self.call}\n\nData: {self.data_name} ({self.n} obs.);\t"
            f"Bandwidth 'bw' = {format_general(self.bw, 4)}\n\n{summarise_data(self.tidy())!r}"
        )

    def tidy(self) -> pd.DataFrame:
        """The points, one in each row."""
        return pd.DataFrame({"x": self.x, "y": self.y}, pd.RangeIndex(1, len(self.x) + 1))

    def plot(self, *, zero_line: bool = True, ax: Axes | None = None, **options: Any) -> Axes:
        """Draw the curve, with R's graphical parameters."""
        style = Style(options, (*FRAME, *MARKS, "log"), self.plot, type="l")
        draw_marks(axes := one_axes(ax), self.x, self.y, slice(None), style)
        if flag("zero_line", zero_line):
            draw_rule(axes, "h", 0, line_look("gray", 1, 0.5))
        xlab = f"N = {self.n}   Bandwidth = {format_general(self.bw, 4)}"
        style.frame(axes, self.call.replace(".default", "", 1), xlab, "Density")
        return axes


def density(
    x: Any,
    bw: str | float = "nrd0",
    adjust: float = 1,
    kernel: str = "gaussian",
    weights: Any = None,
    *,
    n: int = 512,
    from_: float | None = None,
    to: float | None = None,
    cut: float = 3,
    na_rm: bool = False,
) -> Density:
    """Estimate a density with a kernel (R's ``density``).

    Parameters
    ----------
    x : vector
    bw : float or {"nrd0", "nrd", "SJ"}
        The standard deviation of the kernel, or the rule for it: Silverman's, Scott's, or
        Sheather and Jones'.
    adjust : float
        A multiple of the bandwidth.
    kernel : str
        "gaussian", "epanechnikov", "rectangular", "triangular", "biweight", "cosine" or
        "optcosine".
    weights : vector, optional
        The share of each value.
    n : int
    from_, to, cut : float
        The estimate is at `n` points between these, by default `cut` bandwidths past the data.
    na_rm : bool

    Returns
    -------
    Density
        For `plot`, `lines` and `polygon`.

    Examples
    --------
    >>> show(density(data("faithful")["waiting"])["bw"])
    [1] 3.987559
    """
    given = {"bw": bw, "adjust": adjust, "kernel": kernel, "weights": weights, "n": n}
    given.update(from_=from_, to=to, cut=cut, na_rm=na_rm)
    written = ArgumentText(density, "x", x)
    values, shares = _sample(x, weights, flag("na_rm", na_rm))
    is_finite = np.isfinite(values)
    if not is_finite.any():
        raise DataError("x has no finite values to estimate a density from.")
    width = checked_amount("adjust", adjust, zero_ok=False) * _bandwidth(values[is_finite], bw)
    reach = one_number("cut", cut) * width
    start = values[is_finite].min() - reach if from_ is None else one_number("from_", from_)
    stop = values[is_finite].max() + reach if to is None else one_number("to", to)
    if start > stop:
        raise ArgumentError(f"from_ is {start:g}, which is past to, {stop:g}.")
    places = np.linspace(start, stop, checked_count("n", n, 1, _MAX_POINTS))
    count = max(512, 2 ** math.ceil(math.log2(len(places))))
    grid = np.linspace(start - 4 * width, stop + 4 * width, count)
    distances = (grid[1] - grid[0]) * np.arange(1 - count, count)
    shape = _kernel(choose("kernel", kernel, ["gaussian", *_BOUNDED]), distances / width) / width
    masses = _binned(values[is_finite], shares[is_finite], grid)
    product = np.fft.rfft(masses, 2 * count) * np.fft.rfft(shape, 2 * count)
    heights = np.maximum(np.fft.irfft(product)[count - 1 : -1], 0)
    call = _call(written, given)
    return Density(places, np.interp(places, grid, heights), width, len(values), call, str(written))


def _call(x: ArgumentText, given: dict[str, Any]) -> str:
    defaults = {"bw": "nrd0", "adjust": 1, "kernel": "gaussian", "n": 512, "cut": 3, "na_rm": False}
    arguments = [Argument(x.node, "x")]
    for name, value in given.items():
        if value is not None and not (np.isscalar(value) and value == defaults.get(name)):
            arguments.append(Argument(_written(name, value), name.rstrip("_").replace("_", ".")))
    return "".join(deparse_lines(Call("density.default", tuple(arguments))))


def _written(name: str, value: Any) -> Node:
    node = ArgumentText(density, name, value).node
    if getattr(node, "name", None) != name or not np.isscalar(value):
        return node
    # With no source to read, the value stands for itself.
    is_word = isinstance(value, bool | str)
    word = f'"{value}"' if isinstance(value, str) else str(value).upper()
    return Constant(None, word if is_word else number_label(float(value)))  # type: ignore[arg-type]


def _sample(x: Any, weights: Any, na_rm: bool) -> tuple[Floats, Floats]:
    values = numbers("x", x)
    is_known = ~np.isnan(values)
    if not na_rm and not is_known.all():
        raise DataError("x has missing values; pass na_rm=True to leave them out.")
    shares = np.full(len(values), 1 / (len(values) or 1))
    if weights is not None:
        shares = numbers("weights", weights)
        if len(shares) != len(values) or not np.all(np.isfinite(shares) & (shares >= 0)):
            raise ArgumentError(f"weights must be {len(values)} finite numbers, none negative.")
    if np.isclose(shares.sum(), 1) and shares[is_known].any():
        return values[is_known], shares[is_known] / shares[is_known].sum()
    if weights is not None:
        warn("the weights do not add up to 1, so the estimate is not a true density.")
    return values[is_known], shares[is_known]


def _kernel(name: str, distances: Floats) -> Floats:
    """The kernel, scaled to a standard deviation of 1."""
    if name == "gaussian":
        return np.asarray(np.exp(-(distances**2) / 2) / math.sqrt(2 * math.pi))
    shape, variance = _BOUNDED[name]
    u = distances * math.sqrt(variance)
    return np.where(np.abs(u) < 1, shape(u) * math.sqrt(variance), 0)


def _binned(values: Floats, shares: Floats, grid: Floats) -> Floats:
    """Each share split between its two neighbours on the grid, the nearer taking more."""
    count = len(grid)
    places = np.clip((values - grid[0]) / (grid[1] - grid[0]), -1, count) + 1
    below = places.astype(int)
    upper = shares * (places - below)
    masses = np.bincount(below, shares - upper, count + 3) + np.bincount(
        below + 1, upper, count + 3
    )
    return np.asarray(masses[1 : count + 1], float)


def _bandwidth(x: Floats, bw: Any) -> float:
    if not isinstance(bw, str):
        return checked_amount("bw", bw, zero_ok=False)
    rule = choose("bw", bw.lower(), ("nrd0", "nrd", "sj"))
    if len(x) < 2:
        raise DataError("a bandwidth cannot be chosen from one value; give bw a number.")
    deviation = float(np.std(x, ddof=1))
    middle_half = float(np.ptp(quantiles(x, np.array([0.25, 0.75]))))
    spread = min(deviation, middle_half / (1.349 if rule == "sj" else 1.34))
    if rule == "nrd0":
        return float(0.9 * (spread or deviation or abs(x[0]) or 1) * len(x) ** -0.2)
    if not spread:
        raise DataError(f'the quartiles of x are equal, so bw="{bw}" fails; use "nrd0".')
    return float(1.06 * spread * len(x) ** -0.2) if rule == "nrd" else _sheather_jones(x, spread)


def _sheather_jones(x: Floats, spread: float) -> float:
    """The root of equation 12 of Sheather and Jones (1991), with the distances binned."""
    from scipy.optimize import brentq
    from scipy.special import eval_hermitenorm

    n, grid = len(x), np.linspace(x.min(), x.max(), 4096)
    masses = _binned(x, np.ones(n), grid)
    pairs = np.correlate(masses, masses, "full")
    distances = (grid[1] - grid[0]) * np.arange(1 - len(grid), len(grid))

    def roughness(order: int, width: float) -> float:
        u = distances / width
        total = pairs @ (eval_hermitenorm(order, u) * _kernel("gaussian", u))
        return float(abs(total) / (n * (n - 1) * width ** (order + 1)))

    # The paper's 0.920 and 0.912 are in units of the interquartile range.
    pilots = (
        roughness(4, 1.24 * spread * n ** (-1 / 7)),
        roughness(6, 1.23 * spread * n ** (-1 / 9)),
    )
    scale = 1.357 * (pilots[0] / pilots[1]) ** (1 / 7)

    def excess(h: float) -> float:
        return float((2 * math.sqrt(math.pi) * n * roughness(4, scale * h ** (5 / 7))) ** -0.2 - h)

    high = 1.144 * spread * n**-0.2
    low = high / 10
    for _ in range(50):
        if excess(low) * excess(high) <= 0:
            return float(brentq(excess, low, high, xtol=1e-9 * low))
        low, high = low / 1.2, high * 1.2
    raise DataError('x is too sparse for bw="SJ"; use "nrd0".')
