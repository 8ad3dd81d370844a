"""``boot_ci``: the five intervals of Davison and Hinkley (1997), chapter 5."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import ndtr, ndtri

from regress.arguments import checked_amount, checked_level, finite_numbers, numbers, one_number
from regress.base.values import Floats
from regress.errors import ArgumentError, DataError, choose, warn
from regress.fitting.written_call import WrittenCall, keeps_call
from regress.printing.layout import row_positions
from regress.printing.numbers import format_number, format_numbers, round_decimals
from regress.resampling.bootstrap.boot_replicates import Bootstrap
from regress.resampling.bootstrap.influence import influence_values
from regress.results.labelled import NamedMatrix, NamedVector
from regress.results.records import Record

PARTS = {"norm": "normal", "basic": "basic", "stud": "student", "perc": "percent", "bca": "bca"}
_HEADINGS = {
    "normal": "     Normal        ",
    "basic": "     Basic         ",
    "student": "   Studentized     ",
    "percent": "    Percentile     ",
    "bca": "      BCa          ",
}
Transformation = Callable[[Any], Any]


@dataclass(frozen=True, eq=False, repr=False)
class BootstrapIntervals(Record):
    """R's class ``bootci``. A row has the level, any ranks of the ends, and the ends."""

    R: int
    t0: Any
    call: WrittenCall
    normal: NamedMatrix | None = None
    basic: NamedMatrix | None = None
    student: NamedMatrix | None = None
    percent: NamedMatrix | None = None
    bca: NamedMatrix | None = None

    def _parts(self) -> dict[str, str]:
        return {name: name for name in super()._parts() if getattr(self, name) is not None}

    def __repr__(self) -> str:
        tables = {name: self[name].to_numpy() for name in _HEADINGS if name in list(self)}
        lines = [
            "BOOTSTRAP CONFIDENCE INTERVAL CALCULATIONS",
            f"Based on {self.R} bootstrap replicates",
            f"\nCALL : \n{self.call!r}\n\nIntervals : ",
            self._table_text(tables),
        ]
        if self.call.has("hinv"):
            lines.append("Calculations on Transformed Scale;  Intervals on Original Scale")
        else:
            scale = " Transformed" if self.call.has("h") else "Original"
            lines.append(f"Calculations and Intervals on {scale} Scale")
        tables.pop("normal", None)
        for name, table in tables.items():
            title, ranks = _HEADINGS[name].strip(), table[:, 1:3]
            from_end = min(ranks.min(), self.R + 1 - ranks.max())
            if from_end <= 1:
                lines.append(f"Warning : {title} Intervals used Extreme Quantiles")
            if from_end <= 10:
                word = title if name == "bca" else title.lower()
                lines.append(f"Some {word} intervals may be unstable")
        return "\n".join(lines)

    def _table_text(self, tables: dict[str, Floats]) -> str:
        size = abs(float(np.ravel(self.t0)[0]))
        decimals = int(np.clip(4 - math.ceil(math.log10(size)), 0, 4)) if size else 4
        levels = 100 * next(iter(tables.values()))[:, 0]
        values = np.column_stack([levels, *(table[:, -2:] for table in tables.values())])
        # The levels take part in the common format, though they are printed apart.
        cells = np.reshape(format_numbers(round_decimals(values.ravel(), decimals)), values.shape)
        names, blocks = list(tables), []
        for block in np.array_split(np.arange(len(names)), 1 + (len(names) > 3)):
            heading, lines = " ".join(["Level", *(_HEADINGS[names[j]] for j in block)]), []
            for level, row in zip(levels, cells, strict=True):
                pairs = (f"({row[2 * j + 1]}, {row[2 * j + 2]} )  " for j in block)
                lines.append(" ".join([f"{format_number(level)}%  ", *pairs]))
            blocks.append(f"{heading}\n" + " \n".join(lines))
        return "\n\n".join(blocks)


