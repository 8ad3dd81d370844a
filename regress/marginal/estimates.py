"""Marginal means or contrasts (R's ``emmGrid``), and the pair of them (R's ``emm_list``)."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from regress.arguments import flag
from regress.dispatch import Area
from regress.errors import ArgumentError
from regress.marginal.averaging import check_size
from regress.marginal.families import family_of, level_names
from regress.marginal.linear import LinearFunctions
from regress.marginal.report import READERS, Report, groups_of
from regress.marginal.scales import Scale
from regress.marginal.specs import as_names, check_names
from regress.marginal.summaries import summarise
from regress.marginal.table import MarginalTable
from regress.results.display import console_text
from regress.results.records import Record, match_part

if TYPE_CHECKING:
    from regress.plots import marginal_means as plots
else:
    plots = Area("regress.plots.marginal_means")


@dataclass(frozen=True, eq=False, repr=False)
class MarginalEstimates(Record):
    """Labelled linear functions of a model, with the `report` that printing them follows.

    ``x["SE"]`` is a column of the printed table. For contrasts, `term` names what is compared, and
    `compared_count` counts it. `scale` is the response's transformation, and `is_reversible` says
    whether these estimates have a meaning when it is undone. `pairs_by` is the grouping within
    which they are all the pairs of some means, if they are.
    """

    labels: pd.DataFrame
    functions: LinearFunctions
    report: Report
    averaged_over: tuple[str, ...]
    scale: Scale | None
    heading: str = "emmean"
    term: str | None = None
    is_reversible: bool = True
    pairs_by: frozenset[str] | None = None
    compared_count: int | None = None

    plot = plots.plot_intervals

    def __repr__(self) -> str:
        return repr(self.summary())

    def _parts(self) -> dict[str, str]:
        return self.summary()._parts()

    def __getitem__(self, name: str) -> Any:
        return self.summary()[name]

    def updated(self, **options: Any) -> "MarginalEstimates":
        """The same estimates, with other defaults for `summary`."""
        report = self.report.updated(options)
        check_names(report.by, list(self.labels), "by")
        return replace(self, report=report)

    def summary(self, infer: Any = None, level: Any = None, **options: Any) -> MarginalTable:
        """The table of estimates, with intervals, tests or both (R's ``summary.emmGrid``).

        Parameters
        ----------
        infer : bool or pair of bool, optional
            Whether to show intervals, and tests.
        level : float, optional
        **options
            ``adjust``, ``by`` (None for one family), ``type``, ``null`` and ``side``.

        Returns
        -------
        MarginalTable
        """
        return summarise(self.updated(infer=infer, level=level, **options))

    def confint(self, level: float = 0.95, **options: Any) -> MarginalTable:
        """`summary` with intervals alone (R's ``confint``)."""
        return self.summary(level=level, **{"infer": (True, False), **options})

    def test(self, null: Any = 0, **options: Any) -> MarginalTable:
        """`summary` with tests alone, of the value `null` on the model's scale (R's ``test``)."""
        return self.summary(null=null, **{"infer": (False, True), **options})

    def to_frame(self) -> pd.DataFrame:
        """The printed table as a plain data frame (R's ``as.data.frame``)."""
        return self.summary().to_frame()

    def tidy(
        self, conf_int: bool = False, conf_level: float = 0.95, **options: Any
    ) -> pd.DataFrame:
        """The estimates and tests under broom's names; `options` are those of `summary`."""
        return self.summary(
            **{"infer": (flag("conf_int", conf_int), True), "level": conf_level, **options}
        ).tidy()

    def pairs(self, reverse: bool = False, **options: Any) -> "MarginalEstimates":
        """All pairwise comparisons (R's ``pairs``); `options` are those of `contrast`."""
        return self.contrast("pairwise", reverse=reverse, **options)

    def contrast(
        self,
        method: Any = "eff",
        *,
        simple: Any = None,
        name: str = "contrast",
        ratios: bool = True,
        **options: Any,
    ) -> "MarginalEstimates":
        """Contrasts within each `by` group; see the function `contrast`."""
        shown = {key: options.pop(key) for key in READERS if key in options}
        if simple is not None:
            if "by" in shown:
                raise ArgumentError("give simple or by, not both.")
            check_names(simple := as_names(simple, "simple"), list(self.labels), "simple")
            shown["by"] = [column for column in self.labels if column not in simple]
        by = self.updated(**shown).report.by
        compared = [str(column) for column in self.labels if column not in by]
        if not compared:
            raise ArgumentError("every variable is in by, which leaves nothing to compare.")

        levels, groups = level_names(self.labels[compared]), groups_of(self.labels, by, sort=False)
        check_size(len(levels), max(map(len, groups)))
        families = [family_of(method, [levels[i] for i in rows], options) for rows in groups]
        names = [label for family in families for label in family.labels]
        check_size(len(names), self.functions.matrix.shape[1])
        firsts = np.repeat([rows[0] for rows in groups], [len(f.labels) for f in families])
        labels = self.labels[list(by)].iloc[firsts].reset_index(drop=True)
        name += "1" * (name in by)
        labels.insert(0, name, pd.Categorical(names, list(dict.fromkeys(names))))

        coefficients = [family.coefficients for family in families]
        sum_to_zero = all(np.abs(each.sum(axis=1)).max() < 1e-3 for each in coefficients)
        are_logs = self.is_reversible and self.scale is not None and self.scale.gives_ratios
        adjust = families[0].adjust
        is_reversible = flag("ratios", ratios) and are_logs and sum_to_zero
        return replace(
            self,
            labels=labels,
            functions=self.functions.combined(list(zip(groups, coefficients, strict=True))),
            report=Report((False, True), self.report.level, adjust, by, self.report.type),
            heading="estimate",
            term="*".join(compared),
            is_reversible=is_reversible,
            scale=self.scale.of_contrasts() if is_reversible and self.scale else self.scale,
            pairs_by=frozenset(by) if adjust == "tukey" else None,
            compared_count=len(groups[0]),
        ).updated(**shown)

    def regrid(self) -> "MarginalEstimates":
        """These estimates moved to the scale of the response; see the function `regrid`."""
        if self.scale is None:
            return self
        if not self.is_reversible:
            raise ArgumentError(
                "these contrasts cannot be transformed back; regrid the means, then compare them."
            )
        functions = self.functions.transformed_back(self.scale)
        heading = self.scale.heading(self.term is not None)
        return replace(self, functions=functions, scale=None, heading=heading)


@dataclass(frozen=True, eq=False, repr=False)
class MarginalList(Record):
    """Several sets of estimates, or their tables, as ``pairwise ~ a`` gives means and contrasts.

    As in R, summaries cover every part, and `pairs`, `contrast` and `plot` take the first.
    """

    _named: dict[str, Any]

    @property
    def emmeans(self) -> Any:
        """The first part."""
        return next(iter(self._named.values()))

    @property
    def contrasts(self) -> Any:
        """The part of this name."""
        return self["contrasts"]

    def _parts(self) -> dict[str, str]:
        return {name: name for name in self._named}

    def __getitem__(self, name: str) -> Any:
        return self._named[match_part(name, list(self._named))]

    def __repr__(self) -> str:
        return console_text(self._named)

    def _each(self, verb: str, *args: Any, **options: Any) -> dict[str, Any]:
        return {name: _method(part, verb)(*args, **options) for name, part in self._named.items()}

    def summary(self, *args: Any, **options: Any) -> "MarginalList":
        """The summary of each part."""
        return MarginalList(self._each("summary", *args, **options))

    def confint(self, *args: Any, **options: Any) -> "MarginalList":
        """The intervals of each part."""
        return MarginalList(self._each("confint", *args, **options))

    def test(self, *args: Any, **options: Any) -> "MarginalList":
        """The tests of each part."""
        return MarginalList(self._each("test", *args, **options))

    def to_frame(self) -> pd.DataFrame:
        """The means above the contrasts, with NA in the columns that a part lacks."""
        return _stacked(self._each("to_frame"))

    def tidy(self, *args: Any, **options: Any) -> pd.DataFrame:
        """The tidy means above the tidy contrasts."""
        return _stacked(self._each("tidy", *args, **options))

    def pairs(self, *args: Any, **options: Any) -> Any:
        """The pairwise comparisons of the means."""
        return _method(self.emmeans, "pairs")(*args, **options)

    def contrast(self, *args: Any, **options: Any) -> Any:
        """Contrasts of the means."""
        return _method(self.emmeans, "contrast")(*args, **options)

    def regrid(self) -> Any:
        """The means on the scale of the response."""
        return _method(self.emmeans, "regrid")()

    def plot(self, **options: Any) -> Any:
        """The plot of the means."""
        return self.emmeans.plot(**options)


def _method(part: Any, verb: str) -> Any:
    if not hasattr(part, verb):
        raise ArgumentError(f"{verb}() needs the result of emmeans(), not its summary.")
    return getattr(part, verb)


def _stacked(frames: dict[str, pd.DataFrame]) -> pd.DataFrame:
    stacked: pd.DataFrame = pd.concat(frames.values())
    stacked.index = pd.RangeIndex(1, len(stacked) + 1)
    return stacked[sorted(stacked, key=lambda name: stacked[name].dtype.kind == "f")]
