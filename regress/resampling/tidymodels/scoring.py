"""How each of yardstick's metrics is worked out."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from regress.arguments import flag
from regress.base.collation import sort_text
from regress.base.factors import as_factor
from regress.base.labels import GROUPS
from regress.base.values import Coded, Factor, Floats, Positions, Text, as_vector, kind_of
from regress.design.table import as_frame
from regress.errors import ArgumentError, DataError, choose, listing, warn
from regress.resampling.tidymodels.stratifying import named_column
from regress.tables.tidy import numbered

MAX_CLASSES = 2000


class Metric(NamedTuple):
    """`score` takes the truth and the estimates, or for a class metric their table of counts.

    The event is the first row and column of that table, and is 1 in the truth of a probability.
    """

    kind: str
    direction: str
    score: Callable[..., Any]


def _rsq(truth: Floats, estimate: Floats) -> float:
    return float(np.corrcoef(truth, estimate)[0, 1] ** 2) if np.ptp(estimate) else np.nan


def _area(is_event: Floats, p: Floats) -> Any:
    """The chance that an event outranks a non-event, with ties as halves."""
    ranks, events = pd.Series(p).rank().to_numpy(), is_event.sum()
    return (ranks @ is_event - events * (events + 1) / 2) / (events * (len(p) - events))


def _log_loss(is_event: Floats, p: Floats) -> Any:
    tiny = np.finfo(float).eps
    return -np.mean(np.log(np.clip(np.where(is_event, p, 1 - p), tiny, 1 - tiny)))


def _kappa(counts: Floats) -> Any:
    n, chance = counts.sum(), counts.sum(axis=0) @ counts.sum(axis=1)
    return (n * counts.trace() - chance) / (n**2 - chance)


def _matthews(counts: Floats) -> Any:
    n, true, predicted = counts.sum(), counts.sum(axis=0), counts.sum(axis=1)
    spread = (n**2 - true @ true) * (n**2 - predicted @ predicted)
    return (n * counts.trace() - true @ predicted) / np.sqrt(spread)


def _rate(formula: Callable[..., Any]) -> Metric:
    """A function of true and false positives and negatives; averaged over three classes or more."""

    def score(counts: Floats) -> Any:
        tp = counts.diagonal()
        fp, fn = counts.sum(axis=1) - tp, counts.sum(axis=0) - tp
        rates = formula(tp=tp, fp=fp, fn=fn, tn=counts.sum() - tp - fp - fn)
        return rates[0] if len(counts) == 2 else pd.Series(rates).mean()

    return Metric("class", "maximize", score)


_SENSITIVITY = _rate(lambda tp, fn, **_: tp / (tp + fn))
_SPECIFICITY = _rate(lambda tn, fp, **_: tn / (tn + fp))
_PRECISION = _rate(lambda tp, fp, **_: tp / (tp + fp))
# In the order of the summary of a confusion matrix.
OF_COUNTS = {
    "accuracy": Metric("class", "maximize", lambda counts: counts.trace() / counts.sum()),
    "kap": Metric("class", "maximize", _kappa),
    "sens": _SENSITIVITY,
    "spec": _SPECIFICITY,
    "ppv": _PRECISION,
    "npv": _rate(lambda tn, fn, **_: tn / (tn + fn)),
    "mcc": Metric("class", "maximize", _matthews),
    "j_index": _rate(lambda tp, fp, fn, tn: tp / (tp + fn) + tn / (tn + fp) - 1),
    "bal_accuracy": _rate(lambda tp, fp, fn, tn: (tp / (tp + fn) + tn / (tn + fp)) / 2),
    "detection_prevalence": _rate(lambda tp, fp, fn, tn: (tp + fp) / (tp + fp + fn + tn)),
    "precision": _PRECISION,
    "recall": _SENSITIVITY,
    "f_meas": _rate(lambda tp, fp, fn, **_: 2 * tp / (2 * tp + fp + fn)),
}
METRICS = {
    "rmse": Metric("numeric", "minimize", lambda y, fit: np.sqrt(np.mean((y - fit) ** 2))),
    "rsq": Metric("numeric", "maximize", _rsq),
    "mae": Metric("numeric", "minimize", lambda y, fit: np.mean(np.abs(y - fit))),
    **OF_COUNTS,
    "sensitivity": _SENSITIVITY,
    "specificity": _SPECIFICITY,
    "roc_auc": Metric("probability", "maximize", _area),
    "brier_class": Metric("probability", "minimize", lambda y, p: np.mean((y - p) ** 2)),
    "mn_log_loss": Metric("probability", "minimize", _log_loss),
}
Row = tuple[str, str, float]


def by_group(data: Any, measure: Callable[[pd.DataFrame], pd.DataFrame]) -> pd.DataFrame:
    """The table of a frame, or those of its groups behind their keys."""
    noted = data.attrs.get(GROUPS, ()) if isinstance(data, pd.DataFrame) else ()
    if groups := [name for name in noted if name in data]:
        data = data.groupby(groups, observed=True, dropna=False)
    if not isinstance(data, pd.api.typing.DataFrameGroupBy):
        return numbered(measure(as_frame(data)))
    keys = data.size().index
    tables = [measure(rows) for _, rows in data]
    labels = keys.repeat([len(each) for each in tables]).to_frame(index=False)
    return numbered(pd.concat([labels, pd.concat(tables, ignore_index=True)], axis=1))


def scores(
    names: Sequence[str],
    data: Any,
    truth: Any,
    estimate: Any,
    probabilities: Sequence[Any] = (),
    na_rm: bool = True,
    event_level: str = "first",
) -> pd.DataFrame:
    """The table that yardstick gives, with a row for each of these metrics."""
    drops_gaps, event = flag("na_rm", na_rm), event_of(event_level)

    def row(frame: pd.DataFrame, name: str) -> Row:
        kind = METRICS[name].kind
        if kind == "class":
            counts = confusion(frame, truth, estimate)[0]
            if counts.sum() < len(frame) and not drops_gaps:
                return name, _estimator(name, len(counts)), np.nan
            return counted_row(name, counts, event)
        if kind == "numeric":
            pair = _numbers(frame, "truth", truth), _numbers(frame, "estimate", estimate)
        else:
            pair = events(frame, truth, probabilities, event)
        is_known = ~np.isnan(pair).any(axis=0)
        estimator = "standard" if kind == "numeric" else "binary"
        if not (drops_gaps or is_known.all()):
            return name, estimator, np.nan
        if not is_known.any():
            raise DataError("no row has both a truth and an estimate.")
        return name, estimator, _scored(name, pair[0][is_known], pair[1][is_known])

    return by_group(data, lambda frame: table_of([row(frame, name) for name in names]))


def table_of(rows: list[Row]) -> pd.DataFrame:
    """The rows under yardstick's headings."""
    return numbered(pd.DataFrame(rows, columns=[".metric", ".estimator", ".estimate"]))


