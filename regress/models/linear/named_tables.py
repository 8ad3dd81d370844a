"""Results that hold a table for each term or response, and print in their own way."""

from dataclasses import dataclass
from typing import Any

from regress.results.records import Record, match_part


@dataclass(frozen=True, eq=False, repr=False)
class NamedTables(Record):
    """``x["name"]`` is one of the `tables`, and iterating gives their names."""

    tables: dict[str, Any]

    def _parts(self) -> dict[str, str]:
        return {name: name for name in self.tables}

    def __getitem__(self, name: str) -> Any:
        return self.tables[match_part(name, list(self.tables))]
