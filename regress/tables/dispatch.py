"""What tidy, glance and augment share: finding a result's table, and refusing clearly."""

import inspect
from collections.abc import Callable, Mapping
from typing import Any

import pandas as pd

from regress.errors import ArgumentError
from regress.keywords import refuse_unknown_keywords


def has_method(x: object, name: str) -> bool:
    """Whether the type of `x` has this method; a column of that name does not count."""
    return hasattr(type(x), name)


def own_method(x: object, verb: Callable[..., Any]) -> Any:
    """The method of `x` named like `verb`, unless that is only `verb` bound as a method."""
    method = getattr(type(x), verb.__name__, None)
    return None if method is None or inspect.unwrap(method) is verb else method


def unsupported(verb: str, x: object, takes: str) -> ArgumentError:
    """The error for a value that `verb` has no table for."""
    advice = ""
    if isinstance(x, str):
        advice = " Fit it first with lm(formula, data)."
    elif isinstance(x, list | tuple):
        advice = f" For several, write pd.concat([{verb}(m) for m in models])."
    return ArgumentError(f"{verb}() takes {takes}, not a value of type {type(x).__name__}.{advice}")


def call_with(
    function: Callable[..., Any], verb: str, x: object, options: Mapping[str, Any]
) -> Any:
    """``function(x, **options)``, refusing an option that it does not take."""
    refuse_unknown_keywords(function, options, f"{verb}() of a {type(x).__name__}")
    return function(x, **options)


def numbered(frame: pd.DataFrame) -> pd.DataFrame:
    """The frame with its rows labelled from 1, as R's are."""
    return frame.set_axis(pd.RangeIndex(1, len(frame) + 1))
