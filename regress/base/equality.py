"""``all.equal`` and ``identical``."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from regress.arguments import checked_amount, flag
from regress.base.classes import classes_of, element_class
from regress.base.conversion import is_vector
from regress.base.elements import elements, is_frame, is_list, numbers_of, shape_of
from regress.base.labels import dimnames_of, names_of
from regress.base.sharing import for_python
from regress.base.values import Factor, Floats, strings_of
from regress.errors import ArgumentError
from regress.printing.containers import label_text
from regress.printing.numbers import format_number
from regress.results.display import console_text


@for_python
def all_equal(
    target: Any,
    current: Any,
    tolerance: float = 1.5e-8,
    *,
    check_attributes: bool = True,
    check_names: bool = True,
) -> bool | np.ndarray:
    """True if two values are nearly equal, and else text that says how not (R's ``all.equal``).

    Parameters
    ----------
    target, current : array-like, matrix, data frame or dict
    tolerance : float
        The mean relative difference to allow, over the elements that differ.
    check_attributes, check_names : bool
        Whether shapes, levels and names must agree too, and whether names must.

    Returns
    -------
    True or ndarray
        The array of differences counts as false in an ``if``.

    Examples
    --------
    >>> all_equal(0.1 + 0.2, 0.3)
    True
    >>> show(all_equal(1, 1.1))
    [1] "Mean relative difference: 0.1"
    """
    has_attributes = flag("check_attributes", check_attributes)
    has_names = flag("check_names", check_names) and has_attributes
    limit = checked_amount("tolerance", tolerance)
    found = [*_differences(target, current, limit, has_attributes, has_names)]
    return np.array(found, object).view(_Differences) if found else True


class _Differences(np.ndarray):
    """Text that is false, so that ``if all_equal(a, b)`` cannot pass by mistake."""

    def __bool__(self) -> bool:
        return False

    def __repr__(self) -> str:
        return console_text(np.asarray(self))

    __str__ = __repr__


def _parts(x: Any) -> list[tuple[str, Any]] | None:
    if is_frame(x) or isinstance(x, Mapping):
        return [(f'"{label_text(name)}"', part) for name, part in x.items()]
    return [(str(i), part) for i, part in enumerate(x, 1)] if is_list(x) else None


def _names(x: Any) -> list[str] | None:
    names = list(x) if is_frame(x) or isinstance(x, Mapping) else names_of(x)
    return None if names is None else [*map(label_text, names)]


def _attributes(x: Any) -> dict[str, Any]:
    if is_frame(x):
        return {"row.names": [*map(label_text, x.index)]}
    if shape := shape_of(x):
        labels = [each if each is None else [*map(label_text, each)] for each in dimnames_of(x)]
        return {"dim": np.array(shape), **({"dimnames": labels} if any(labels) else {})}
    value = None if is_list(x) else elements(x)
    return {"levels": list(value.levels)} if isinstance(value, Factor) else {}


def _mode(x: Any) -> str:
    if x is None or _parts(x) is not None:
        return "NULL" if x is None else "list"
    if not is_vector(x) and not isinstance(x, float):
        raise ArgumentError(f"all_equal() compares data, not a {type(x).__name__}; pick a part.")
    kind = element_class(x)[-1]
    return kind if kind in ("character", "logical") else "numeric"


def _differences(a: Any, b: Any, limit: float, attributes: bool, names: bool) -> Iterator[str]:
    if (modes := (_mode(a), _mode(b)))[0] != modes[1]:
        yield f"Modes: {modes[0]}, {modes[1]}"
    if names and (_names(a) is None) != (_names(b) is None):
        having, lacking = ("target", "current")[:: 1 if _names(b) is None else -1]
        yield f"names for {having} but not for {lacking}"
    elif names:
        yield from (f"Names: {each}" for each in _mismatches(_names(a) or [], _names(b) or []))
    if attributes:
        for each in _attribute_differences(_attributes(a), _attributes(b), limit):
            yield f"Attributes: < {each} >"
    kinds = [classes_of(each)[0].replace("integer", "numeric") for each in (a, b)]
    ours, theirs = _parts(a), _parts(b)
    if ours is not None and theirs is not None:
        if len(ours) != len(theirs):
            yield f"Length mismatch: comparison on first {min(len(ours), len(theirs))} components"
        for (name, x), (_, y) in zip(ours, theirs, strict=False):
            for each in _differences(x, y, limit, attributes, names):
                yield f"Component {name}: {each}"
    elif modes[0] != modes[1] or (attributes and kinds[0] != kinds[1]):
        yield f"target is {kinds[0]}, current is {kinds[1]}"
    elif "character" in modes or "factor" in (classes_of(a)[-1], classes_of(b)[-1]):
        yield from _mismatches(*(strings_of(elements(each)).tolist() for each in (a, b)))
    else:
        yield from _numeric_differences(numbers_of(a), numbers_of(b), limit, modes[0])


def _attribute_differences(a: dict[str, Any], b: dict[str, Any], limit: float) -> Iterator[str]:
    if list(a) == list(b):
        yield from _differences(a, b, limit, False, False) if a else ()
    elif a and b:
        yield f"Length mismatch: comparison on first {min(len(a), len(b))} components"
    else:
        yield f"{' and '.join(a or b)} for {'target but not current' if a else 'current only'}"


def _mismatches(a: list[Any], b: list[Any]) -> Iterator[str]:
    if len(a) != len(b):
        shorter = min(len(a), len(b))
        yield f"Lengths ({len(a)}, {len(b)}) differ (string compare on first {shorter})"
    if count := sum(x != y for x, y in zip(a, b, strict=False)):
        yield f"{count} string mismatch{'es' * (count > 1)}"


def _numeric_differences(a: Floats, b: Floats, limit: float, mode: str) -> Iterator[str]:
    if len(a) != len(b):
        yield f"Numeric: lengths ({len(a)}, {len(b)}) differ"
    elif np.any(np.isnan(a) != np.isnan(b)):
        current, target = np.isnan(b).sum(), np.isnan(a).sum()
        yield f"'is.NA' value mismatch: {current} in current {target} in target"
    elif count := int(np.sum(differs := (a != b) & ~np.isnan(a))):
        gap, size = np.abs(a - b)[differs].mean(), np.abs(a[differs]).mean()
        is_relative = limit < size < np.inf
        gap = gap / size if is_relative else gap
        if mode == "logical":
            yield f"{count} element mismatch{'es' * (count > 1)}"
        elif not gap <= limit:
            kind = "relative" if is_relative else "absolute"
            yield f"Mean {kind} difference: {format_number(gap)}"


@for_python
def identical(x: Any, y: Any) -> bool:
    """Whether two values have the same class, names and elements, exactly (R's ``identical``).

    Examples
    --------
    >>> identical([1.0, None], [1.0, None])
    True
    """
    if classes_of(x) != classes_of(y):
        return False
    ours, theirs = _parts(x), _parts(y)
    if ours is not None and theirs is not None:
        is_alike = _names(x) == _names(y) and _attributes(x) == _attributes(y)
        pairs = zip(ours, theirs, strict=False)
        return (
            is_alike
            and len(ours) == len(theirs)
            and all(identical(a, b) for (_, a), (_, b) in pairs)
        )
    if not is_vector(x):
        return x is y
    is_alike = element_class(x) == element_class(y)
    return is_alike and next(_differences(x, y, 0, True, True), None) is None
