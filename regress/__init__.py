"""R's regression modelling in Python: R's model, R's numbers and R's printed text.

>>> from regress import data, lm
>>> lm("dist ~ speed", data("cars")).coef()
(Intercept)       speed
 -17.579095    3.932409

Names are R's, with underscores for dots, and every verb on a model is also its method.
"""

import re as _re
from importlib import import_module as _import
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


# After `import time`, a star import must not put R's function in the place of the module.
__all__ = sorted(set(_HOMES) - {"time"})


def __dir__() -> list[str]:
    return sorted(_HOMES)


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'regress' has no attribute {name!r}", name=name)
    thing = getattr(_import(_HOMES[name]), name)
    if isinstance(thing, _Function) and not hasattr(thing, "shared"):
        thing = _spell_checked(thing)
        thing.__module__ = __name__  # Where pickle will look for it.
    globals()[name] = thing
    return thing
