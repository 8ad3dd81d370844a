"""The R functions that formulas may call. Importing a module enters its functions in the table."""

from regress.language.functions import (
    dates,
    distributions,
    factors,
    groups,
    intervals,
    maths,
    models,
    ordering,
    summaries,
    text,
    vectors,
)

__all__ = [
    "dates",
    "distributions",
    "factors",
    "groups",
    "intervals",
    "maths",
    "models",
    "ordering",
    "summaries",
    "text",
    "vectors",
]
