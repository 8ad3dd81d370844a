"""A model fitted and judged on each of a set of splits (tune)."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from regress.arguments import flag
from regress.base.conversion import to_python
from regress.base.values import as_text
from regress.dispatch import verb
from regress.errors import ArgumentError, DataError, RegressError
from regress.progress import with_progress
from regress.resampling.tidymodels.collecting import Evaluation
from regress.resampling.tidymodels.fits import ModelFit
from regress.resampling.tidymodels.measures import MetricSet
from regress.resampling.tidymodels.resamples import Resamples
from regress.resampling.tidymodels.scoring import METRICS, event_of
from regress.resampling.tidymodels.specifications import checked_spec
from regress.resampling.tidymodels.splits import Split, checked_split, testing, training
from regress.resampling.tidymodels.workflows import Workflow, workflow

_USUAL = {"regression": ("rmse", "rsq"), "classification": ("accuracy", "roc_auc", "brier_class")}


@dataclass(frozen=True)
class Control:
    """What `control_resamples` was given."""

    save_pred: bool = False
    event_level: str = "first"


def control_resamples(*, save_pred: bool = False, event_level: str = "first") -> Control:
    """Options for `fit_resamples` (tune's ``control_resamples``).

    Parameters
    ----------
    save_pred : bool
        Whether to keep the predictions, for `collect_predictions`.
    event_level : {"first", "second"}
        Which of two classes is the event.

    Returns
    -------
    Control

    Examples
    --------
    >>> control_resamples(save_pred=True).save_pred
    True
    """
    return Control(flag("save_pred", save_pred), ("first", "second")[event_of(event_level)])


@verb
def fit_resamples(
    object: Any,
    preprocessor: Any = None,
    resamples: Resamples | None = None,
    *,
    metrics: MetricSet | None = None,
    control: Control | None = None,
) -> Evaluation:
    """Fit each resample, and judge it by the rows that it leaves out (tune's ``fit_resamples``).

    Parameters
    ----------
    object : workflow or specification
    preprocessor : formula
        For a specification. After a workflow, `resamples` comes second.
    resamples : result of `vfold_cv` or `bootstraps`
    metrics : result of `metric_set`, optional
        By default `rmse` and `rsq`, or `accuracy`, `roc_auc` and `brier_class`.
    control : result of `control_resamples`, optional

    Returns
    -------
    Evaluation
        For `collect_metrics` and `collect_predictions`.

    Examples
    --------
    >>> set_seed(1)
    >>> folds = vfold_cv(data("cars"), v=5)
    >>> show(collect_metrics(fit_resamples(linear_reg(), "dist ~ speed", folds)))
      .metric .estimator       mean n   std_err         .config
    1    rmse   standard 15.0081828 5 1.8418734 pre0_mod0_post0
    2     rsq   standard  0.6472415 5 0.0881999 pre0_mod0_post0
    """
    plan, resamples = _plan("fit_resamples", object, preprocessor, resamples)
    if not isinstance(resamples, Resamples):
        raise ArgumentError("resamples must be the result of vfold_cv() or bootstraps().")
    if not isinstance(control, Control | None):
        raise ArgumentError("control must be the result of control_resamples().")
    return replace(_evaluated(plan, resamples, metrics, control or Control()), _workflow=None)


@verb
def last_fit(
    object: Any,
    preprocessor: Any = None,
    split: Split | None = None,
    *,
    metrics: MetricSet | None = None,
) -> Evaluation:
    """Fit the training set, and judge the model by the test set (tune's ``last_fit``).

    Parameters
    ----------
    object, preprocessor, metrics
        As in `fit_resamples`.
    split : result of `initial_split`

    Returns
    -------
    Evaluation
        For `collect_metrics`, `collect_predictions` and `extract_workflow`.

    Examples
    --------
    >>> set_seed(1)
    >>> show(collect_metrics(last_fit(linear_reg(), "dist ~ speed", initial_split(data("cars")))))
      .metric .estimator .estimate         .config
    1    rmse   standard 7.9021149 pre0_mod0_post0
    2     rsq   standard 0.9102298 pre0_mod0_post0
    """
    plan, split = _plan("last_fit", object, preprocessor, split)
    one = Resamples(
        [checked_split(split, "last_fit")], ["train/test split"], None, "Manual resampling"
    )
    return _evaluated(plan, one, metrics, Control(save_pred=True))


def _plan(name: str, object: Any, second: Any, third: Any) -> tuple[Workflow, Any]:
    """The workflow and the splits, from either way of calling."""
    if not isinstance(object, Workflow):
        if isinstance(second, Resamples | Split):
            raise ArgumentError(f'the formula comes second: {name}(spec, "y ~ x", ...).')
        return workflow(second, checked_spec(object, name)), third
    if second is not None and third is not None:
        raise ArgumentError("a workflow has its own formula, so the splits come second.")
    return object, third if second is None else second


def _evaluated(plan: Workflow, resamples: Resamples, metrics: Any, control: Control) -> Evaluation:
    mode = plan.complete()[1].mode
    metrics = MetricSet(_USUAL[mode]) if metrics is None else metrics
    if not isinstance(metrics, MetricSet):
        raise ArgumentError("metrics must be the result of metric_set(), as metric_set(rmse).")
    if (METRICS[metrics.names[0]].kind == "numeric") != (mode == "regression"):
        raise ArgumentError(f"{metrics.names[0]} is not a metric for {mode}.")
    tables, kept = [], []
    for i, split in enumerate(with_progress(resamples.splits, "resamples", len(resamples))):
        labels = {name: cells[i] for name, cells in resamples.labels.items()}
        try:
            trained = plan.fit(training(split))
            table, predictions = _judged(trained.model, split, labels, metrics, control)
        except RegressError as error:
            raise DataError(f"in {' '.join(labels.values())}: {error}") from error
        tables.append(table)
        kept += [predictions] * control.save_pred
    return Evaluation(resamples.splits, resamples.id, resamples, tables, kept, trained)


def _judged(
    model: ModelFit, split: Split, labels: dict[str, str], metrics: MetricSet, control: Control
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The metrics and the predictions of the rows that `split` leaves out."""
    rows, name = testing(split), model.fit.terms.variable_labels[0].strip("`")
    predicted, response = model.predictions(rows), model.response_in(rows)
    columns, kinds = [".pred"], {METRICS[each].kind for each in metrics.names}
    if model.lvl:
        truth = pd.Categorical.from_codes(as_text(response).codes_in(model.lvl), model.lvl)
        columns = [f".pred_{model.lvl[event_of(control.event_level)]}"] * ("probability" in kinds)
    else:
        truth = np.asarray(to_python(response))
    estimate = ".pred_class" if model.lvl else None
    table = metrics(
        predicted.assign(truth=truth),
        "truth",
        *columns,
        estimate=estimate,
        event_level=control.event_level,
    )
    # As in tune, only the columns that the metrics read are kept.
    if model.lvl:
        is_class = predicted.columns == ".pred_class"
        predicted = predicted.loc[:, np.where(is_class, "class" in kinds, "probability" in kinds)]
    beside = pd.DataFrame(labels, predicted.index), pd.Series(truth, predicted.index, name=name)
    predictions = pd.concat([predicted, *beside], axis=1).assign(**{".row": split.held_out + 1})
    return pd.concat([pd.DataFrame(labels, table.index), table], axis=1), predictions
