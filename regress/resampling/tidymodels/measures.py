"""yardstick's metrics: how near the estimates in a frame are to its truth."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import pandas as pd

from regress.base.values import Coded
from regress.design.table import as_frame
from regress.errors import ArgumentError, listing
from regress.resampling.tidymodels.scoring import METRICS, scores
from regress.resampling.tidymodels.stratifying import named_column


def rmse(data: Any, truth: str, estimate: str, na_rm: bool = True) -> pd.DataFrame:
    """The root of the mean square error (yardstick's ``rmse``).

    Parameters
    ----------
    data : data frame, or its ``groupby``
    truth, estimate : str
        The names of two numeric columns.
    na_rm : bool
        Whether to leave out rows with a gap.

    Returns
    -------
    DataFrame

    Examples
    --------
    >>> show(rmse({"y": [1, 2, 4], "fit": [1, 3, 3]}, "y", "fit"))
      .metric .estimator .estimate
    1    rmse   standard 0.8164966
    """
    return scores(["rmse"], data, truth, estimate, (), na_rm)


def rsq(data: Any, truth: str, estimate: str, na_rm: bool = True) -> pd.DataFrame:
    """The squared correlation of the truth and the estimates (yardstick's ``rsq``).

    Parameters
    ----------
    data, truth, estimate, na_rm
        As in `rmse`.

    Returns
    -------
    DataFrame

    Examples
    --------
    >>> show(rsq({"y": [1, 2, 4], "fit": [1, 3, 3]}, "y", "fit"))
      .metric .estimator .estimate
    1     rsq   standard 0.5714286
    """
    return scores(["rsq"], data, truth, estimate, (), na_rm)


def mae(data: Any, truth: str, estimate: str, na_rm: bool = True) -> pd.DataFrame:
    """The mean absolute error (yardstick's ``mae``).

    Parameters
    ----------
    data, truth, estimate, na_rm
        As in `rmse`.

    Returns
    -------
    DataFrame

    Examples
    --------
    >>> show(mae({"y": [1, 2, 4], "fit": [1, 3, 3]}, "y", "fit"))
      .metric .estimator .estimate
    1     mae   standard 0.6666667
    """
    return scores(["mae"], data, truth, estimate, (), na_rm)


def metrics(
    data: Any, truth: str, estimate: str, *probabilities: str, na_rm: bool = True
) -> pd.DataFrame:
    """The usual metrics for numbers or for classes (yardstick's ``metrics``).

    Parameters
    ----------
    data, truth, estimate, na_rm
        As in `rmse` or `accuracy`.
    *probabilities : str
        The column for the first class, which adds the log loss and `roc_auc`.

    Returns
    -------
    DataFrame

    Examples
    --------
    >>> show(metrics({"y": [1, 2, 4], "fit": [1, 3, 3]}, "y", "fit"))
      .metric .estimator .estimate
    1    rmse   standard 0.8164966
    2     rsq   standard 0.5714286
    3     mae   standard 0.6666667
    """
    is_grouped = isinstance(data, pd.api.typing.DataFrameGroupBy)
    frame = data.head(1) if is_grouped else as_frame(data)
    if isinstance(named_column(frame, "truth", truth), Coded):
        names = ["accuracy", "kap", *["mn_log_loss", "roc_auc"] * bool(probabilities)]
    elif probabilities:
        raise ArgumentError(f"probabilities go with classes, and {truth} is numeric.")
    else:
        names = ["rmse", "rsq", "mae"]
    return scores(names, data, truth, estimate, probabilities, na_rm)


@dataclass(frozen=True, repr=False)
class MetricSet:
    """Several metrics, called as one."""

    names: tuple[str, ...]

    def __call__(
        self,
        data: Any,
        truth: str,
        *columns: str,
        estimate: str | None = None,
        na_rm: bool = True,
        event_level: str = "first",
    ) -> pd.DataFrame:
        """Their table. Unnamed `columns` are probabilities, if a metric needs them."""
        names = sorted(self.names, key=lambda name: METRICS[name].kind == "probability")
        if METRICS[names[-1]].kind != "probability":
            estimate, *rest = (estimate, *columns) if estimate or not columns else columns
            if rest:
                raise ArgumentError(f"these metrics have no use for {listing(rest)}.")
        return scores(names, data, truth, estimate, columns, na_rm, event_level)

    def __repr__(self) -> str:
        labels = [f"`{name}()`, a {METRICS[name].kind} metric" for name in self.names]
        lines = (
            f"- {label:{max(map(len, labels))}} | direction: {METRICS[name].direction}"
            for name, label in zip(self.names, labels, strict=True)
        )
        return "\n".join(["A metric set, consisting of:", *lines])


def metric_set(*functions: Callable[..., Any]) -> MetricSet:
    """One function that gives several metrics (yardstick's ``metric_set``).

    Parameters
    ----------
    *functions
        Metrics of numbers, such as `rmse`, or of classes, such as `accuracy` and `roc_auc`.

    Returns
    -------
    MetricSet
        To call as a metric, or to give to `fit_resamples` and `last_fit`.

    Examples
    --------
    >>> metric_set(rmse, mae)
    A metric set, consisting of:
    - `rmse()`, a numeric metric | direction: minimize
    - `mae()`, a numeric metric  | direction: minimize
    """
    names = tuple(getattr(each, "__name__", "") for each in functions)
    are_ours = all(str(getattr(f, "__module__", "")).startswith("regress") for f in functions)
    if not (names and are_ours and METRICS.keys() >= {*names}):
        raise ArgumentError("metric_set() takes regress's metrics, as in metric_set(rmse, rsq).")
    if len({METRICS[name].kind == "numeric" for name in names}) > 1:
        raise ArgumentError("metrics of numbers and metrics of classes cannot be in one set.")
    return MetricSet(names)
