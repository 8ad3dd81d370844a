"""The results of ``fit_resamples`` and ``last_fit``, and the verbs that read them."""

from dataclasses import dataclass, replace
from typing import Any

import pandas as pd

from regress.arguments import flag
from regress.dispatch import verb
from regress.errors import ArgumentError
from regress.fitting.model import Model
from regress.resampling.tidymodels.fits import ModelFit
from regress.resampling.tidymodels.resamples import Resamples
from regress.resampling.tidymodels.splits import Split
from regress.resampling.tidymodels.workflows import Workflow
from regress.results.records import Record
from regress.tables.tidy import numbered

_CONFIG = {".config": "pre0_mod0_post0"}


@dataclass(frozen=True, eq=False, repr=False)
class Evaluation(Record):
    """The metrics of each split, and any predictions that were kept (R's ``resample_results``)."""

    splits: list[Split]
    id: list[str]
    _resamples: Resamples
    _metrics: list[pd.DataFrame]
    _predictions: list[pd.DataFrame]
    _workflow: Workflow | None = None

    def collect_metrics(self, summarize: bool = True) -> pd.DataFrame:
        """See the function of this name."""
        table = pd.concat(self._metrics)
        if self._workflow is not None:
            table = table.drop(columns="id")
        elif flag("summarize", summarize):
            estimates = table.groupby([".metric", ".estimator"])[".estimate"]
            table = estimates.agg(mean="mean", n="count", std_err="sem").reset_index()
        return numbered(table.assign(**_CONFIG))

    def collect_predictions(self) -> pd.DataFrame:
        """See the function of this name."""
        if not self._predictions:
            raise ArgumentError(
                "no predictions were kept; pass control=control_resamples(save_pred=True)."
            )
        return numbered(pd.concat(self._predictions).assign(**_CONFIG))

    def extract_workflow(self) -> Workflow:
        """The workflow that `last_fit` trained."""
        if self._workflow is None:
            raise ArgumentError("fit_resamples() keeps no model; use fit() or last_fit().")
        return self._workflow

    def extract_fit_parsnip(self) -> ModelFit:
        """The parsnip fit within that."""
        return self.extract_workflow().extract_fit_parsnip()

    def extract_fit_engine(self) -> Model:
        """The `lm` or `glm` within that."""
        return self.extract_workflow().extract_fit_engine()

    def __repr__(self) -> str:
        def cell(rows: int, columns: int) -> str:
            return f"<tibble [{rows} \N{MULTIPLICATION SIGN} {columns}]>"

        ids = len(self._resamples.labels)
        more = {".metrics": [cell(len(each), 4) for each in self._metrics]}
        more[".notes"] = [cell(0, 4)] * len(self.splits)
        if self._predictions:
            more[".predictions"] = [cell(len(p), p.shape[1] - ids + 1) for p in self._predictions]
        if self._workflow is not None:
            more[".workflow"] = ["<workflow>"]
        plain = replace(self._resamples, _title=self._resamples._title.strip())
        return f"# Resampling results\n{plain.text(more)}"


def _not_evaluated(name: str, x: object) -> ArgumentError:
    return ArgumentError(
        f"{name}() takes the result of fit_resamples() or last_fit(), not a {type(x).__name__}."
    )


@verb
def collect_metrics(x: Any, summarize: bool = True) -> pd.DataFrame:  # noqa: ARG001
    """The metrics of the resamples (tune's ``collect_metrics``).

    Parameters
    ----------
    x : result of `fit_resamples` or `last_fit`
    summarize : bool
        Whether to give each metric's mean and standard error, or its value in every resample.

    Returns
    -------
    DataFrame

    Examples
    --------
    >>> fits = fit_resamples(linear_reg(), "dist ~ speed", vfold_cv(data("cars"), v=5))
    >>> len(collect_metrics(fits)), len(collect_metrics(fits, summarize=False))
    (2, 10)
    """
    raise _not_evaluated("collect_metrics", x)


@verb
def collect_predictions(x: Any) -> pd.DataFrame:
    """The predictions of the rows that were left out (tune's ``collect_predictions``).

    Parameters
    ----------
    x : result of `last_fit`, or of `fit_resamples` with ``save_pred=True``

    Returns
    -------
    DataFrame
        ``.row`` is the position in the data, from 1.

    Examples
    --------
    >>> final = last_fit(linear_reg(), "dist ~ speed", initial_split(data("cars")))
    >>> names(collect_predictions(final))
    ['.pred', 'id', 'dist', '.row', '.config']
    """
    raise _not_evaluated("collect_predictions", x)


@verb
def extract_workflow(x: Any) -> Workflow:
    """The trained workflow (tune's ``extract_workflow``).

    Parameters
    ----------
    x : result of `last_fit`

    Returns
    -------
    Workflow

    Examples
    --------
    >>> final = last_fit(linear_reg(), "dist ~ speed", initial_split(data("cars")))
    >>> extract_workflow(final)["trained"]
    True
    """
    raise _not_evaluated("extract_workflow", x)
