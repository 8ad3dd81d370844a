"""From estimates to their table: intervals, tests, the way back to the response, and the notes."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from regress.base.values import Floats, Positions
from regress.errors import ArgumentError, warn
from regress.marginal.adjustments import Statistics, describe, fitting_method
from regress.marginal.report import groups_of
from regress.marginal.table import MarginalTable
from regress.printing.containers import label_text
from regress.printing.numbers import NOT_A_NUMBER, format_number

if TYPE_CHECKING:
    from regress.marginal.estimates import MarginalEstimates

Families = list[tuple[Positions, Statistics]]


def summarise(x: MarginalEstimates) -> MarginalTable:
    """The table that the report of `x` asks for."""
    report, functions = x.report, x.functions
    estimable, df = functions.estimable, functions.df
    groups = groups_of(x.labels, report.by)
    families = [(rows[estimable[rows]], _statistics(x, rows)) for rows in groups]
    adjust = report.adjust if max(map(len, groups)) > 1 else "none"
    # R leaves Scheffe's method unmentioned for two means.
    unsaid = ("none", "scheffe") if (x.compared_count or len(x.labels)) == 2 else ("none",)
    is_all_pairs = x.pairs_by == frozenset(report.by)
    undone = x.scale if report.type == "response" and x.is_reversible else None

    def shown(values: Floats) -> Floats:
        return undone.back(values) if undone else values

    labels, heading = x.labels, x.heading
    if undone:
        heading = undone.heading(x.term is not None)
    if undone and x.term is not None:
        labels = pd.DataFrame({name: _as_ratio_labels(column) for name, column in labels.items()})
    slopes = np.abs(undone.slope(functions.estimates)) if undone else 1
    columns = {
        heading: shown(functions.estimates),
        "SE": functions.standard_errors * slopes,
        "df": df.copy(),
    }
    notes = _opening_notes(x, undone is not None)
    # With nothing estimable there are no degrees of freedom, and R takes that for a z test.
    has_df, method = bool(np.isfinite(df).any()), "none"

    if report.infer[0]:
        method = fitting_method(adjust, is_all_pairs, report.side, for_intervals=True)
        ends = np.sort([shown(end) for end in _limits(x, families, method)], axis=0)
        names = ("lower.CL", "upper.CL") if has_df else ("asymp.LCL", "asymp.UCL")
        columns.update(zip(names, np.where(estimable & (df == 0), NOT_A_NUMBER, ends), strict=True))
        notes.append(f"Confidence level used: {format_number(report.level, 15)}")
        notes += [_note("Conf-level", method, families, "estimates")] * (method not in unsaid)
        notes += [f"Intervals are back-transformed from the {undone.name} scale"] if undone else []
    if report.infer[1]:
        method = fitting_method(adjust, is_all_pairs, report.side, for_intervals=False)
        null = _null_values(report.null, groups)
        if shown(null).any():
            columns["null"] = shown(null)
        t, p = _tests(x, families, method, null)
        columns.update({"t.ratio" if has_df else "z.ratio": t, "p.value": p})
        notes += [_note("P value", method, families, "tests")] * (method not in unsaid)
        if report.side:
            notes.append(f"P values are {'right' if report.side > 0 else 'left'}-tailed")
        notes += [f"Tests are performed on the {undone.name} scale"] if undone else []
    return MarginalTable(labels, columns, report.by, tuple(notes), x.term, method != "none")


def _statistics(x: MarginalEstimates, rows: Positions) -> Statistics:
    f = x.functions
    return Statistics(f.matrix[rows], f.root[rows], f.estimable[rows], x.report.side)


def _as_ratio_labels(column: pd.Series) -> pd.Series:
    """R rewrites the labels of ratios as text, numbers included."""
    as_ratios = column.astype("category").map(lambda label: label_text(label).replace(" - ", " / "))
    return as_ratios.astype("category")


def _limits(x: MarginalEstimates, families: Families, method: str) -> tuple[Floats, Floats]:
    estimates, margins = x.functions.estimates, x.functions.standard_errors
    if ((df := x.functions.df) == 0).any():
        warn("the model has no residual degrees of freedom, so the intervals are NaN.")
        return estimates - margins, estimates + margins
    for rows, family in families:
        if len(rows):
            margins[rows] *= family.critical_values(x.report.level, method, df[rows])
    below = np.inf if x.report.side < 0 else margins
    above = np.inf if x.report.side > 0 else margins
    return estimates - below, estimates + above


def _tests(
    x: MarginalEstimates, families: Families, method: str, null: Floats
) -> tuple[Floats, Floats]:
    with np.errstate(divide="ignore", invalid="ignore"):
        t = (x.functions.estimates - null) / x.functions.standard_errors
    p = np.full(len(t), np.nan)
    for rows, family in families:
        if len(defined := rows[~np.isnan(t[rows])]):
            p[defined] = family.p_values(t[defined], method, x.functions.df[defined])
    return np.where(np.isnan(t) & x.functions.estimable, NOT_A_NUMBER, t), p


def _null_values(null: tuple[float, ...], groups: list[Positions]) -> Floats:
    values = np.empty(sum(map(len, groups)))
    for rows in groups:
        if len(null) not in (1, len(rows)):
            raise ArgumentError(
                f"null must be one number, or one for each of the {len(rows)} tests in a family."
            )
        values[rows] = null
    return values


def _opening_notes(x: MarginalEstimates, is_undone: bool) -> list[str]:
    notes = []
    if x.averaged_over:
        notes.append(f"Results are averaged over the levels of: {', '.join(x.averaged_over)}")
    if method := x.functions.inference.method:
        notes.append(f"Degrees-of-freedom method: {method}")
    if x.scale and not x.is_reversible:
        notes.append(
            f"Note: contrasts are still on the {x.scale.name} scale. Consider using\n"
            "      regrid() if you want contrasts of back-transformed estimates."
        )
    elif x.scale and not is_undone:
        notes.append(f"Results are given on the {x.scale.name} (not the response) scale.")
    return notes


def _note(subject: str, method: str, families: Families, things: str) -> str:
    return f"{subject} adjustment: {describe(method, [each for _, each in families], things)}"
