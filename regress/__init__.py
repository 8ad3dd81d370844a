"""R's regression modelling in Python: R's model, R's numbers and R's printed text.

>>> from regress import data, lm
>>> lm("dist ~ speed", data("cars")).coef()
(Intercept)       speed
 -17.579095    3.932409

Names are R's, with underscores for dots, and every verb on a model is also its method.
"""

import re as _re
from importlib import import_module as _import
from importlib.util import find_spec as _find
from pathlib import Path as _Path
from types import FunctionType as _Function

from regress.dispatch import spell_checked as _spell_checked

# Editors read the public names from the stub, and so do we, to load each on its first use.
_STUB = _Path(__file__).with_suffix(".pyi").read_text("utf-8")
_HOMES = {
    name: home
    for home, names in _re.findall(r"from (\S+) import (\([^)]*|.*)", _STUB)
    for name in _re.findall(r" as (\w+)", names)
}
_AREAS = _re.findall(r"from (\S+) import \*", _STUB)


def __dir__() -> list[str]:
    return sorted({*_HOMES, *(name for area in _AREAS for name in _import(area).__all__)})


def __getattr__(name: str) -> object:
    if name == "__all__":
        return __dir__()
    home = _HOMES.get(name)
    if home is None and name.isidentifier() and name[0] != "_" and not _find(f"regress.{name}"):
        home = next((area for area in _AREAS if name in _import(area).__all__), None)
    if home is None:
        raise AttributeError(f"module 'regress' has no attribute {name!r}", name=name)
    thing = getattr(_import(home), name)
    if isinstance(thing, _Function) and not hasattr(thing, "shared"):
        thing = _spell_checked(thing)
        thing.__module__ = __name__  # Where pickle will look for it.
    globals()[name] = thing
    return thing
