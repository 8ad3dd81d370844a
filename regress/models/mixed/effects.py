"""The random effects of each group: ``ranef``, and ``coef`` which adds the fixed ones."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from regress.arguments import flag
from regress.base.values import Floats
from regress.dispatch import Area, verb
from regress.errors import choose
from regress.models.mixed.model import MixedModel
from regress.printing.text import escape
from regress.results.display import NamedList, console_text
from regress.results.labelled import AnnotatedVector
from regress.settings import settings
from regress.tables.tidy import numbered

if TYPE_CHECKING:
    from regress.plots import mixed_models as plots
else:
    plots = Area("regress.plots.mixed_models")


def modes(model: MixedModel) -> list[Floats]:
    """For each term, the effects of each level that are most likely given the data."""
    point = model.point
    parts = zip(model.random, point.factors, point.layout.blocks, strict=True)
    return [block.by_level(point.spherical) @ (t.basis @ f).T + 0.0 for t, f, block in parts]


def _variances(model: MixedModel) -> list[Floats]:
    """Their variances given the data, as if the parameters were known."""
    point, results = model.point, []
    for term, factor, block in zip(model.random, point.factors, point.layout.blocks, strict=True):
        blocks = point.root.diagonal_blocks(point.layout.identity[:, block.span], block.width)
        root = term.basis @ factor
        results.append(point.variance * np.einsum("ij,ljk,ik->li", root, blocks, root))
    return results


def _by_factor(model: MixedModel, per_term: list[Floats]) -> dict[str, pd.DataFrame]:
    return {
        name: pd.DataFrame(
            np.hstack([per_term[t] for t in numbers]),
            model.random[numbers[0]].levels,
            [column for t in numbers for column in model.random[t].design.names],
        )
        for name, numbers in model.setup.groups.items()
    }


def _spreads(model: MixedModel) -> dict[str, pd.DataFrame]:
    return _by_factor(model, [np.sqrt(each) for each in _variances(model)])


def stacked(frames: Any, value: str) -> pd.DataFrame:
    """A row for each factor, column and level."""
    parts = [
        pd.DataFrame({"grpvar": name, "term": term, "grp": each.index, value: each.to_numpy()})
        for name, frame in frames.items()
        for term, each in frame.items()
    ]
    return numbered(pd.concat(parts))


@dataclass(frozen=True, eq=False, repr=False)
class RandomEffects(NamedList):
    """For each grouping factor, a frame with a row for each level (lme4's ``ranef.mer``)."""

    _frames: dict[str, pd.DataFrame]
    _find_spreads: Callable[[], dict[str, pd.DataFrame]] | None

    plot = plots.plot_effects
    dotplot = plots.dotplot

    @cached_property
    def spreads(self) -> dict[str, pd.DataFrame]:
        """The conditional standard deviations, laid out as the effects are, if asked for."""
        found = self._find_spreads() if self._find_spreads else {}
        return {name: frame for name, frame in found.items() if name in self._frames}

    def as_data_frame(self) -> pd.DataFrame:
        """A row for each effect, with its standard deviation (R's ``as.data.frame``)."""
        frame = stacked(self._frames, "condval")
        if self.spreads:
            frame["condsd"] = stacked(self.spreads, "condsd")["condsd"]
        # R orders the levels for a caterpillar plot.
        order = [
            each.index[np.argsort(each.iloc[:, 0].to_numpy())] for each in self._frames.values()
        ]
        frame["grp"] = pd.Categorical(frame["grp"], pd.unique(np.concatenate(order)))
        frame["term"] = pd.Categorical(frame["term"], pd.unique(frame["term"]))
        return frame

    def __repr__(self) -> str:
        text = console_text(self._items)
        if self._find_spreads is None:
            return text
        names = (f"“{n}”" if settings.useFancyQuotes else escape(n, '"') for n in self)
        return f"{text}\nwith conditional variances for {' '.join(names)} "


class GroupCoefficients(NamedList):
    """For each grouping factor, the fixed plus the random effects (lme4's ``coef.mer``)."""

    def __repr__(self) -> str:
        return f'{console_text(self._items)}\nattr(,"class")\n[1] "coef.mer"'


@verb
def ranef(
    object: MixedModel, condVar: bool = True, drop: bool = False, whichel: Any = None
) -> RandomEffects:
    """The predicted random effects (lme4's ``ranef``).

    Parameters
    ----------
    object : MixedModel
    condVar : bool, default True
        Whether `as_data_frame` and `dotplot` of the result have their standard deviations.
    drop : bool, default False
        Whether a factor with one effect has a vector, and not a frame.
    whichel : str or list of str, optional
        The grouping factors wanted.

    Examples
    --------
    >>> ranef(lmer("bright ~ (1 | operator)", data("pulp")))["operator"]
       (Intercept)
    a    -0.121940
    b    -0.259123
    c     0.167668
    d     0.213396
    """
    frames, has_variances = _by_factor(object, modes(object)), flag("condVar", condVar)
    if whichel is not None:
        wanted = [choose("whichel", each, list(frames)) for each in np.atleast_1d(whichel).tolist()]
        frames = {name: frame for name, frame in frames.items() if name in wanted}
    shown: dict[str, Any] = dict(frames)
    if flag("drop", drop):
        spreads = _spreads(object) if has_variances else {}
        for name in (name for name, frame in frames.items() if frame.shape[1] == 1):
            shown[name] = vector = AnnotatedVector(frames[name].iloc[:, 0].rename(None))
            if spreads:
                vector.attributes = {"postVar": spreads[name].to_numpy()[:, 0] ** 2}
    return RandomEffects(shown, frames, partial(_spreads, object) if has_variances else None)


def coef(object: MixedModel) -> GroupCoefficients:
    """Each group's own coefficients."""
    frames, fixed = _by_factor(object, modes(object)), object.fixef()
    extra = dict.fromkeys(name for frame in frames.values() for name in frame if name not in fixed)
    start = dict.fromkeys(extra, 0.0) | fixed.to_dict()
    results = {}
    for name, frame in frames.items():
        results[name] = total = pd.DataFrame(start, frame.index)
        for column, effects in frame.items():
            total[column] += effects
    return GroupCoefficients(results)
