"""``boot``: a statistic on resamples of the data."""

import inspect
from collections.abc import Callable, Mapping
from copy import deepcopy
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any, NoReturn

import numpy as np
import pandas as pd

from regress.arguments import check_in_memory, checked_count, checked_level, flag, numbers
from regress.base.conversion import as_value, is_polars
from regress.base.values import Floats, Positions
from regress.design.storing import can_pickle
from regress.design.table import as_frame
from regress.dispatch import Area
from regress.errors import ArgumentError, DataError, choose
from regress.fitting.written_call import WrittenCall, keeps_call
from regress.progress import with_progress
from regress.resampling.bootstrap.schemes import Scheme
from regress.resampling.strata import group_codes
from regress.results.labelled import NamedMatrix, NamedVector
from regress.results.records import Record
from regress.rng.stream import Stream, live_stream
from regress.tables.tidy import numbered

if TYPE_CHECKING:
    from regress.plots import bootstrap as plots
else:
    plots = Area("regress.plots.bootstrap")

MAX_REPLICATES = 10_000_000
_TITLES = {
    "ordinary": "ORDINARY NONPARAMETRIC BOOTSTRAP",
    "parametric": "PARAMETRIC BOOTSTRAP",
    "balanced": "BALANCED BOOTSTRAP",
    "permutation": "DATA PERMUTATION",
}


@dataclass(frozen=True, eq=False, repr=False)
class Bootstrap(Record):
    """A statistic on the data, `t0`, and on each replicate, a row of `t` (R's class ``boot``)."""

    t0: Any
    t: Floats
    R: int
    data: Any
    statistic: Callable[..., Any]
    sim: str
    call: WrittenCall
    stype: str
    strata: Any
    _scheme: Scheme
    # Where the draws began, so that they can be made again and need not be kept.
    _start: Stream
    # The statistic with its further arguments.
    _bound: Callable[..., Any]

    plot = plots.plot_boot

    def column(self, index: Any) -> tuple[float, Floats]:
        """One of the statistics, counted from 1: its observed value and its replicates."""
        j = checked_count("index", index, 1, self.t.shape[1]) - 1
        return float(np.ravel(self.t0)[j]), self.t[:, j]

    def _measures(self) -> Floats:
        """For each statistic its value, bias and standard error, over the replicates it has."""
        observed, table = np.ravel(self.t0), pd.DataFrame(self.t)
        return np.column_stack([observed, table.mean() - observed, table.std()])

    def tidy(
        self,
        conf_int: bool = False,
        conf_level: float = 0.95,
        conf_method: str = "perc",
        exponentiate: bool = False,
    ) -> pd.DataFrame:
        """A row for each statistic, with its bias and standard error (broom's ``tidy``).

        Parameters
        ----------
        conf_int, conf_level : bool, float
            Whether to add an interval, and its level.
        conf_method : {"perc", "bca", "basic", "norm"}
        exponentiate : bool
            Whether to give the exponentials of the statistic and the interval.
        """
        from regress.resampling.bootstrap.boot_ci_intervals import PARTS, boot_ci

        method = choose("conf_method", conf_method, ("perc", "bca", "basic", "norm"))
        level = checked_level("conf_level", conf_level)
        table = pd.DataFrame(self._measures(), columns=["statistic", "bias", "std.error"])
        if flag("conf_int", conf_int):
            each = (boot_ci(self, level, method, j + 1)[PARTS[method]] for j in table.index)
            table[["conf.low", "conf.high"]] = [ends.to_numpy()[0, -2:] for ends in each]
        if flag("exponentiate", exponentiate):
            scaled = table.columns.difference(["bias", "std.error"])
            table[scaled] = np.exp(table[scaled])
        if isinstance(self.t0, pd.Series):
            table.insert(0, "term", list(self.t0.index))
        return numbered(table)

    def __getstate__(self) -> dict[str, Any]:
        lost = (name for name in ("statistic", "_bound") if not can_pickle(getattr(self, name)))
        return vars(self) | dict.fromkeys(lost, _lost_statistic)

    def __deepcopy__(self, memo: dict[int, Any]) -> "Bootstrap":
        # Unlike a pickle, it can keep a lambda.
        return Bootstrap(**deepcopy(vars(self), memo))

    def __repr__(self) -> str:
        title = _TITLES[self.sim]
        if len(self._scheme.groups) > 1 and self.sim != "parametric":
            title = "STRATIFIED " + title.removeprefix("ORDINARY NONPARAMETRIC ")
        labels = np.array([f"t{j + 1}*" for j in range(self.t.shape[1])])
        is_known = ~np.isnan(self.t).all(axis=0)
        lines = [f"\n{title}\n\n\nCall:\n{self.call!r}\n\n\nBootstrap Statistics :"]
        if is_known.any():
            columns = ["original", " bias  ", " std. error"]
            lines.append(repr(NamedMatrix(self._measures()[is_known], labels[is_known], columns)))
        lines += [f"WARNING: All values of {label} are NA" for label in labels[~is_known]]
        return "\n".join(lines)


