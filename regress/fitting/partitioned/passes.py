"""One pass over the partitions of a Dask frame, on whatever scheduler is active."""

from collections.abc import Callable
from functools import reduce
from typing import Any, TypeVar

import pandas as pd

Result = TypeVar("Result")

_FAN_IN = 8
_PROGRESS: dict[str, Any] = {"delay": 2, "leave": False}


def is_dask(data: object) -> bool:
    """Whether `data` is a Dask frame, without importing Dask."""
    return type(data).__module__.startswith("dask") and hasattr(type(data), "columns")


def one_pass(
    data: Any,
    measure: Callable[[pd.DataFrame], Result],
    merge: Callable[[Result, Result], Result],
    purpose: str,
) -> Result:
    """`measure` of each partition, merged in order. A pass of over two seconds shows progress."""
    from dask import delayed
    from dask.base import get_scheduler
    from tqdm.auto import tqdm
    from tqdm.dask import TqdmCallback

    # As a graph node of its own, `measure` is sent to each worker once.
    shared = delayed(_Task(measure), traverse=False)
    level = leaves = [delayed(_Task.run)(shared, part) for part in data.to_delayed()]
    while len(level) > 1:
        groups = (level[i : i + _FAN_IN] for i in range(0, len(level), _FAN_IN))
        level = [delayed(reduce)(merge, group) for group in groups]

    client = getattr(get_scheduler(), "__self__", None)
    if not hasattr(client, "submit"):
        with TqdmCallback(desc=purpose, **_PROGRESS):
            return level[0].compute()  # type: ignore[no-any-return]

    from dask.distributed import as_completed

    *parts, whole = client.compute([*leaves, level[0]])  # type: ignore[union-attr]
    for part in tqdm(as_completed(parts), purpose, len(parts), **_PROGRESS):
        if part.status == "error":
            part.result()
    return whole.result()  # type: ignore[no-any-return]


class _Task:
    """Keeps Dask from looking inside a function's bound arguments for things to compute."""

    def __init__(self, measure: Callable[[pd.DataFrame], Any]) -> None:
        self.measure = measure

    def run(self, partition: pd.DataFrame) -> Any:
        return self.measure(partition)
