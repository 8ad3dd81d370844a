"""The cells of a table in rows, with the statistics beneath the estimates or beside them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from regress.arguments import checked_count
from regress.errors import ArgumentError
from regress.inference.confint import percent_labels
from regress.printing.containers import label_text
from regress.tables.kable_cells import is_numeric, table_of
from regress.tables.modelsummary.cells import Template, number_texts
from regress.tables.tidy import numbered

_HEADINGS = {"estimate": "Est.", "std.error": "S.E.", "p.value": "p", "statistic": "t"}


class Row(NamedTuple):
    """`part` is "estimates", "gof" or "manual". Only the first row of a term `is_labelled`."""

    part: str
    term: str
    statistic: str
    cells: Sequence[str]
    is_labelled: bool = True


@dataclass(frozen=True)
class Body:
    """The rows under the models' `names`. Each model has a column for each of the `headings`."""

    names: list[str]
    rows: list[Row]
    headings: list[str] | None = None

    def frame(self) -> pd.DataFrame:
        """R's ``output = "data.frame"``."""
        if self.headings is None:
            cells = [[*row[:3], *row.cells] for row in self.rows]
            return numbered(pd.DataFrame(cells, columns=[*Row._fields[:3], *self.names]))
        names = [f"{name} / {heading}" for name in self.names for heading in self.headings]
        cells = [[*row[:2], *row.cells] for row in self.rows]
        return numbered(pd.DataFrame(cells, columns=[*Row._fields[:2], *names]))


def is_beside(shape: Any) -> bool:
    """Whether `shape` puts the statistics in columns."""
    left, _, right = "".join(str(shape or "~model").split()).partition("~")
    if right == "model" and left in ("", "term", "term+statistic"):
        return False
    if right in ("statistic", "model+statistic") and left in ("", "term"):
        return True
    raise ArgumentError(
        f'shape takes "term + statistic ~ model" or "term ~ model + statistic", not {shape!r:.80}.'
    )


def headed(statistics: Mapping[str, str], level: float | None) -> dict[str, str]:
    """The statistics under their headings, for columns; an interval takes two."""
    ends = percent_labels(level) if level else ("", "")
    usual = _HEADINGS | {"conf.low": ends[0], "conf.high": ends[1]}
    columns: dict[str, str] = {}
    for heading, text in statistics.items():
        if text == "conf.int":
            columns |= {ends[0]: "conf.low", ends[1]: "conf.high"}
        else:
            columns[usual.get(text, text) if heading == text else heading] = text
    return columns


def estimate_rows(
    terms: Sequence[str], statistics: Sequence[Template], cells: np.ndarray, beside: bool
) -> list[Row]:
    """The rows for `cells`, which are by model, then estimate or statistic, then term."""
    if beside:
        return [
            Row("estimates", t, "", cells[..., i].ravel().tolist()) for i, t in enumerate(terms)
        ]
    names = ["estimate", *(each.name for each in statistics)]
    return [
        Row("estimates", term, name, cells[:, k, i].tolist(), k == 0)
        for i, term in enumerate(terms)
        for k, name in enumerate(names)
        if k == 0 or any(cells[:, k, i])
    ]


def with_added(rows: list[Row], add_rows: Any, fmt: Any) -> list[Row]:
    """The user's own rows too: at the foot, or where the frame's ``attrs["position"]`` says."""
    table, width = table_of(add_rows), 1 + len(rows[0].cells)
    if table.shape[1] != width:
        raise ArgumentError(
            f"add_rows needs {width} columns, a label and a cell for each column of the table, "
            f'not {table.shape[1]}. One row is written [["Controls", "No", "Yes"]].'
        )
    columns = [
        number_texts(column.to_numpy(float, na_value=np.nan), fmt)
        if is_numeric(column)
        else ["" if pd.isna(cell) else label_text(cell) for cell in column]
        for _, column in table.items()
    ]
    added = [Row("manual", label, "", cells) for label, *cells in zip(*columns, strict=True)]
    places = np.ravel(getattr(add_rows, "attrs", {}).get("position", [])).tolist()
    rows = list(rows)
    for i, row in enumerate(added):
        last = len(rows) + 1
        rows.insert(checked_count("position", (*places[i:], last)[0], 1, last) - 1, row)
    return rows
