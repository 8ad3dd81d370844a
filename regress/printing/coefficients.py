"""The one printer of tables with estimates, test statistics, p-values and stars."""

import math
import sys
import textwrap
from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from regress.printing.layout import matrix_text
from regress.printing.numbers import (
    format_number,
    format_numbers,
    format_p_values,
    is_na,
    round_decimals,
    settle_ties,
    zap_small,
)
from regress.printing.text import justify
from regress.settings import settings

_STARS = ((0.001, "***"), (0.01, "**"), (0.05, "*"), (0.1, "."), (1, " "))


def coefficient_table_text(
    row_labels: Sequence[str],
    column_labels: Sequence[str],
    values: ArrayLike,
    digits: int | None = None,
    *,
    estimates: Sequence[int] = (0, 1),
    statistics: Sequence[int] = (2,),
    zapped: Sequence[int] = (),
    stars: bool | None = None,
    na_text: str = "NA",
) -> str:
    """A table as R's ``printCoefmat`` shows it.

    The `estimates` columns share their decimals, the `statistics` are rounded, and the `zapped`
    lose values that are tiny beside their largest. A last column named like ``Pr(>|t|)`` holds
    p-values.
    """
    table = settle_ties(values)
    digits = digits or max(3, settings.digits - 2)
    test_digits = max(1, min(5, digits - 1))
    for j in zapped:
        table[:, j] = zap_small(table[:, j], digits)
    cells = np.empty(table.shape, dtype=object)
    for j in range(table.shape[1]):
        cells[:, j] = format_numbers(table[:, j], digits)
    _set(cells, estimates, _round_estimates(table[:, list(estimates)], digits), digits)
    _set(cells, statistics, round_decimals(table[:, list(statistics)], test_digits), digits)

    has_p_values = _has_p_values(column_labels)
    measured = [j for j in range(table.shape[1] - has_p_values) if j not in statistics]
    _restore_rounded_away(cells, table, measured, digits)
    cells[np.isnan(table)] = "NaN"
    cells[np.vectorize(is_na, otypes=[bool])(table)] = na_text

    labels, columns, legend = list(column_labels), cells.T.tolist(), []
    if has_p_values:
        p_values = table[:, -1]
        texts = format_p_values(p_values, test_digits, sys.float_info.epsilon)
        columns[-1] = np.where(np.isnan(p_values), cells[:, -1], texts).tolist()
        if (settings.show_signif_stars if stars is None else stars) and np.any(p_values < 0.1):
            labels.append("")
            columns.append(justify(map(_stars, p_values)))
            legend = ["---", _legend()]
    return "\n".join([matrix_text(row_labels, labels, columns), *legend])


def anova_table_text(
    row_labels: Sequence[str],
    column_labels: Sequence[str],
    values: ArrayLike,
    digits: int | None = None,
) -> str:
    """An ANOVA table, each column's role told from its name, with blanks for missing cells."""
    measured = list(enumerate(column_labels[: -1 if _has_p_values(column_labels) else None]))
    tests = [j for j, name in measured if name in ("F", "Cp", "Chisq") or name.endswith(" value")]
    return coefficient_table_text(
        row_labels,
        column_labels,
        values,
        digits,
        estimates=(),
        statistics=tests,
        zapped=[j for j, name in measured if j not in tests and not name.endswith("Df")],
        na_text="",
    )


def _has_p_values(column_labels: Sequence[str]) -> bool:
    return column_labels[-1].startswith(("Pr(", "P(", "p-value", "p.value"))


def _set(
    cells: NDArray[np.object_], columns: Sequence[int], values: NDArray[np.float64], digits: int
) -> None:
    """Give these columns one format between them."""
    texts = np.array(format_numbers(values.ravel(), digits), dtype=object)
    cells[:, list(columns)] = texts.reshape(values.shape)


def _round_estimates(values: NDArray[np.float64], digits: int) -> NDArray[np.float64]:
    """Round to the decimals that give the smallest value `digits` significant digits."""
    sizes = np.abs(values[np.isfinite(values) & (values != 0)])
    leading = 1 + math.floor(math.log10(sizes.min())) if sizes.size else 1
    return round_decimals(values, max(1, digits - leading))


def _restore_rounded_away(
    cells: NDArray[np.object_], table: NDArray[np.float64], columns: list[int], digits: int
) -> None:
    """A value that is not zero never prints as zero."""
    lost = [
        (i, j)
        for j in columns
        for i in range(len(table))
        if math.isfinite(table[i, j]) and table[i, j] != 0 and float(cells[i, j]) == 0
    ]
    texts = format_numbers([table[place] for place in lost], max(1, digits - 1))
    for place, text in zip(lost, texts, strict=True):
        cells[place] = text


def _stars(p_value: float) -> str:
    return next((mark for limit, mark in _STARS if p_value <= limit), "")


def _legend() -> str:
    opening, closing = "‘’" if settings.useFancyQuotes else "''"
    title = "Signif. codes:  "
    marks = (f"{opening}{mark}{closing} {format_number(limit)}" for limit, mark in _STARS)
    codes = " ".join(["0", *marks])
    if len(title + codes) <= settings.width:
        return title + codes
    if len(codes) > settings.width:
        lines = [f"  {line}" for line in textwrap.wrap(codes, max(1, settings.width - 5))]
        codes = ("" if len("".join(lines)) <= settings.width + 4 else "\n").join(lines)
    return f"{title}\n{codes}"
