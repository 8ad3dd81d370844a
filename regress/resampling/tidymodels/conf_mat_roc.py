"""The confusion matrix, and yardstick's measures of predicted probabilities."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from regress.arguments import flag
from regress.design.table import as_frame
from regress.errors import ArgumentError, DataError
from regress.resampling.tidymodels.scoring import (
    OF_COUNTS,
    by_group,
    confusion,
    counted_row,
    event_of,
    events,
    scores,
    table_of,
)
from regress.results.arrays import TableMatrix
from regress.results.records import Record
from regress.tables.tidy import numbered


@dataclass(frozen=True, eq=False, repr=False)
class ConfusionMatrix(Record):
    """The counts, with a row for each predicted class (yardstick's ``conf_mat``)."""

    table: TableMatrix

    def summary(self, event_level: str = "first") -> pd.DataFrame:
        """Thirteen metrics of the counts."""
        counts, event = self.table.to_numpy(), event_of(event_level)
        return table_of([counted_row(name, counts, event) for name in OF_COUNTS])

    def tidy(self) -> pd.DataFrame:
        """A row for each cell."""
        places = range(1, len(self.table) + 1)
        names = [f"cell_{i}_{j}" for j in places for i in places]
        return numbered(pd.DataFrame({"name": names, "value": self.table.to_numpy().ravel("F")}))

    def __repr__(self) -> str:
        return repr(self.table)


def conf_mat(
    data: Any, truth: str, estimate: str, dnn: Any = ("Prediction", "Truth")
) -> ConfusionMatrix:
    """Count the predicted classes against the true (yardstick's ``conf_mat``).

    Parameters
    ----------
    data : data frame
    truth, estimate : str
        The names of two columns of classes.
    dnn : pair of str
        The titles of the rows and of the columns.

    Returns
    -------
    ConfusionMatrix
        With the part `table`, a `summary` and a `tidy`.

    Examples
    --------
    >>> conf_mat({"y": list("aabb"), "fit": list("abbb")}, "y", "fit")
              Truth
    Prediction a b
             a 1 0
             b 1 2
    """
    if np.shape(dnn) != (2,):
        raise ArgumentError("dnn needs two titles, for the rows and for the columns.")
    counts, levels = confusion(as_frame(data), truth, estimate)
    return ConfusionMatrix(TableMatrix(counts, *(pd.Index(levels, name=title) for title in dnn)))


def roc_curve(
    data: Any, truth: str, *probabilities: str, na_rm: bool = True, event_level: str = "first"
) -> pd.DataFrame:
    """The specificity and sensitivity at each threshold (yardstick's ``roc_curve``).

    Parameters
    ----------
    data : data frame, or its ``groupby``
    truth : str
        The name of a column with two classes.
    *probabilities : str
        The name of the one column that has the probability of the event.
    na_rm : bool
        Whether to leave out rows with a gap.
    event_level : {"first", "second"}
        Which level is the event. Note that `logistic_reg` models the second.

    Returns
    -------
    DataFrame

    Examples
    --------
    >>> show(roc_curve({"y": list("aabb"), "p": [0.9, 0.4, 0.4, 0.1]}, "y", "p"))
      .threshold specificity sensitivity
    1       -Inf         0.0         1.0
    2        0.1         0.0         1.0
    3        0.4         0.5         1.0
    4        0.9         1.0         0.5
    5        Inf         1.0         0.0
    """
    drops_gaps, event = flag("na_rm", na_rm), event_of(event_level)

    def curve(frame: pd.DataFrame) -> pd.DataFrame:
        is_event, p = events(frame, truth, probabilities, event)
        if not drops_gaps and np.isnan([is_event, p]).any():
            raise DataError("there are missing values, and na_rm is False.")
        others, cases = (np.sort(p[(is_event == k) & ~np.isnan(p)]) for k in (0, 1))
        if not (len(others) and len(cases)):
            raise DataError(f"a ROC curve needs rows of both levels of {truth}.")
        thresholds = np.r_[-np.inf, np.union1d(others, cases), np.inf]
        columns = {
            ".threshold": thresholds,
            "specificity": np.searchsorted(others, thresholds) / len(others),
            "sensitivity": 1 - np.searchsorted(cases, thresholds) / len(cases),
        }
        return pd.DataFrame(columns)

    return by_group(data, curve)


def roc_auc(
    data: Any, truth: str, *probabilities: str, na_rm: bool = True, event_level: str = "first"
) -> pd.DataFrame:
    """The area under the ROC curve (yardstick's ``roc_auc``).

    Parameters
    ----------
    data, truth, *probabilities, na_rm, event_level
        As in `roc_curve`.

    Returns
    -------
    DataFrame

    Examples
    --------
    >>> show(roc_auc({"y": list("aabb"), "p": [0.9, 0.4, 0.4, 0.1]}, "y", "p"))
      .metric .estimator .estimate
    1 roc_auc     binary     0.875
    """
    return scores(["roc_auc"], data, truth, None, probabilities, na_rm, event_level)


def brier_class(
    data: Any, truth: str, *probabilities: str, na_rm: bool = True, event_level: str = "first"
) -> pd.DataFrame:
    """The mean square error of the probabilities (yardstick's ``brier_class``).

    Parameters
    ----------
    data, truth, *probabilities, na_rm, event_level
        As in `roc_curve`.

    Returns
    -------
    DataFrame

    Examples
    --------
    >>> show(brier_class({"y": list("aabb"), "p": [0.9, 0.4, 0.4, 0.1]}, "y", "p"))
          .metric .estimator .estimate
    1 brier_class     binary     0.135
    """
    return scores(["brier_class"], data, truth, None, probabilities, na_rm, event_level)
