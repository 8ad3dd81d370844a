"""The errors and warnings of regress, and the wording that they share."""

import difflib
import importlib
import sys
import traceback
import warnings
from collections.abc import Iterable, Sequence
from itertools import islice
from types import FrameType
from typing import Any

__all__ = ["ArgumentError", "DataError", "FormulaError", "RegressError", "RegressWarning"]


class RegressError(Exception):
    """The root of every error that regress raises (R's ``stop``).

    Examples
    --------
    >>> try:
    ...     options(digits=99)
    ... except RegressError as error:
    ...     print(error)
    digits must be a whole number from 1 to 22, not 99.
    """

    def _render_traceback_(self) -> list[str]:
        """What IPython shows: the user's own lines and the message, without regress's workings."""
        frames = traceback.walk_tb(self.__traceback__)
        hidden = _OURS | {"IPython"}
        own = [(f, line) for f, line in frames if _package_of(f) not in hidden]
        lines = traceback.StackSummary.extract(own).format()
        return [*map(str.rstrip, lines), f"{type(self).__name__}: {self}"]


class FormulaError(RegressError):
    """A formula or other R expression that cannot be read or evaluated.

    Examples
    --------
    >>> issubclass(FormulaError, RegressError)
    True
    """


class DataError(RegressError):
    """Data that cannot be read, or cannot be used as asked.

    Examples
    --------
    >>> issubclass(DataError, RegressError)
    True
    """


class ArgumentError(RegressError, ValueError):
    """An argument whose value the function cannot take.

    Examples
    --------
    >>> issubclass(ArgumentError, RegressError)
    True
    """


class UnknownKeyError(RegressError, KeyError):
    """A name or position that a result does not have."""

    def __str__(self) -> str:
        # KeyError would show the message in quotes.
        return str(self.args[0])


class UnknownAttributeError(RegressError, AttributeError):
    """An attribute that a result does not have."""


class RegressWarning(UserWarning):
    """The root of every warning that regress gives (R's ``warning``).

    Examples
    --------
    >>> import warnings
    >>> with warnings.catch_warnings():
    ...     warnings.simplefilter("ignore", RegressWarning)
    """


def _package_of(frame: FrameType) -> str:
    return str(frame.f_globals.get("__name__")).partition(".")[0]


def calling_frame() -> tuple[FrameType, int]:
    """The nearest frame outside regress, and its stack level as the caller would count it."""
    frame, level = sys._getframe(1), 1
    while frame.f_back and _package_of(frame) in _OURS:
        # Docstring examples run under the name of their module.
        if frame.f_code.co_filename.startswith("<doctest"):
            break
        frame, level = frame.f_back, level + 1
    return frame, level


# DataFrame.pipe, decorators and cached properties stand between us and the user's line.
_OURS = frozenset({"regress", "pandas", "functools", "contextlib"})


def warn(message: str) -> None:
    """Give a RegressWarning that points at the user's line."""
    warnings.warn(message, RegressWarning, stacklevel=calling_frame()[1])


def optional_library(name: str, extra: str, purpose: str = "reading this file") -> Any:
    """A library that an extra of regress brings."""
    try:
        return importlib.import_module(name)
    except ImportError:
        raise RegressError(
            f"{purpose} needs the {name} library, which the extra {extra!r} brings."
            f' In your clone of regress, run pip install ".[{extra}]".'
        ) from None


def did_you_mean(name: str, known: Iterable[object]) -> str:
    """`` Did you mean 'x'?`` for the nearest known name, or nothing if none is near."""
    folded = {str(candidate).casefold(): str(candidate) for candidate in known}
    nearest = difflib.get_close_matches(name[:200].casefold(), folded, n=1)
    return f" Did you mean {folded[nearest[0]]!r}?" if nearest else ""


def listing(values: Iterable[object], limit: int = 5) -> str:
    """The first few values for a message, text in quotes."""
    first = list(islice(values, limit + 1))
    shown = [repr(str(value)) if isinstance(value, str) else str(value) for value in first[:limit]]
    return ", ".join(shown + ["..."] * (len(first) > limit))


def choose(argument: str, value: object, choices: Sequence[str]) -> str:
    """The choice that `value` names; a unique prefix will do, as with R's ``match.arg``."""
    if isinstance(value, str):
        if value in choices:
            return value
        matches = [choice for choice in choices if choice.startswith(value)]
        if len(matches) == 1 and value:
            return matches[0]
    raise ArgumentError(
        f"{argument} must be one of {listing(choices, len(choices))}, not {value!r}."
        + did_you_mean(str(value), choices)
    )