@keeps_call()
def boot_ci(
    boot_out: Bootstrap,
    conf: Any = 0.95,
    type: Any = "all",
    index: Any = None,
    var_t0: float | None = None,
    var_t: Any = None,
    t0: float | None = None,
    t: Any = None,
    L: Any = None,
    h: Transformation | None = None,
    hdot: Transformation | None = None,
    hinv: Transformation | None = None,
) -> BootstrapIntervals:
    """Confidence intervals from bootstrap replicates (boot's ``boot.ci``).

    Parameters
    ----------
    boot_out : result of `boot`
    conf : float or list of float
    type : str or list of str
        Any of "norm", "basic", "stud", "perc" and "bca", or "all".
    index : int or pair of int, optional
        The statistic's position, from 1, and that of its variance, which "stud" needs. By default
        the first two.
    var_t0, var_t : float, vector, optional
        The variance of the statistic, and of each replicate.
    t0, t : float, vector, optional
        Another statistic and its replicates.
    L : vector, optional
        The rows' influence values, for "bca". By default they are estimated.
    h, hdot, hinv : function, optional
        A scale to work on, its derivative, and the way back.

    Returns
    -------
    BootstrapIntervals
        With those of the parts `normal`, `basic`, `student`, `percent` and `bca` that were asked.

    Examples
    --------
    >>> set_seed(1)
    >>> b = boot(data("cars")["dist"], lambda x, rows: x.iloc[rows - 1].mean(), R=999)
    >>> boot_ci(b, type="perc")["percent"]
         conf
    [1,] 0.95 25 975 36.28 50.06
    """
    if not isinstance(boot_out, Bootstrap):
        raise ArgumentError("boot_ci() takes the result of boot(). For infer's use get_ci().")
    levels = np.array([checked_level("conf", each) for each in numbers("conf", conf)])
    kinds = {choose("type", each, [*PARTS, "all"]) for each in np.ravel(type).tolist()}
    picks = numbers("index", [1, 2][: boot_out.t.shape[1]] if index is None else index)
    if not (len(levels) and kinds and len(picks) in (1, 2)):
        raise ArgumentError("conf and type need a value or more, and index one or two.")
    if not all(each is None or callable(each) for each in (h, hdot, hinv)):
        raise ArgumentError("h, hdot and hinv must be functions.")
    if L is not None and np.size(L) != len(boot_out.data):
        raise ArgumentError(f"L needs a value for each of {len(boot_out.data)} rows.")
    if (t0 is None) != (t is None):
        raise ArgumentError("t0 and t go together; give both.")
    observed, values = boot_out.column(picks[0])
    named = boot_out.t0.iloc[[int(picks[0]) - 1]] if isinstance(boot_out.t0, pd.Series) else None
    if t is not None:
        observed, values = one_number("t0", t0), _per_replicate("t", t, boot_out.R)
        named = t0 if isinstance(t0, pd.Series) else None
    variance = None if var_t0 is None else checked_amount("var_t0", var_t0)
    own = boot_out.column(picks[1]) if len(picks) == 2 and t is None else (None, None)
    spread = own[0] if variance is None else variance
    spreads = own[1] if var_t is None else _per_replicate("var_t", var_t, boot_out.R)
    kinds = set(PARTS) if "all" in kinds else kinds
    if "stud" in kinds and (spread is None or spreads is None):
        problem = "bootstrap variances needed for studentized intervals"
        if len(kinds) == 1:
            raise ArgumentError(f"{problem}: have the statistic return its variance too.")
        warn(f"{problem}.")

    forth, slope = h or (lambda x: x), hdot or np.ones_like
    centre, scaled = float(numbers("h(t0)", forth(observed))[0]), numbers("h(t)", forth(values))
    is_finite = _usable(centre, scaled)
    scaled, tails = scaled[is_finite], np.column_stack([1 - levels, 1 + levels]) / 2
    found = {}
    if "norm" in kinds:
        error = scaled.std(ddof=1) if variance is None else abs(slope(observed)) * variance**0.5
        found["normal"] = 2 * centre - scaled.mean() + error * ndtri(tails)
    if "basic" in kinds:
        ranks, ends = _quantiles(scaled, tails[:, ::-1])
        found["basic"] = np.hstack([ranks, 2 * centre - ends])
    if "stud" in kinds and spread is not None and spreads is not None:
        with np.errstate(invalid="ignore", divide="ignore"):
            errors = np.abs(slope(values[is_finite])) * np.sqrt(spreads[is_finite])
            ranks, ends = _quantiles((scaled - centre) / errors, tails[:, ::-1])
            ends = centre - abs(slope(observed)) * np.sqrt(spread) * ends
        found["student"] = np.hstack([ranks, ends])
    if "perc" in kinds:
        found["percent"] = np.hstack(_quantiles(scaled, tails))
    if "bca" in kinds:
        if L is None:
            L = influence_values(boot_out, int(picks[0]), None if t is None else values)
        influence = finite_numbers("L, the rows' influence,", L)
        # It is the same interval on any scale.
        known = values[is_finite]
        ranks, ends = _quantiles(known, _adjusted(tails, observed, known, influence))
        found["bca"] = np.hstack([ranks, np.sort(np.reshape(forth(ends.ravel()), ends.shape))])

    back = hinv or (lambda x: x)
    centre = float(numbers("hinv(t0)", back(centre))[0])
    tables = {}
    for name, table in found.items():
        table[:, -2:] = numbers("hinv(t)", back(table[:, -2:].ravel())).reshape(-1, 2)
        is_named = named is not None and name == "normal" and len(levels) == 1
        rows = list(named.index) if is_named else row_positions(len(levels))  # type: ignore[union-attr]
        columns = ["conf", *[""] * table.shape[1]]
        tables[name] = NamedMatrix(np.column_stack([levels, table]), rows, columns)
    shown = centre if named is None else NamedVector([centre], named.index)
    return BootstrapIntervals(len(scaled), shown, WrittenCall(), **tables)


