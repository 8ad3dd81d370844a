"""A progress bar on standard error, for work that turns out to be long."""

from collections.abc import Iterable, Iterator
from time import monotonic
from typing import Any, Self, TypeVar

Item = TypeVar("Item")

QUIET_SECONDS = 2.0


class Progress:
    """Counts work inside a ``with`` block, and shows it once it has taken `QUIET_SECONDS`.

    tqdm has a delay of its own, but loading it and making a bar cost more than a small fit.
    """

    def __init__(self, label: str, total: int | None = None) -> None:
        self._label, self._total, self._done = label, total, 0
        self._due = monotonic() + QUIET_SECONDS
        self._bar: Any = None

    def advance(self, amount: int = 1) -> None:
        """Note that so much more is done."""
        self._done += amount
        if self._bar is not None:
            self._bar.update(amount)
        elif monotonic() >= self._due:
            from tqdm import tqdm

            self._bar = tqdm(desc=self._label, total=self._total, initial=self._done, leave=False)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._bar is not None:
            self._bar.close()


def with_progress(items: Iterable[Item], label: str, total: int | None = None) -> Iterator[Item]:
    """The items, counted as each is finished with. Without a `total`, there is only the count."""
    with Progress(label, total) as progress:
        for item in items:
            yield item
            progress.advance()
