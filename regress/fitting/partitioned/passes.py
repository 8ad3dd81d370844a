"""One pass over the partitions of a Dask frame, on whatever scheduler is active."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial, reduce
from typing import Any, TypeVar

import pandas as pd

from regress.fitting.partitioned.checksums import (
    Checked,
    Checksums,
    changed_error,
    checksums,
    total,
)
from regress.progress import Progress, with_progress

Result = TypeVar("Result")

_FAN_IN = 8


def is_dask(data: object) -> bool:
    """Whether `data` is a Dask frame, without importing Dask."""
    return type(data).__module__.startswith("dask") and hasattr(type(data), "columns")


@dataclass(frozen=True)
class Watched:
    """A Dask frame, and the checksums of each partition from earlier passes, by columns read."""

    frame: Any
    seen: dict[tuple[object, ...], list[Checksums]] = field(default_factory=dict)

    def only(self, columns: list[Any]) -> "Watched":
        """These columns, under the same watch."""
        return Watched(self.frame[columns], self.seen)

    def confirm(self, parts: list[Checksums]) -> None:
        """Refuse a pass that disagrees with an earlier one on the columns that both read."""
        found = total(parts)
        for earlier in map(total, self.seen.values()):
            if any(found[key] != earlier[key] for key in found.keys() & earlier.keys()):
                raise changed_error()
        self.seen[tuple(self.frame.columns)] = parts

    def checked(self, function: Callable[[pd.DataFrame], Any]) -> Checked:
        """`function`, for a lazy result: it refuses a partition that the passes did not see."""
        return Checked(function, self.seen[tuple(self.frame.columns)])


def one_pass(
    data: Watched,
    measure: Callable[[pd.DataFrame], Result],
    merge: Callable[[Result, Result], Result],
    purpose: str,
) -> Result:
    """`measure` of each partition, merged in order. A pass of over two seconds shows progress."""
    result, parts = _compute(data.frame, _Task(measure), partial(_merge, merge), purpose)
    data.confirm(parts)
    return result  # type: ignore[no-any-return]


def _compute(frame: Any, task: "_Task", merge: Callable[..., Any], purpose: str) -> Any:
    from dask import delayed
    from dask.base import get_scheduler
    from dask.callbacks import Callback

    # As a graph node of its own, `measure` is sent to each worker once.
    shared = delayed(task, traverse=False)
    # Full optimisation would join small files, and a lazy result may later join them otherwise.
    partitions = frame.simplify().to_delayed(optimize_graph=False)
    level = leaves = [delayed(_Task.run)(shared, part) for part in partitions]
    while len(level) > 1:
        groups = (level[i : i + _FAN_IN] for i in range(0, len(level), _FAN_IN))
        level = [delayed(reduce)(merge, group) for group in groups]

    client = getattr(get_scheduler(), "__self__", None)
    if not hasattr(client, "submit"):
        keys, progress = {leaf.key for leaf in leaves}, Progress(purpose, len(leaves))
        with progress, Callback(posttask=lambda key, *_: progress.advance(int(key in keys))):
            return level[0].compute()

    from dask.distributed import as_completed

    *parts, whole = client.compute([*leaves, level[0]])  # type: ignore[union-attr]
    for part in with_progress(as_completed(parts), purpose, len(parts)):
        if part.status == "error":
            part.result()
    return whole.result()


def _merge(merge: Callable[..., Any], first: tuple[Any, Any], second: tuple[Any, Any]) -> Any:
    return merge(first[0], second[0]), first[1] + second[1]


class _Task:
    """Keeps Dask from looking inside a function's bound arguments for things to compute."""

    def __init__(self, measure: Callable[[pd.DataFrame], Any]) -> None:
        self.measure = measure

    def run(self, partition: pd.DataFrame) -> Any:
        return self.measure(partition), [checksums(partition)]
