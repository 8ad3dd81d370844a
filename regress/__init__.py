"""R's linear modelling in Python: R's model, R's numbers and R's printed text.

>>> from regress import data, lm
>>> lm("dist ~ speed", data("cars")).coef()
(Intercept)       speed
 -17.579095    3.932409

Names are R's, with underscores for dots, and every verb on a model is also its method.
"""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from regress.base.algebra import *  # noqa: F403
    from regress.base.arrays import *  # noqa: F403
    from regress.base.public import *  # noqa: F403
    from regress.classical import *  # noqa: F403
    from regress.design import *  # noqa: F403
    from regress.diagnostics import *  # noqa: F403
    from regress.distributions import *  # noqa: F403
    from regress.errors import *  # noqa: F403
    from regress.experiments import *  # noqa: F403
    from regress.grouping import *  # noqa: F403
    from regress.inference import *  # noqa: F403
    from regress.loading import *  # noqa: F403
    from regress.marginal import *  # noqa: F403
    from regress.models import *  # noqa: F403
    from regress.plots import *  # noqa: F403
    from regress.resampling import *  # noqa: F403
    from regress.results import *  # noqa: F403
    from regress.rng import *  # noqa: F403
    from regress.selection import *  # noqa: F403
    from regress.settings import *  # noqa: F403
    from regress.tables import *  # noqa: F403
else:
    from importlib import import_module as _import
    from importlib.util import find_spec as _find
    from types import FunctionType as _Function

    from regress.keywords import spell_checked as _spell_checked

    # Each lists its public names in __all__. They are searched in order,
    # so that a fit and its summary load nothing from the later ones.
    _AREAS = (
        *("errors", "settings", "loading", "models", "inference", "results", "distributions"),
        *(
            "rng",
            "base.public",
            *("base.arrays", "base.algebra", "grouping"),
            "design",
            "diagnostics",
            "selection",
            "classical",
            "experiments",
            "marginal",
            "tables",
        ),
        *("resampling", "plots"),
    )

    def __dir__() -> list[str]:
        return sorted(name for area in _AREAS for name in _import(f"regress.{area}").__all__)

    def __getattr__(name: str) -> object:
        if name == "__all__":
            return __dir__()
        # `from regress import rng` asks here first, and must not load the other folders.
        if name.isidentifier() and name[0] != "_" and _find(f"regress.{name}") is None:
            for area in _AREAS:
                module = _import(f"regress.{area}")
                if name in module.__all__:
                    globals()[name] = _published(getattr(module, name))
                    return globals()[name]
        advice = ""
        if name in ("glm", "gls", "rlm", "lmer", "glmnet", "nls"):
            advice = ": it fits linear models only. See statsmodels and scikit-learn."
        raise AttributeError(f"module 'regress' has no attribute {name!r}{advice}", name=name)

    def _published(thing: object) -> object:
        if isinstance(thing, _Function):
            thing = _spell_checked(thing)
            thing.__module__ = __name__  # Where pickle will look for it.
        return thing