def _lost_statistic(*_: Any, **__: Any) -> NoReturn:
    raise ArgumentError(
        "this needs the statistic again, and a pickle cannot hold a lambda or a local function. "
        "Define it with def at the top of the file, or call boot_ci() before pickling."
    )


@keeps_call()
def boot(
    data: Any,
    statistic: Callable[..., Any],
    R: int,
    sim: str = "ordinary",
    stype: str = "i",
    strata: Any = None,
    *,
    ran_gen: Callable[[Any, Any], Any] | None = None,
    mle: Any = None,
    simple: bool = False,
    **options: Any,
) -> Bootstrap:
    """Compute a statistic on resamples of the data, with R's draws (boot's ``boot``).

    Parameters
    ----------
    data : data frame, matrix or vector
    statistic : function
        Takes the data and the indices of a resample, and returns one number or several. The
        indices count from 1, as in R: use ``subset="rows"`` in a fit, or ``d.iloc[rows - 1]``.
    R : int
        The number of replicates.
    sim : {"ordinary", "parametric", "balanced", "permutation"}
        If parametric, `statistic` takes just the data that `ran_gen` makes.
    stype : {"i", "f", "w"}
        Whether `statistic` is given indices, or the frequency or weight of each row.
    strata : vector, optional
        Each row's group. Rows are resampled within their groups.
    ran_gen, mle : function, any
        ``ran_gen(data, mle)`` simulates a data set for the parametric bootstrap.
    simple : bool
        Whether to draw each replicate in turn, which saves memory and gives other draws.
    **options
        Passed to `statistic` by name; the data and the indices fill its other parameters.

    Returns
    -------
    Bootstrap
        With the parts `t0` and `t`, for `boot_ci`, `plot` and `tidy`.

    Examples
    --------
    >>> def slope(d, rows):
    ...     return coef(lm("dist ~ speed", d, subset="rows"))["speed"]
    >>> set_seed(1)
    >>> show(tidy(boot(data("cars"), slope, R=100)))
      statistic       bias std.error
    1  3.932409 -0.0571025 0.3772037
    """
    count, sim = checked_count("R", R, 1, MAX_REPLICATES), choose("sim", sim, list(_TITLES))
    stype, data = choose("stype", stype, ("i", "f", "w")), _checked_data(data)
    _check_request(statistic, sim, ran_gen, mle, flag("simple", simple), options)
    if sim == "parametric" and (strata is not None or stype != "i"):
        raise ArgumentError(
            "a parametric bootstrap has no strata or stype; ran_gen makes its data."
        )
    scheme = Scheme(sim, stype, _strata_codes(strata, len(data)), bool(simple))
    start, bound = live_stream().copy(), _with_options(statistic, options)
    if sim == "parametric":
        observed = bound(data)
        made = (ran_gen(data, mle) if ran_gen else data for _ in range(count))
        results = (bound(each) for each in made)
    else:
        samples = scheme.samples(live_stream(), count)
        observed = _on_all_rows(bound, data, scheme)
        results = (bound(data, scheme.argument(rows)) for rows in samples)
    t0 = statistic_values(observed)
    t = np.empty((count, len(t0)))
    for i, result in enumerate(with_progress(results, "replicates", count)):
        values = statistic_values(result)
        if len(values) != len(t0):
            raise DataError(
                f"the statistic has {len(t0)} values for the data, but {len(values)} for replicate "
                f"{i + 1}. If a resample can lack a factor's level, give the factor as strata."
            )
        t[i] = values
    if isinstance(observed, pd.Series) and observed.index.inferred_type == "string":
        observed = NamedVector(t0, observed.index, copy=True)
    else:
        observed = float(t0[0]) if len(t0) == 1 else t0.copy()
    # BCa intervals come back to the data, which the user may have changed by then.
    data, strata = deepcopy(data), np.ones(len(data)) if strata is None else deepcopy(strata)
    return Bootstrap(
        observed, t, count, data, statistic, sim, WrittenCall(), stype, strata, scheme, start, bound
    )


