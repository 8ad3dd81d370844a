"""What is known of the bundled sets without opening them."""

import json
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

SETS = Path(__file__).parent / "sets"


class Entry(NamedTuple):
    """One bundled object.

    `kind` is frame, vector, factor, matrix, array, table, ts, mts or list. `group` is the name
    under which R's ``data`` loads it, perhaps with others: "state" for state.abb.
    """

    name: str
    title: str
    package: str
    licence: str
    kind: str
    group: str

    @property
    def path(self) -> Path:
        """The file of its values."""
        return SETS / self.package / f"{self.name}.{self.kind}.json.gz"

    @property
    def columns(self) -> dict[str, str]:
        """R's class of each column of a frame or matrix, or of each part of a list.

        The classes are numeric, integer, logical, character, factor, ordered and Date.
        """
        return dict(self._outline["columns"] or {})

    @property
    def type(self) -> str | None:
        """R's class of the elements, or None for a frame or list."""
        return self._outline["type"]  # type: ignore[no-any-return]

    @property
    def shape(self) -> tuple[int, ...]:
        """Its dimensions, or its length alone."""
        return tuple(self._outline["shape"])

    @property
    def named(self) -> bool:
        """Whether it has names or dimnames. A vector or matrix with none is a numpy array."""
        return bool(self._outline["named"])

    @property
    def has_text_rows(self) -> bool:
        """Whether R holds its row numbers as text, so that dplyr does not count them anew."""
        return "text_rows" in self._outline

    @property
    def _outline(self) -> Any:
        return _outlines()[f"{self.package}::{self.name}"]


@cache
def entries() -> tuple[Entry, ...]:
    """Every bundled object, in the order that `data` searches."""
    return tuple(map(Entry._make, json.loads((SETS / "catalogue.json").read_bytes())))


def find(name: str) -> list[Entry]:
    """The objects of this name, one a package, in search order."""
    return [entry for entry in entries() if entry.name == name]


def loaded_by(name: str) -> list[Entry]:
    """The objects that R's ``data(name)`` would create, in search order."""
    return [entry for entry in entries() if name in (entry.name, entry.group)]


@cache
def _outlines() -> Any:
    return json.loads((SETS / "columns.json").read_bytes())
