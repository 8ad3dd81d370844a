"""The one printer of tables with estimates, test statistics, p-values and stars."""

import math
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
    summary_digits,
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
    digits = digits or summary_digits(2)
    test_digits = max(1, min(5, digits - 1))
    has_p_values = _has_p_values(column_labels)
    for j in zapped:
        table[:, j] = zap_small(table[:, j], digits)
    shared: dict[int, list[str]] = {}
    if estimates:
        shared |= _together(estimates, _round_estimates(table[:, list(estimates)], digits), digits)
    if statistics:
        rounded = round_decimals(table[:, list(statistics)], test_digits)
        shared |= _together(statistics, rounded, digits)
    numbers = table.T.tolist()
    if has_p_values:
        shared[len(numbers) - 1] = format_p_values(numbers[-1], test_digits)
    columns = [
        [
            (na_text if is_na(value) else "NaN") if math.isnan(value) else text
            for value, text in zip(each, shared.get(j) or format_numbers(each, digits), strict=True)
        ]
        for j, each in enumerate(numbers)
    ]
    labels, legend = list(column_labels), []
    has_stars = has_p_values and (settings.show_signif_stars if stars is None else stars)
    if has_stars and any(p < 0.1 for p in numbers[-1]):
        labels.append("")
        columns.append(justify(map(_stars, numbers[-1])))
        legend = ["---", _legend(settings.useFancyQuotes, settings.width)]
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


def _together(
    columns: Sequence[int], values: NDArray[np.float64], digits: int
) -> dict[int, list[str]]:
    """The cells of these columns, in one format between them."""
    texts = format_numbers(values.ravel(), digits)
    return {j: texts[k :: len(columns)] for k, j in enumerate(columns)}


def _round_estimates(values: NDArray[np.float64], digits: int) -> NDArray[np.float64]:
    """Round to the decimals that give the smallest value `digits` significant digits.

    So no estimate is rounded away to zero.
    """
    sizes = np.abs(values[np.isfinite(values) & (values != 0)])
    leading = 1 + math.floor(math.log10(sizes.min())) if sizes.size else 1
    return round_decimals(values, max(1, digits - leading))


def _stars(p_value: float) -> str:
    return next((mark for limit, mark in _STARS if p_value <= limit), "")


def _legend(is_fancy: bool, width: int) -> str:
    opening, closing = "‘’" if is_fancy else "''"
    title = "Signif. codes:  "
    marks = (f"{opening}{mark}{closing} {format_number(limit)}" for limit, mark in _STARS)
    codes = " ".join(["0", *marks])
    if len(title + codes) <= width:
        return title + codes
    if len(codes) > width:
        lines = [f"  {line}" for line in textwrap.wrap(codes, max(1, width - 5))]
        codes = ("" if len("".join(lines)) <= width + 4 else "\n").join(lines)
    return f"{title}\n{codes}"