def statistic_values(result: Any) -> Floats:
    """What a statistic returned, as a vector."""
    # numpy would first search a Series' labels for its array attributes, which is slow.
    values = result.to_numpy() if isinstance(result, NamedVector) else result
    return numbers("the result of statistic", values)


def _checked_data(data: Any) -> Any:
    check_in_memory("boot", data)
    if isinstance(data, list | tuple | range):
        data = np.asarray(data)
    elif not (is_polars(data) or getattr(data, "shape", None)):
        data = as_frame(data)
    if not len(data):
        raise DataError("data has no rows to resample.")
    return data


def _check_request(
    statistic: Any, sim: str, ran_gen: Any, mle: Any, is_simple: bool, options: Mapping[str, Any]
) -> None:
    if not callable(statistic):
        raise ArgumentError("statistic must be a function of the data and the indices of its rows.")
    if sim != "parametric" and inspect.isfunction(statistic):
        kinds = [each.kind for each in inspect.signature(statistic).parameters.values()]
        if len(kinds) < 2 and inspect.Parameter.VAR_POSITIONAL not in kinds:
            raise ArgumentError("statistic must take the data and then the indices of a resample.")
    if sim != "parametric" and not (ran_gen is None and mle is None):
        raise ArgumentError('ran_gen and mle go with sim="parametric".')
    if not (ran_gen is None or callable(ran_gen)):
        raise ArgumentError("ran_gen must be a function of the data and mle.")
    if is_simple and sim != "ordinary":
        raise ArgumentError('simple=True goes with sim="ordinary".')
    # R would keep these for itself, so passing them on would give another answer.
    for name in ("L", "m", "weights", "parallel", "ncpus", "cl"):
        if name in options:
            raise ArgumentError(f"boot's argument {name} is not supported; leave it out.")


def _strata_codes(strata: Any, count: int) -> Positions:
    if strata is None:
        return np.zeros(count, np.intp)
    if isinstance(strata, str):
        raise ArgumentError(f'strata is a vector, not a name: write strata=data["{strata}"].')
    codes = group_codes(as_value(strata, "strata"))
    if len(codes) != count:
        raise ArgumentError(f"strata needs a value for each of {count} rows, and has {len(codes)}.")
    if (codes < 0).any():
        raise DataError("strata has missing values; give those rows a stratum, or drop them.")
    return codes


def _with_options(statistic: Callable[..., Any], options: Mapping[str, Any]) -> Callable[..., Any]:
    """As in R, the data and indices go to the first parameters that `options` does not name."""
    if not (options and inspect.isfunction(statistic)):
        return partial(statistic, **options)
    names = list(inspect.signature(statistic).parameters)
    named = {f"{k}_" if f"{k}_" in names and k not in names else k: v for k, v in options.items()}
    if not named.keys() & names[:2]:
        return partial(statistic, **named)
    free = [name for name in names if name not in named]
    return lambda *given: statistic(**dict(zip(free, given, strict=False)), **named)


def _on_all_rows(statistic: Callable[..., Any], data: Any, scheme: Scheme) -> Any:
    """The last index is one past Python's last position, so counting from 0 always fails here."""
    try:
        return statistic(data, scheme.argument(np.arange(len(data))))
    except (IndexError, KeyError) as error:
        if scheme.stype != "i" or not any(w in str(error) for w in ("bounds", "index", "None of")):
            raise
        raise DataError(
            "the statistic could not pick its rows. boot() gives positions that count from 1, as "
            'in R: write d.iloc[rows - 1] or x[rows - 1], or subset="rows" in a fit.'
        ) from error
