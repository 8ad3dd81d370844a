"""What ``options()`` holds."""

from collections.abc import Mapping, Sequence, Set
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np

from regress.arguments import checked_count, flag
from regress.errors import ArgumentError, choose

__all__ = ["options"]

CONTRAST_NAMES = ("contr.treatment", "contr.sum", "contr.helmert", "contr.poly", "contr.SAS")


@dataclass
class Settings:
    """The options in force, with R's defaults."""

    digits: int = 7
    width: int = 80
    scipen: int = 0
    max_print: int = 99999
    show_signif_stars: bool = True
    useFancyQuotes: bool = False
    contrasts: tuple[str, str] = ("contr.treatment", "contr.poly")


settings = Settings()


def options(
    *,
    digits: int | None = None,
    width: int | None = None,
    scipen: int | None = None,
    max_print: int | None = None,
    show_signif_stars: bool | None = None,
    useFancyQuotes: bool | None = None,
    contrasts: Sequence[str] | None = None,
) -> dict[str, Any] | None:
    """Set how results are printed and how factors are coded (R's ``options``).

    Parameters
    ----------
    digits : int, default 7
        Significant digits to print.
    width : int, default 80
        The width at which lines wrap.
    scipen : int, default 0
        How many characters wider fixed notation may be before scientific is chosen.
    max_print : int, default 99999
        The most entries of a vector, matrix or data frame to print.
    show_signif_stars : bool, default True
        Whether tables mark small p-values with stars.
    useFancyQuotes : bool, default False
        Whether the legend of the stars has curly quotes.
    contrasts : pair of str, default ("contr.treatment", "contr.poly")
        The coding of unordered and of ordered factors.

    Returns
    -------
    dict or None
        With no arguments, the options in force; ``options(**saved)`` restores them.

    Examples
    --------
    >>> saved = options()
    >>> options(digits=3)
    >>> options()["digits"]
    3
    >>> options(**saved)
    """
    given = {name: value for name, value in locals().items() if value is not None}
    if not given:
        return asdict(settings)
    # Check them all first, so that a refused call changes nothing.
    vars(settings).update({name: _checked(name, value) for name, value in given.items()})
    return None


_RANGES = {"digits": (1, 22), "width": (10, 10000), "scipen": (-9, 9999), "max_print": (1, 2**31)}


def _checked(name: str, value: Any) -> object:
    if name in _RANGES:
        low, high = _RANGES[name]
        return checked_count(name, value, low, high)
    if name == "contrasts":
        if (
            isinstance(value, str | Mapping | Set)
            or not np.iterable(value)
            or len(list(value)) != 2
        ):
            raise ArgumentError(
                "contrasts takes two names, for unordered and for ordered factors: "
                'options(contrasts=["contr.sum", "contr.poly"]).'
            )
        return tuple(contrast_name(each) for each in value)
    return flag(name, value)


def contrast_name(coding: object) -> str:
    """R's name for a coding given as ``"contr.sum"``, ``"contr_sum"`` or the function itself."""
    name = str(getattr(coding, "__name__", coding)).replace("_", ".")
    return choose("contrasts", name, CONTRAST_NAMES)
