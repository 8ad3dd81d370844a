"""Results with named parts: ``x["name"]`` for R's ``x$name``."""

from collections.abc import Iterator, Mapping
from dataclasses import fields
from types import FunctionType
from typing import TYPE_CHECKING, Any, ClassVar

from regress.dispatch import spell_checked
from regress.errors import UnknownAttributeError, UnknownKeyError, did_you_mean, listing


class Record:
    """The base of results, which are frozen dataclasses (``eq=False, repr=False``).

    The public fields, with dots for underscores, are the parts that R names. A subclass adds
    computed parts through `_computed`, and writes R's text in ``__repr__``.
    """

    _computed: ClassVar[tuple[str, ...]] = ()
    # What users of other libraries type, and what they should type here.
    _slips: ClassVar[Mapping[str, str]] = {}

    def __init_subclass__(cls) -> None:
        for name, member in vars(cls).items():
            if isinstance(member, FunctionType) and not name.startswith("_"):
                setattr(cls, name, spell_checked(member))

    def _parts(self) -> dict[str, str]:
        """R's name of each part, and the attribute that holds it."""
        stored = [field.name for field in fields(self)]  # type: ignore[arg-type]
        public = [name for name in (*stored, *self._computed) if not name.startswith("_")]
        return {name.rstrip("_").replace("_", "."): name for name in public}

    def __getitem__(self, name: str) -> Any:
        parts = self._parts()
        return getattr(self, parts[match_part(name, list(parts))])

    def __iter__(self) -> Iterator[str]:
        return iter(self._parts())

    def _ipython_key_completions_(self) -> list[str]:
        return list(self)

    if not TYPE_CHECKING:  # Type checkers would accept any attribute.

        def __getattr__(self, name: str) -> Any:
            if name.startswith("_"):
                raise AttributeError(name)
            if name in self._slips:
                advice = f" Write {self._slips[name]}."
            elif name in self._parts() and name not in vars(type(self)):
                advice = f' Write ["{name}"].'
            else:
                advice = did_you_mean(name, [known for known in dir(self) if known[0] != "_"])
            raise UnknownAttributeError(f"{type(self).__name__} has no attribute {name!r}.{advice}")


def match_part(name: object, parts: list[str]) -> str:
    """The part that `name` stands for: itself, or the only one that it begins."""
    if not isinstance(name, str):
        raise UnknownKeyError(f"parts are taken by name, not by {name!r}: {listing(parts, 20)}.")
    matches = [name] if name in parts else [part for part in parts if part.startswith(name)]
    if len(matches) == 1:
        return matches[0]
    if matches:
        raise UnknownKeyError(f"{name!r} could be any of {listing(matches, 20)}.")
    advice = did_you_mean(name.replace("_", "."), parts) or f" The parts are {listing(parts, 20)}."
    raise UnknownKeyError(f"there is no part named {name!r}.{advice}")
