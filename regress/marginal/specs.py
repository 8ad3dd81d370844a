"""What the user asked for: ``pairwise ~ a * b | c``, or names."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from regress.design.formulas import as_formula, is_formula
from regress.errors import ArgumentError, did_you_mean, listing
from regress.language.deparser import deparse
from regress.language.syntax import Chain, symbols


class Specs(NamedTuple):
    """The variables of the table, those that split it, and the family of contrasts, if any."""

    names: list[str]
    by: list[str]
    method: str | None = None


def is_several(specs: Any) -> bool:
    """Whether `specs` is a list or dict of formulas, and not of names."""
    is_list = isinstance(specs, list | tuple) and any("~" in str(each) for each in specs)
    return is_list or isinstance(specs, Mapping)


def read_specs(specs: Any) -> Specs:
    """A formula, a name or a list of names."""
    if not is_formula(specs) or "~" not in str(specs):
        return Specs([name for name in as_names(specs, "specs") if name != "1"], [])
    formula = as_formula(specs)
    right, by = formula.right, []
    if isinstance(right, Chain) and right.operators[0] == "|":
        by = [name for part in right.operands[1:] for name in symbols(part)]
        right = right.operands[0]
    return Specs(symbols(right), by, deparse(formula.response) if formula.response else None)


def as_names(given: Any, argument: str) -> list[str]:
    """One name, several, or None for none."""
    if given is None:
        return []
    names = list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    if not all(isinstance(name, str) for name in names):
        raise ArgumentError(f"{argument} takes a name or a list of names, not {given!r}.")
    return list(dict.fromkeys(names))


def check_names(names: Iterable[str], known: Sequence[str], argument: str) -> None:
    """Refuse a name that is not one of the `known` variables."""
    for name in names:
        if name not in known:
            raise ArgumentError(
                f"{argument} names {name!r}, which is not among the variables here "
                f"({listing(known, 12) or 'there are none'})." + did_you_mean(str(name), known)
            )
