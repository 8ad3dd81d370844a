"""Models side by side (modelsummary's ``modelsummary``)."""

from collections.abc import Callable, Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from regress.arguments import checked_level, flag, one_text
from regress.dispatch import Fitted
from regress.errors import ArgumentError, did_you_mean
from regress.tables.files import write_table
from regress.tables.grid import Grid
from regress.tables.kable_table import Kable, checked_label, sides_of
from regress.tables.modelsummary.cells import Template, star_legend, star_levels
from regress.tables.modelsummary.get_estimates import ENDS, columns_of, for_each
from regress.tables.modelsummary.get_gof import gof_rows
from regress.tables.modelsummary.rows import Body, Row, estimate_rows, headed, is_beside, with_added
from regress.tables.modelsummary.terms import lined_up, texts

_FORMATS = {"default": "boxes", "markdown": "grid"} | {
    name: name for name in ("pipe", "simple", "html", "latex")
}


def modelsummary(
    models: Any,
    output: str | PathLike[str] = "default",
    fmt: int | str | Callable[[Any], Any] = 3,
    estimate: str | Sequence[str] = "estimate",
    statistic: str | Sequence[str] | Mapping[str, str] | None = "std.error",
    vcov: Any = None,
    conf_level: float | None = 0.95,
    exponentiate: bool | Sequence[bool] = False,
    stars: bool | Mapping[str, float] = False,
    shape: str | None = "term + statistic ~ model",
    coef_map: Mapping[str, str] | Sequence[str] | None = None,
    coef_omit: str | int | Sequence[int] | None = None,
    coef_rename: Any = False,
    gof_map: Any = None,
    gof_omit: str | None = None,
    gof_function: Callable[[Any], Any] | None = None,
    *,
    add_rows: Any = None,
    align: str | None = None,
    notes: str | Sequence[str] | None = None,
    title: str | None = None,
    escape: bool = True,
    label: str | None = None,
) -> Kable | pd.DataFrame | None:
    """A table with a column for each model and rows for each term (R's ``modelsummary``).

    Parameters
    ----------
    models : model, list or dict
        The keys of a dict head the columns.
    output : str or path
        "default" (text), "markdown", "pipe", "simple", "html", "latex" or "data.frame"; or a file
        that ends in .md, .html, .tex, .txt or .docx.
    fmt : int, str or callable
        The decimals, a format such as ``"%.2e"``, or a function from numbers to strings.
    estimate, statistic : str or list of str
        What each model shows for a term, and the rows beneath that: "estimate", "std.error",
        "statistic", "p.value", "conf.int", or a template such as ``"{estimate} ({std.error})"``.
    vcov : str, matrix, function, or a list or dict of them, optional
        Other standard errors, for all models or for each: "HC0" to "HC5", "robust", "stata",
        "HAC", "NeweyWest", or clusters as in ``"~school"``. One model gets a column for each.
    conf_level : float
    exponentiate : bool or list of bool
        Whether to show odds ratios or rate ratios, with errors by the delta method.
    stars : bool or dict
        Marks for small p-values, or your own as in ``{"*": 0.05, "**": 0.01}``.
    shape : str
        ``"term ~ model + statistic"`` puts the statistics beside the estimates.
    coef_map : dict or list, optional
        The terms to show, in order, and their labels.
    coef_omit : str, int or list of int, optional
        A regular expression for terms to leave out, or their positions from 1.
    coef_rename : dict, list or callable, optional
        New labels for some terms or for all.
    gof_map : list, dict, data frame, "all" or "none", optional
        The fit statistics to show, such as ``["nobs", "r.squared"]``. A dict gives their labels;
        a frame or list of dicts has ``raw``, ``clean`` and ``fmt`` for each.
    gof_omit : str, optional
        A regular expression for the labels of fit statistics to leave out.
    gof_function : callable, optional
        From a model to a dict of further statistics.
    add_rows : data frame or list of rows, optional
        Rows for the foot, each a label and its cells.
    align : str, optional
        "l", "c" or "r" for each column, the terms' included.
    notes : str or list of str, optional
    title : str, optional
    escape : bool
        False lets markup in the labels, notes and title through.
    label : str, optional
        As in `kable`.

    Returns
    -------
    str, DataFrame or None
        The text, which a notebook draws as a table; the frame of cells; or None for a file.

    Examples
    --------
    >>> m = lm("dist ~ speed", data("cars"))
    >>> modelsummary(m, "pipe", vcov=["iid", "HC3"], gof_map=["nobs", "vcov.type"])
    |            |   (1)   |   (2)   |
    |:-----------|:-------:|:-------:|
    |(Intercept) | -17.579 | -17.579 |
    |            | (6.758) | (5.932) |
    |speed       |  3.932  |  3.932  |
    |            | (0.416) | (0.428) |
    |Num.Obs.    |   50    |   50    |
    |Std.Errors  |   IID   |   HC3   |
    """
    target, levels, beside = _target(output), star_levels(stars), is_beside(shape)
    level = None if conf_level is None else checked_level("conf_level", conf_level)
    given = texts("statistic", statistic)
    named = dict(zip(statistic if isinstance(statistic, Mapping) else given, given, strict=True))
    named = headed(named, level) if beside else named
    below = [
        Template.read("statistic", each, "{}" if beside else "({})") for each in named.values()
    ]
    above = [
        Template.read("estimate", each, "{}{stars}" if levels else "{}")
        for each in texts("estimate", estimate)
    ]
    # A profile likelihood is slow, so intervals are found only if they show.
    has_ends = any(field in (*ENDS, "conf.level") for t in above + below for field in t.fields)
    if has_ends and level is None:
        raise ArgumentError("intervals need a conf_level, such as 0.95.")
    columns = columns_of(models, vcov, level if has_ends else None, exponentiate)
    tables = lined_up(columns, coef_map, coef_omit, coef_rename, " × ")
    cells = [
        [template.cells(table, fmt, levels) for template in (first, *below)]
        for table, first in zip(tables, for_each("estimate", above, len(tables)), strict=True)
    ]
    rows = estimate_rows(list(tables[0].index), below, np.array(cells, object), beside)
    gaps = [""] * len(below) * beside
    for name, each in gof_rows(columns, gof_map, gof_omit, gof_function):
        rows.append(Row("gof", name, "", [text for cell in each for text in (cell, *gaps)]))
    rows = rows if add_rows is None else with_added(rows, add_rows, fmt)
    body = Body([column.name for column in columns], rows, ["Est.", *named] if beside else None)
    if target == "data.frame":
        return body.frame()

    has_legend = levels and not any("{stars}" in each.name for each in above + below)
    notes = [star_legend(levels)] * bool(has_legend) + texts("notes", notes)
    grid = _grid(body, align, title, flag("escape", escape), checked_label(label, title), notes)
    if isinstance(target, Path):
        write_table(grid, target)
        return None
    return Kable.of(grid, _FORMATS[target])


