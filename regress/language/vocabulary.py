"""The names that an expression knows by itself: R's constants, and functions in any spelling."""

import math
import string
from typing import Any

from regress.base.registry import FUNCTIONS, Function
from regress.settings import CONTRAST_NAMES

_MONTHS = (
    *("January", "February", "March", "April", "May", "June", "July"),
    *("August", "September", "October", "November", "December"),
)
CONSTANTS: dict[str, Any] = {
    **dict.fromkeys(("pi", "np.pi", "math.pi"), math.pi),
    "T": True,
    "F": False,
    "True": True,
    "False": False,
    "None": None,
    "letters": tuple(string.ascii_lowercase),
    "LETTERS": tuple(string.ascii_uppercase),
    "month.name": _MONTHS,
    "month.abb": tuple(month[:3] for month in _MONTHS),
    "np.nan": math.nan,
    "np.inf": math.inf,
    **{spelling: name for name in CONTRAST_NAMES for spelling in (name, name.replace(".", "_"))},
}
# numpy's names that mean just what an R function does. np.std and np.var divide by n, and do not.
_NUMPY = {
    **{name: name for name in ("log", "log2", "log10", "log1p", "exp", "expm1", "sqrt", "abs")},
    **{name: name for name in ("sin", "cos", "tan", "sinh", "cosh", "tanh", "sign", "floor")},
    **{name: name for name in ("mean", "median", "sum", "cumsum", "round")},
    **{f"arc{name}": f"a{name}" for name in ("sin", "cos", "tan", "sinh", "cosh", "tanh")},
    "ceil": "ceiling",
    "where": "ifelse",
    "minimum": "pmin",
    "maximum": "pmax",
    "power": "np.power",
    "square": "np.square",
    "isnan": "is.na",
}
# What to write instead of a function that is not in the table.
ADVICE = {
    **dict.fromkeys(
        ("np.std", "np.var"), " numpy divides by n and R by n - 1; write sd() or var()."
    ),
    "Q": " A name with blanks or symbols goes in `backticks`.",
    "lag": " To shift x by one row, write c(NA, head(x, -1)).",
    "center": " R writes scale(x, scale = FALSE).",
    "standardize": " R writes scale(x).",
    "Treatment": ' R writes relevel(factor(x), ref = "level").',
    "s": " For a smooth term write ns(x, df = 4).",
    "Error": " Error() strata belong in aov().",
}


def find_function(name: str) -> Function | None:
    """The entry of the table for a called name, in R's spelling or a Python one."""
    library, _, rest = name.partition(".")
    if library in ("np", "numpy", "math") and rest in _NUMPY:
        return FUNCTIONS[_NUMPY[rest]]
    return FUNCTIONS.get(name) or FUNCTIONS.get(name.replace("_", "."))
