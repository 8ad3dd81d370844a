"""R's ``m$name`` for a linear model. Each part is worked out when it is asked for."""

from collections.abc import Callable
from typing import Any

import numpy as np

from regress.fitting.model import Model
from regress.inference.model_matrix import contrasts_of
from regress.models.linear.lm import LinearModel
from regress.results.display import NamedList


def part_makers(model: LinearModel) -> dict[str, Callable[[], Any] | None]:
    """For each of R's parts in order, what works it out; None for one that this fit lacks."""
    return Model.part_makers(model) | {
        "rank": lambda: model.rank,
        "assign": lambda: np.array(model.design.assign),
        "weights": lambda: (
            None if (w := model.observations("weights").weights) is None else w.copy()
        ),
        "contrasts": lambda: NamedList(contrasts_of(model.design)),
    }