def event_of(event_level: str) -> int:
    """Which level is the event, from 0."""
    return int(choose("event_level", event_level, ("first", "second")) == "second")


def counted_row(name: str, counts: Positions, event: int) -> Row:
    """A class metric of a confusion matrix."""
    oriented = counts[::-1, ::-1] if event else counts
    return name, _estimator(name, len(counts)), _scored(name, oriented.astype(float))


def _estimator(name: str, classes: int) -> str:
    many = "multiclass" if name in ("accuracy", "kap", "mcc") else "macro"
    return "binary" if classes == 2 else many


def _scored(name: str, *arguments: Floats) -> float:
    with np.errstate(invalid="ignore", divide="ignore"):
        value = float(METRICS[name].score(*arguments))
    if np.isnan(value):
        warn(f"{name} is NA: a column is constant, or a class that it needs never occurs.")
        return np.nan
    return value


def _numbers(frame: pd.DataFrame, argument: str, name: Any) -> Floats:
    value = named_column(frame, argument, name)
    if isinstance(value, Coded):
        raise DataError(f"{argument} must be numeric, but {name} is {kind_of(value)}.")
    return as_vector(value)


def _classes(frame: pd.DataFrame, argument: str, name: Any) -> Text | Factor:
    value = named_column(frame, argument, name)
    if not isinstance(value, Text | Factor):
        raise DataError(f"{argument} must be a factor or text; make one of {name} with factor().")
    return value


def confusion(frame: pd.DataFrame, truth: Any, estimate: Any) -> tuple[Positions, list[str]]:
    """How often each class, a row, was predicted for each true one; and the classes."""
    true, guess = _classes(frame, "truth", truth), _classes(frame, "estimate", estimate)
    # Text has no order of its own, and may lack a class.
    if isinstance(true, Text) and isinstance(guess, Text):
        levels = tuple(sort_text({*true.levels, *guess.levels}))
    else:
        levels = guess.levels if isinstance(true, Text) else true.levels
    if strange := sorted({*true.used_levels(), *guess.used_levels()} - {*levels}):
        raise DataError(f"{truth} and {estimate} differ in their levels: {listing(strange)}.")
    if len(levels) > MAX_CLASSES:
        raise DataError(f"{truth} has {len(levels):,} classes; the limit is {MAX_CLASSES:,}.")
    rows, columns, k = guess.codes_in(levels), true.codes_in(levels), len(levels)
    cells = (rows.astype(np.intp) * k + columns)[(rows >= 0) & (columns >= 0)]
    return np.bincount(cells, minlength=k * k).reshape(k, k), list(levels)


def events(
    frame: pd.DataFrame, truth: Any, probabilities: Sequence[Any], event: int
) -> tuple[Floats, Floats]:
    """Whether each row is an event, and the probability that it was given."""
    true = as_factor(_classes(frame, "truth", truth))[0]
    if len(true.levels) != 2:
        raise DataError(f"{truth} must have two levels, and has {listing(true.levels)}.")
    if len(probabilities) != 1:
        raise ArgumentError(f'name one column of probabilities, as ".pred_{true.levels[event]}".')
    p = _numbers(frame, "the probability", probabilities[0])
    if probabilities[0] == f".pred_{true.levels[1 - event]}":
        warn(
            f"the event is {true.levels[event]!r}, but {probabilities[0]} is for the other level. "
            f'You probably want event_level="{"first" if event else "second"}".'
        )
    return np.where(true.values < 0, np.nan, true.values == event), p
