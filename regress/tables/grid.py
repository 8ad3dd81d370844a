"""The text of a table, from which each format is written."""

from collections.abc import Callable
from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Grid:
    """Columns that each start with their header, and are aligned l, c or r.

    `spans` are labels above the headers, each with the number of columns that it covers. `rules`
    counts the rows above each line across the table, in the formats that can draw one. The `notes`
    go underneath.
    """

    columns: list[list[str]]
    align: list[str]
    caption: str | None = None
    is_markup: bool = False
    label: str | None = None
    booktabs: bool = False
    rules: tuple[int, ...] = ()
    notes: tuple[str, ...] = ()
    spans: tuple[tuple[str, int], ...] = ()
    has_minus_signs: bool = False

    def escaped(self, escape: Callable[[str], str]) -> "Grid":
        """The grid with all of its text passed through `escape`, unless it is meant as markup."""
        if self.is_markup:
            return self
        return replace(
            self,
            columns=[list(map(escape, column)) for column in self.columns],
            caption=self.caption and escape(self.caption),
            notes=tuple(map(escape, self.notes)),
            spans=tuple((escape(text), count) for text, count in self.spans),
        )

    def without_spans(self) -> "Grid":
        """The grid with each span's label in the headers beneath it."""
        if not self.spans:
            return self
        above = (text for text, count in self.spans for _ in range(count))
        columns = [
            [" / ".join(filter(None, (text, header))), *cells]
            for text, (header, *cells) in zip(above, self.columns, strict=True)
        ]
        return replace(self, columns=columns, spans=())
