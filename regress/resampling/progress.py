"""A progress bar for work that turns out to be long."""

from collections.abc import Iterable
from typing import TypeVar

from tqdm import tqdm

Item = TypeVar("Item")

QUIET_SECONDS = 2.0


def with_progress(items: Iterable[Item], label: str, total: int) -> Iterable[Item]:
    """The items, with a bar on standard error once they have taken `QUIET_SECONDS`."""
    return tqdm(items, label, total, leave=False, delay=QUIET_SECONDS)
