"""yardstick's metrics of predicted classes."""

from typing import Any

import pandas as pd

from regress.resampling.tidymodels.scoring import scores


def accuracy(data: Any, truth: str, estimate: str, *, na_rm: bool = True) -> pd.DataFrame:
    """The share of rows whose class is right (yardstick's ``accuracy``).

    Parameters
    ----------
    data : data frame, or its ``groupby``
    truth, estimate : str
        The names of two columns of classes, as factors or text.
    na_rm : bool
        Whether to leave out rows with a gap.

    Returns
    -------
    DataFrame

    Examples
    --------
    >>> show(accuracy({"y": list("aabb"), "fit": list("abbb")}, "y", "fit"))
       .metric .estimator .estimate
    1 accuracy     binary      0.75
    """
    return scores(["accuracy"], data, truth, estimate, (), na_rm)


def kap(data: Any, truth: str, estimate: str, *, na_rm: bool = True) -> pd.DataFrame:
    """Cohen's kappa: the accuracy beyond that of chance (yardstick's ``kap``).

    Parameters
    ----------
    data, truth, estimate, na_rm
        As in `accuracy`.

    Returns
    -------
    DataFrame

    Examples
    --------
    >>> show(kap({"y": list("aabb"), "fit": list("abbb")}, "y", "fit"))
      .metric .estimator .estimate
    1     kap     binary       0.5
    """
    return scores(["kap"], data, truth, estimate, (), na_rm)


def sens(
    data: Any, truth: str, estimate: str, *, na_rm: bool = True, event_level: str = "first"
) -> pd.DataFrame:
    """The share of events that are predicted (yardstick's ``sens``).

    Parameters
    ----------
    data, truth, estimate, na_rm
        As in `accuracy`.
    event_level : {"first", "second"}
        Which of two levels is the event. With more, each is in turn, and the mean is given.

    Returns
    -------
    DataFrame

    Examples
    --------
    >>> show(sens({"y": list("aabb"), "fit": list("abbb")}, "y", "fit"))
      .metric .estimator .estimate
    1    sens     binary       0.5
    """
    return scores(["sens"], data, truth, estimate, (), na_rm, event_level)


def spec(
    data: Any, truth: str, estimate: str, *, na_rm: bool = True, event_level: str = "first"
) -> pd.DataFrame:
    """The share of non-events that are predicted (yardstick's ``spec``).

    Parameters
    ----------
    data, truth, estimate, na_rm, event_level
        As in `sens`.

    Returns
    -------
    DataFrame

    Examples
    --------
    >>> show(spec({"y": list("aabb"), "fit": list("abbb")}, "y", "fit"))
      .metric .estimator .estimate
    1    spec     binary         1
    """
    return scores(["spec"], data, truth, estimate, (), na_rm, event_level)


def sensitivity(
    data: Any, truth: str, estimate: str, *, na_rm: bool = True, event_level: str = "first"
) -> pd.DataFrame:
    """The same as `sens` (yardstick's ``sensitivity``).

    Parameters
    ----------
    data, truth, estimate, na_rm, event_level
        As in `sens`.

    Returns
    -------
    DataFrame

    Examples
    --------
    >>> show(sensitivity({"y": list("aabb"), "fit": list("abbb")}, "y", "fit"))
          .metric .estimator .estimate
    1 sensitivity     binary       0.5
    """
    return scores(["sensitivity"], data, truth, estimate, (), na_rm, event_level)


def specificity(
    data: Any, truth: str, estimate: str, *, na_rm: bool = True, event_level: str = "first"
) -> pd.DataFrame:
    """The same as `spec` (yardstick's ``specificity``).

    Parameters
    ----------
    data, truth, estimate, na_rm, event_level
        As in `sens`.

    Returns
    -------
    DataFrame

    Examples
    --------
    >>> show(specificity({"y": list("aabb"), "fit": list("abbb")}, "y", "fit"))
          .metric .estimator .estimate
    1 specificity     binary         1
    """
    return scores(["specificity"], data, truth, estimate, (), na_rm, event_level)


def precision(
    data: Any, truth: str, estimate: str, *, na_rm: bool = True, event_level: str = "first"
) -> pd.DataFrame:
    """The share of predicted events that are events (yardstick's ``precision``).

    Parameters
    ----------
    data, truth, estimate, na_rm, event_level
        As in `sens`.

    Returns
    -------
    DataFrame

    Examples
    --------
    >>> show(precision({"y": list("aabb"), "fit": list("abbb")}, "y", "fit"))
        .metric .estimator .estimate
    1 precision     binary         1
    """
    return scores(["precision"], data, truth, estimate, (), na_rm, event_level)


def recall(
    data: Any, truth: str, estimate: str, *, na_rm: bool = True, event_level: str = "first"
) -> pd.DataFrame:
    """The same as `sens` (yardstick's ``recall``).

    Parameters
    ----------
    data, truth, estimate, na_rm, event_level
        As in `sens`.

    Returns
    -------
    DataFrame

    Examples
    --------
    >>> show(recall({"y": list("aabb"), "fit": list("abbb")}, "y", "fit"))
      .metric .estimator .estimate
    1  recall     binary       0.5
    """
    return scores(["recall"], data, truth, estimate, (), na_rm, event_level)
