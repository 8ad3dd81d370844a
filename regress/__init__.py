"""R's linear modelling in Python: R's model, R's numbers and R's printed text.

Each folder names its public functions in its own ``__all__``. They load on first use.
"""

from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from regress.design import *  # noqa: F403
    from regress.errors import *  # noqa: F403
    from regress.inference import *  # noqa: F403
    from regress.loading import *  # noqa: F403
    from regress.models import *  # noqa: F403
    from regress.numerics import *  # noqa: F403
    from regress.results import *  # noqa: F403
    from regress.rng import *  # noqa: F403
    from regress.settings import *  # noqa: F403
else:
    # Searched in order, so that a fit and its summary load nothing from the later ones.
    _AREAS = tuple(
        a
        for a in (
            "errors",
            "settings",
            "loading",
            "models",
            "inference",
            "results",
            "numerics",
            "rng",
            "design",
            "diagnostics",
            "selection",
            "classical",
            "marginal",
            "experiments",
            "tables",
            "resampling",
            "plots",
        )
        if find_spec(f"regress.{a}")
    )

    def _public_names() -> list[str]:
        return sorted(name for area in _AREAS for name in import_module(f"regress.{area}").__all__)

    def __getattr__(name: str) -> object:
        if name == "__all__":
            return _public_names()
        # `from regress import rng` asks here first, and must not load the other folders.
        if not name.startswith("_") and find_spec(f"regress.{name}") is None:
            for area in _AREAS:
                module = import_module(f"regress.{area}")
                if name in module.__all__:
                    globals()[name] = getattr(module, name)
                    return globals()[name]
        raise AttributeError(f"module 'regress' has no attribute {name!r}", name=name)

    def __dir__() -> list[str]:
        return _public_names()
