"""How large a result may be. One that is larger is refused before it is built."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from regress.errors import ArgumentError, FormulaError

MAX_CELLS = 200_000_000
MAX_COLUMNS = 10_000
# A vector built in a formula may have this many elements, or ten times as many as the data.
MIN_ROOM = 1_000_000
_formula_room: ContextVar[int] = ContextVar("room", default=0)


@contextmanager
def room_for(rows: int) -> Iterator[None]:
    """Apply a formula's limit, which goes by the rows of its data."""
    token = _formula_room.set(max(MIN_ROOM, 10 * rows))
    try:
        yield
    finally:
        _formula_room.reset(token)


def in_formula() -> bool:
    """Whether a formula is the caller. There a doubtful value would go into a model unseen."""
    return bool(_formula_room.get())


def check_size(size: float) -> None:
    """Refuse a result of this many elements, if that is too many."""
    room = _formula_room.get()
    if room and not size <= room:
        raise FormulaError(
            f"this would build a vector far longer than the data; the limit is {room:,} values."
        )
    if not room and not size <= MAX_CELLS:
        raise ArgumentError(f"the result would hold more than the limit of {MAX_CELLS:,} values.")
