"""R's summary of a list, for results that have no summary of their own."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from regress.fitting.written_call import WrittenCall
from regress.models.penalized.sparse import SparseMatrix
from regress.printing.layout import matrix_text
from regress.printing.text import justify
from regress.results.records import Record


@dataclass(frozen=True, eq=False, repr=False)
class PartTable(Record):
    """The length, class and mode of each part."""

    parts: dict[str, tuple[int, str, str]]

    @classmethod
    def of(cls, result: Record) -> "PartTable":
        """For any result."""
        return cls({name: _described(result[name]) for name in result})

    def __repr__(self) -> str:
        lengths, classes, modes = zip(*self.parts.values(), strict=True)
        columns = [justify(map(str, lengths), right=True), classes, modes]
        return matrix_text(list(self.parts), ["Length", "Class", "Mode"], columns, right=False)


def _described(part: Any) -> tuple[int, str, str]:
    if isinstance(part, WrittenCall):
        return len(part.arguments) + 1, "-none-", "call"
    if isinstance(part, SparseMatrix):
        return part.size, "dgCMatrix", "S4"
    if isinstance(part, Record):
        return len(list(part)), getattr(part, "_r_class", "-none-"), "list"
    values = np.asarray(part)
    mode = {"b": "logical", "U": "character", "O": "character"}.get(values.dtype.kind, "numeric")
    return values.size, "-none-", mode
