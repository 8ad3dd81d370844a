"""Functions of a fitted model, as in ``abs(residuals(m)) ~ fitted(m)``."""

from typing import Any

from regress.base.registry import Reach, r_function
from regress.errors import FormulaError
from regress.results.records import Record

_VERBS = {
    **{name: name for name in ("coef", "fitted", "residuals", "predict", "sigma")},
    **{name: name for name in ("hatvalues", "rstandard", "rstudent")},
    "resid": "residuals",
    "fitted.values": "fitted",
    "cooks.distance": "cooks_distance",
    "model.matrix": "model_matrix",
}


def _register(name: str, verb: str) -> None:
    def function(object: Any, *, type: str | None = None) -> Any:
        if not isinstance(object, Record) or not hasattr(object, verb):
            raise FormulaError(f"{name}() needs a fitted model.")
        return getattr(object, verb)(**({} if type is None else {"type": type}))

    r_function(name, reach=Reach.COLUMN, takes_objects=True)(function)


for _name, _verb in _VERBS.items():
    _register(_name, _verb)
