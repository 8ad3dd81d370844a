"""What the translator knows of a value without running the script.

A kind promises something about the Python object. Python's own brackets and operators are written
only where the promise makes them mean what R's do, so a fact that is in doubt is left out.
"""

from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from enum import Enum, auto
from typing import Any

from regress.language.constructs import Function


class Shape(Enum):
    """The container."""

    UNKNOWN = auto()
    NULL = auto()
    SCALAR = auto()
    ARRAY = auto()  # One dimension and no index: an ndarray, or a Categorical for a factor.
    COLUMN = auto()  # A plain Series under a frame's row labels, which are not names to R.
    SERIES = auto()  # A COLUMN that regress would take for a named vector. Never stored.
    NAMED = auto()  # A NamedVector.
    VECTOR = auto()  # Any of the five above.
    MATRIX = auto()
    LABELLED = auto()  # A NamedMatrix with names for both rows and columns.
    FRAME = auto()  # A plain DataFrame.
    LIST = auto()  # A dict or a Python list, also one that stands for a vector.
    RESULT = auto()  # A model, a test or another object of regress.
    FORMULA = auto()
    FUNCTION = auto()
    PLOT = auto()  # An object that is drawn by printing it, and grows by +.
    UNPORTED = auto()  # Made by a statement that stayed as a comment.


class Element(Enum):
    """The type of the elements, in Python."""

    UNKNOWN = auto()
    INTEGER = auto()
    DOUBLE = auto()
    NUMBER = auto()
    LOGICAL = auto()
    TEXT = auto()
    FACTOR = auto()


@dataclass(frozen=True, eq=False)
class Rows:
    """One set of row labels. pandas pairs columns as R does only if they share it."""

    are_numbers: bool = False


@dataclass(frozen=True)
class UserFunction:
    """A function of the script. `needs` are the global names that it reads."""

    definition: Function
    result: "Kind | None" = None
    is_visible: bool = True
    hides_null: bool = False  # Some path gives an invisible NULL.
    needs: frozenset[str] = frozenset()


@dataclass(frozen=True)
class Kind:
    """The facts about one value; each default says that nothing is known."""

    shape: Shape = Shape.UNKNOWN
    element: Element = Element.UNKNOWN
    is_complete: bool = False  # It holds no NA.
    length: int | None = (
        None  # Of a frame, its rows; of a model, its responses; of a whole plot, 1.
    )
    least: float | None = None  # No element is smaller.
    may_be_zero: bool = False  # A warning, not a promise: it is a count, or began as 0.
    has_room: bool = False  # It was made at the full length to which a loop will fill it.
    rows: Rows | None = None
    parts: Mapping[str, "Kind"] | None = None  # All of a frame's, a dict's or a formula's.
    is_tibble: bool = False
    groups: tuple[str, ...] | None = None  # Those of dplyr, with "" for any that are unknown.
    canvas: object = None  # What the rules for ggplot2 know of a plot.
    cls: type | None = None
    function: UserFunction | None = None
    fitted_to: tuple[str, int] | None = None  # A model's data, and how often it had been assigned.
    line: int | None = None  # Where an UNPORTED value was made.

    @property
    def is_number(self) -> bool:
        """Whether the elements are numbers."""
        return self.element in (Element.INTEGER, Element.DOUBLE, Element.NUMBER)

    @property
    def is_vector(self) -> bool:
        """Whether it has one dimension at most."""
        return self.shape in _VECTORS

    @property
    def is_single(self) -> bool:
        """Whether it acts as one number beside a vector of any length."""
        return self.shape is Shape.SCALAR or (self.shape is Shape.NAMED and self.length == 1)

    @property
    def is_integer(self) -> bool:
        """Whether it is one Python int."""
        return self.shape is Shape.SCALAR and self.element is Element.INTEGER

    @property
    def is_position(self) -> bool:
        """Whether it is one int, 1 or more."""
        return self.is_integer and self.least is not None and self.least >= 1

    def column(self, name: str) -> "Kind":
        """The kind of a frame's column, or of a dict's part."""
        part = (self.parts or {}).get(name, UNKNOWN)
        if self.shape is not Shape.FRAME:
            return part
        return Kind(Shape.COLUMN, part.element, part.is_complete, self.length, rows=self.rows)

    def but(self, **changes: Any) -> "Kind":
        """The same, but for these facts."""
        return replace(self, **changes)


_VECTORS = (Shape.SCALAR, Shape.ARRAY, Shape.COLUMN, Shape.SERIES, Shape.NAMED, Shape.VECTOR)
UNKNOWN = Kind()
NULL = Kind(Shape.NULL)
FORMULA = Kind(Shape.FORMULA)
FUNCTION = Kind(Shape.FUNCTION)


def scalar(element: Element, is_complete: bool = False, least: float | None = None) -> Kind:
    """The kind of one value."""
    return Kind(Shape.SCALAR, element, is_complete, 1, least)


def frame(
    parts: Mapping[str, Kind] | None = None, are_numbered: bool = False, **facts: Any
) -> Kind:
    """The kind of a data frame with rows of its own."""
    return Kind(Shape.FRAME, rows=Rows(are_numbered), parts=parts, **facts)


def either(first: Kind, second: Kind) -> Kind:
    """What is true of a value that may be of either kind."""
    if first == second or first.shape is Shape.UNPORTED:
        return first
    if second.shape is Shape.UNPORTED:
        return second
    pairs = (
        (each.name, getattr(first, each.name), getattr(second, each.name)) for each in fields(Kind)
    )
    shared = {name: own for name, own, other in pairs if own == other}
    if first.is_vector and second.is_vector:
        shared.setdefault("shape", Shape.VECTOR)
    if first.is_number and second.is_number:
        shared.setdefault("element", Element.NUMBER)
    if first.least is not None and second.least is not None and second.least >= first.least:
        shared["least"] = first.least
    shared["is_tibble"] = first.is_tibble or second.is_tibble
    shared["may_be_zero"] = first.may_be_zero or second.may_be_zero
    return Kind(**shared)
