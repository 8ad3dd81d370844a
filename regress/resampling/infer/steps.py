"""What passes from one verb to the next: a specification, and its replicates."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from regress.design.terms import Terms
from regress.dispatch import Area, spell_checked
from regress.errors import ArgumentError
from regress.printing.containers import data_frame_text
from regress.resampling.infer.draws import Batch, Draws
from regress.rng.arguments import MAX_DRAWS, draw_count

if TYPE_CHECKING:
    import regress as verbs
    from regress.plots import simulations as plots
    from regress.resampling.infer import fits
else:
    verbs, fits = Area("regress"), Area("regress.resampling.infer.fits")
    plots = Area("regress.plots.simulations")

_ROWS_SHOWN = 10


class Step:
    """Every step has every verb as a method, so that one out of order can say what is missing."""

    hypothesize = verbs.hypothesize
    hypothesise = hypothesize
    generate = verbs.generate
    calculate = verbs.calculate
    fit = fits.fit_each
    assume = verbs.assume
    get_p_value = verbs.get_p_value
    get_pvalue = get_p_value
    get_confidence_interval = verbs.get_confidence_interval
    get_ci = get_confidence_interval
    visualize = plots.visualize
    visualise = visualize

    def pipe(self, function: Any, *args: Any, **kwargs: Any) -> Any:
        """``function(self, ...)``, so that a chain of ``DataFrame.pipe`` can go on."""
        return function(self, *args, **kwargs)


@dataclass(frozen=True)
class Null:
    """A null hypothesis. A point null has one `parameter`; ``p`` has a value for each level."""

    kind: str
    parameter: str | None = None
    value: Any = None


@dataclass(frozen=True, eq=False, repr=False)
class Specification(Step):
    """The variables of interest, in a frame of their own that has the response first.

    `functions` are the caller's own that the formula calls.
    """

    frame: pd.DataFrame
    terms: Terms
    functions: Mapping[str, Any] = field(default_factory=dict)
    success: str | None = None
    null: Null | None = None

    @property
    def response(self) -> str:
        """The name of the response."""
        return str(self.frame.columns[0])

    @property
    def explanatory(self) -> list[str]:
        """The names of the other columns."""
        return list(self.frame.columns[1:])

    @spell_checked
    def head(self, n: int = 6) -> pd.DataFrame:
        """The first `n` rows."""
        return self.frame.head(draw_count("n", n)).copy()

    def to_frame(self) -> pd.DataFrame:
        """The complete rows of the variables."""
        return self.frame.copy()

    def heading(self) -> str:
        """The lines that infer prints above the data."""
        described = [
            f"{name} ({'factor' if isinstance(dtype, pd.CategoricalDtype) else 'numeric'})"
            for name, dtype in self.frame.dtypes.items()
        ]
        lines = [f"Response: {described[0]}"]
        if self.explanatory:
            lines.append(f"Explanatory: {', '.join(described[1:])}")
        if self.null:
            lines.append(f"Null Hypothesis: {self.null.kind}")
        return "\n".join(lines)

    def __len__(self) -> int:
        return len(self.frame)

    def __repr__(self) -> str:
        return _preview(self.heading(), self.head(_ROWS_SHOWN), len(self))


@dataclass(frozen=True, eq=False, repr=False)
class Replicates(Step):
    """Data sets that are fixed, but built only when they are read.

    Each replicate takes the columns that `draws` changes from `pool`, and the rest as specified.
    """

    specification: Specification
    type: str
    pool: pd.DataFrame
    draws: Draws

    @spell_checked
    def head(self, n: int = 6) -> pd.DataFrame:
        """The first `n` rows of the replicates, one after another."""
        count = min(draw_count("n", n), len(self))
        first = self.draws.first(max(-(-count // self.draws.rows), 1))
        frame, numbers = self._rows(first).iloc[:count].copy(), np.arange(count) // first.rows + 1
        # infer numbers draws by a factor, which tables align as text.
        if self.type == "draw":
            numbers = pd.Categorical.from_codes(numbers - 1, pd.RangeIndex(1, self.draws.reps + 1))
        frame.insert(0 if self.type == "bootstrap" else frame.shape[1], "replicate", numbers)
        return frame

    def to_frame(self) -> pd.DataFrame:
        """All the replicates, one after another."""
        if len(self) > MAX_DRAWS:
            raise ArgumentError(
                f"The replicates have {len(self):,} rows, and the limit for a frame is "
                f"{MAX_DRAWS:,}. Look at head(); fit() and calculate() do not need the frame."
            )
        return self.head(len(self))

    def _rows(self, batch: Batch) -> pd.DataFrame:
        columns = {name: self.pool[name].array.take(batch.rows_of(name)) for name in self.pool}
        return pd.DataFrame(columns, pd.RangeIndex(1, batch.count * batch.rows + 1))

    def frames(self) -> Iterator[pd.DataFrame]:
        """Each replicate in turn, with the columns of the data alone."""
        return map(self._rows, self.draws.batches(cells=1))

    def __len__(self) -> int:
        return self.draws.reps * self.draws.rows

    def __repr__(self) -> str:
        return _preview(self.specification.heading(), self.head(_ROWS_SHOWN), len(self))


def _preview(heading: str, first: pd.DataFrame, rows: int) -> str:
    more = [f"# {rows - len(first):,} more rows"] * (rows > len(first))
    return "\n".join([heading, data_frame_text(first), *more])


def specification_of(x: object, verb: str, after_generate: bool = False) -> Specification:
    """The specification that `verb` works on, or an error that names the step to change."""
    if isinstance(x, Specification):
        return x
    if isinstance(x, Replicates):
        if after_generate:
            return x.specification
        remedy = {
            "generate": "has been called already. Call it once, on the result of specify()",
            "assume": "takes the place of generate(). Leave generate() out",
        }.get(verb, "comes before generate(). Swap the two steps")
        raise ArgumentError(f"{verb}() {remedy}.")
    if isinstance(x, Step):
        raise ArgumentError(
            f"{verb}() cannot follow assume(). Call it on the result of specify() instead."
        )
    if isinstance(x, pd.DataFrame) and {"stat", "estimate"} & set(x.columns):
        raise ArgumentError(
            f"{verb}() cannot follow calculate() or fit(). The order is specify(), hypothesize(), "
            "generate(), then calculate() or fit()."
        )
    raise ArgumentError(
        f"{verb}() needs the result of specify(), not a value of type {type(x).__name__}. "
        f'Start with specify(data, "y ~ x").{verb}(...).'
    )
