"""Estimates as the text of cells: modelsummary's ``fmt``, ``stars`` and templates."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from regress.arguments import checked_count, checked_level, flag
from regress.base.values import Floats
from regress.errors import ArgumentError, did_you_mean
from regress.printing.numbers import format_number, format_numbers, number_label, round_decimals
from regress.tables.modelsummary.get_estimates import QUANTITIES

USUAL_STARS = {"+": 0.1, "*": 0.05, "**": 0.01, "***": 0.001}

_FIELD = re.compile(r"\{([^{}]*)\}")
_EMPTY_BRACKETS = re.compile(r"\s*[(\[][\s,;]*[)\]]")
_INTERVAL = "[{conf.low}, {conf.high}]"


def number_texts(values: Floats, fmt: Any, is_p: bool = False) -> list[str]:
    """One model's values of one quantity. As in R, they are all in fixed notation or none is."""
    is_shown = np.isfinite(values)
    shown, cells = values[is_shown], np.full(len(values), "", object)
    if callable(fmt):
        made = np.ravel(fmt(shown)).tolist() if len(shown) else []
        if len(made) != len(shown):
            raise ArgumentError("fmt must give a string for each number of the array it is given.")
    elif isinstance(fmt, str):
        try:
            made = [fmt % value for value in shown.tolist()]
        except (TypeError, ValueError):
            raise ArgumentError(f'fmt must be a format such as "%.2f", not {fmt!r:.80}.') from None
    else:
        made = _rounded(shown, checked_count("fmt", fmt, 0, 20), is_p)
    cells[is_shown] = [str(each).strip() for each in made]
    return list(cells)


def _rounded(values: Floats, decimals: int, is_p: bool) -> list[str]:
    rounded = round_decimals(values, decimals)
    texts = [text.strip() for text in format_numbers(rounded, nsmall=decimals)]
    for i, value in enumerate(values):
        if is_p and value < 10.0**-decimals:
            texts[i] = f"<{format_number(10.0**-decimals)}"
        elif value < 0 == rounded[i]:
            texts[i] = f"-{texts[i]}"
    return texts


def star_levels(stars: Any) -> dict[str, float]:
    """Each mark and the p-value that it lies below, the weakest first; none for False."""
    if isinstance(stars, Mapping | pd.Series):
        levels = {str(mark): checked_level("stars", level) for mark, level in stars.items()}
        return dict(sorted(levels.items(), key=lambda pair: -pair[1]))
    return USUAL_STARS if flag("stars", stars) else {}


def star_legend(levels: Mapping[str, float]) -> str:
    """The note that explains the marks."""
    return ", ".join(f"{mark} p < {number_label(level)}" for mark, level in levels.items())


@dataclass(frozen=True)
class Template:
    """The `text` of a cell, with quantities in braces. The table's frame calls its rows `name`."""

    name: str
    text: str

    @classmethod
    def read(cls, argument: str, given: str, frame: str = "{}") -> "Template":
        """`given` as it is if it has braces, and otherwise the quantity it names, in `frame`."""
        text = given
        if not _FIELD.search(given):
            text = frame.replace("{}", f"{{{given}}}")
            if given == "conf.int":
                text = _INTERVAL + "{stars}" * frame.endswith("{stars}")
        template, known = cls(given, text), [*QUANTITIES, "stars"]
        for field in template.fields:
            if field not in known:
                raise ArgumentError(
                    f"{argument} names {field!r:.80}, which is none of {', '.join(known)}."
                    + did_you_mean(field, [*known, "conf.int"])
                )
        return template

    @property
    def fields(self) -> list[str]:
        """The quantities that it shows."""
        return _FIELD.findall(self.text)

    def cells(self, table: pd.DataFrame, fmt: Any, levels: Mapping[str, float]) -> list[str]:
        """A cell for each term, which is empty if the term has none of the quantities."""
        texts = {
            name: _marks(table["p.value"], levels or USUAL_STARS)
            if name == "stars"
            else number_texts(table[name].to_numpy(float), fmt, name == "p.value")
            for name in self.fields
        }
        return [
            self._filled(dict(zip(texts, row, strict=True)))
            for row in zip(*texts.values(), strict=True)
        ]

    def _filled(self, texts: dict[str, str]) -> str:
        if not any(texts.values()):
            return ""
        return _EMPTY_BRACKETS.sub("", _FIELD.sub(lambda field: texts[field[1]], self.text))


def _marks(p_values: pd.Series, levels: Mapping[str, float]) -> list[str]:
    strongest_first = list(levels.items())[::-1]
    return [next((mark for mark, level in strongest_first if p < level), "") for p in p_values]