def _target(output: object) -> str | Path:
    """A format or a file."""
    if isinstance(output, PathLike):
        return Path(output)
    if isinstance(output, Fitted):
        raise ArgumentError("modelsummary() takes its models in one list: modelsummary([a, b]).")
    name, known = one_text("output", output), [*_FORMATS, "data.frame"]
    if name not in known and not Path(name).suffix:
        raise ArgumentError(
            f"output must be a file's name or one of {', '.join(known)}, not {name!r:.80}."
            + did_you_mean(name, known)
        )
    return name if name in known else Path(name)


def _grid(
    body: Body, align: Any, title: object, escape: bool, label: str | None, notes: list[str]
) -> Grid:
    headers = body.names if body.headings is None else body.headings * len(body.names)
    lines = [["", *headers], *([row.term * row.is_labelled, *row.cells] for row in body.rows)]
    last = max(i for i, row in enumerate(body.rows, 1) if row.part == "estimates")
    spans = [("", 1), *((name, len(body.headings)) for name in body.names)] if body.headings else []
    return Grid(
        [list(column) for column in zip(*lines, strict=True)],
        sides_of(align, ["l"] + ["c"] * len(headers)),
        None if title is None else str(title),
        not escape,
        label,
        booktabs=True,
        rules=(last,) * (last < len(body.rows)),
        notes=tuple(notes),
        spans=tuple(spans),
        has_minus_signs=True,
    )