def _per_replicate(name: str, given: Any, count: int) -> Floats:
    values = numbers(name, given)
    if len(values) != count:
        raise ArgumentError(f"{name} needs a value for each of {count} replicates.")
    return values


def _usable(centre: float, values: Floats) -> Any:
    is_finite = np.isfinite(values)
    if not (math.isfinite(centre) and is_finite.any()):
        raise DataError("the statistic is missing or infinite, so it has no interval.")
    known = values[is_finite]
    if np.ptp(known) <= 1e-14 * np.abs(known).max():
        raise DataError(
            f"every replicate is {format_number(known[0])}, so there is no interval. "
            "Does the statistic use the indices that it is given?"
        )
    return is_finite


def _quantiles(values: Floats, shares: Floats) -> tuple[Floats, Floats]:
    """The ranks (R + 1) p, and the values there, interpolated on the scale of normal quantiles."""
    ordered = np.sort(values[np.isfinite(values)])
    if not len(ordered):
        raise DataError("the variances for a studentized interval are not positive; see index.")
    ranks = (len(ordered) + 1) * shares
    if ranks.min() <= 1 or ranks.max() >= len(ordered):
        warn("extreme order statistics used as endpoints; raise R.")
    scores = ndtri(np.arange(1, len(ordered) + 1) / (len(ordered) + 1))
    ends = np.interp(ndtri(shares), scores, ordered)
    return round_decimals(ranks.ravel(), 2).reshape(ranks.shape), ends


def _adjusted(tails: Floats, centre: float, values: Floats, influence: Floats) -> Floats:
    """The shares of a BCa interval, corrected for bias and skewness."""
    # A replicate that differs by rounding error alone, as a sum in another order does, is a tie.
    is_below = values < centre - 1e-14 * abs(centre)
    bias, total = ndtri(np.mean(is_below)), np.sum(influence**2)
    if not (np.isfinite(bias) and total):
        raise DataError(
            "there is no BCa interval, as the replicates all lie on one side of the statistic or "
            'no row has any influence. Ask for type=["norm", "basic", "perc"].'
        )
    acceleration, z = np.sum(influence**3) / (6 * total**1.5), bias + ndtri(tails)
    return np.asarray(ndtr(bias + z / (1 - acceleration * z)))
