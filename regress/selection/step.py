"""Stepwise search: take the best change of one term until none improves the criterion."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from itertools import count
from numbers import Real
from typing import Any, NamedTuple, TypeVar, cast

import numpy as np
import pandas as pd

from regress.arguments import (
    checked_count,
)
from regress.design.terms import Terms
from regress.dispatch import checked_model, verb
from regress.errors import ArgumentError, DataError, choose
from regress.fitting.model import Model
from regress.numerics.triangle import Floats
from regress.printing.coefficients import anova_table_text
from regress.printing.containers import label_texts
from regress.printing.numbers import format_number, round_decimals
from regress.progress import with_progress
from regress.selection.scope import ScopeTerm, addable, changed, droppable, listed, search_bounds
from regress.selection.search import NO_CHANGE, Request, Score, Search
from regress.selection.variables import Variables

Fit = TypeVar("Fit", bound=Model)


@verb
def step(
    object: Fit,
    scope: Any = None,
    scale: float = 0,
    direction: str | None = None,
    trace: float = 1,
    keep: Callable[[Fit, float], Any] | None = None,
    steps: int = 1000,
    k: float = 2,
    *,
    test: str | None = "none",
) -> Fit:
    """Choose a model by AIC, one term at a time (R's ``step``).

    A term stays while an interaction contains it, and an interaction waits for its margins.

    Parameters
    ----------
    object : model
        Where the search starts.
    scope : formula, model or dict, optional
        The largest model, or ``{"lower": ..., "upper": ...}``; ``.`` is what is already there.
        By default the starting model is the largest.
    scale : float
        A known error variance. If it is positive the criterion is Mallows' Cp.
    direction : {"both", "backward", "forward"}, optional
        By default "both", or "backward" if there is no scope.
    trace : int or bool
        Whether to print each step.
    keep : function, optional
        Called with each model on the path and its AIC; the results are listed in ``["keep"]``.
    steps : int
        The most steps to take.
    k : float
        The penalty for each parameter; ``log(n)`` gives BIC.
    test : {"none", "Chisq", "F"}
        A test to print beside each change. It has no say in the choice.

    Returns
    -------
    model
        Of the same kind as `object`. Its part ``["anova"]`` lists the steps.

    Examples
    --------
    >>> best = step(lm("Fertility ~ .", data("swiss")), trace=0)
    >>> show(best["anova"])
               Step Df Deviance Resid. Df Resid. Dev      AIC
    1               NA       NA        41   2105.043 190.6913
    2 - Examination  1 53.02656        42   2158.069 189.8606
    """
    checked_model(object, "step", Model)
    return stepwise(
        object, object._search, "step", scope, scale, direction, trace, keep, steps, k, test
    )


def stepwise(
    object: Fit,
    searcher: Callable[[Request], Search],
    name: str,
    scope: Any,
    scale: float,
    direction: str | None,
    trace: float,
    keep: Callable[[Fit, float], Any] | None,
    steps: int,
    k: float,
    test: str | None,
) -> Fit:
    """The search of the verb `name`, among the candidates that `searcher` judges."""
    limit = steps if steps == math.inf else checked_count("steps", steps)
    if direction is None:
        direction = "backward" if scope is None else "both"
    direction = choose("direction", direction, ("both", "backward", "forward"))
    if not isinstance(trace, Real | np.bool_):
        raise ArgumentError(f"trace must be 1 to print each step, or 0, not {trace!r}.")
    if keep is not None and not callable(keep):
        raise ArgumentError(
            "keep takes a function of a model and its AIC. To keep terms in the model write "
            'scope={"lower": "~ x"}.'
        )
    lower, upper = search_bounds(object.terms, scope)
    upper = [] if direction == "backward" else upper
    search = searcher(Request(name, upper, scale, k, test))
    walk = _Walk(search, search.variables, direction != "forward", lower, upper, trace > 0)
    first = search.score(search.start()).value
    if math.isnan(first):
        raise DataError(
            f"AIC is not defined for this model, so {name}() cannot proceed. Use drop1()."
        )
    if first == -math.inf:
        raise DataError(
            f"AIC is -infinity for this model, which fits every row exactly, so {name}() cannot "
            'proceed. Start from a smaller model, with scope= and direction="forward".'
        )
    path, chosen = walk.run(search.start(), limit)
    # Printed only now, so that a search that is refused prints nothing.
    print("".join(walk.trace), end="")

    attachments: dict[str, Any] = {"anova": _path_table(path, object.source.count, search.name)}
    if keep is not None:
        attachments["keep"] = [
            keep(cast(Fit, search.fit(each.terms)), each.score.value) for each in path
        ]
    return cast(Fit, replace(search.fit(chosen), attachments=attachments))


class _Stop(NamedTuple):
    """One model on the path, and the change that led to it."""

    change: str
    terms: Terms
    score: Score


@dataclass(eq=False)
class _Walk:
    search: Search
    variables: Variables
    may_drop: bool
    lower: Sequence[ScopeTerm]
    upper: Sequence[ScopeTerm]
    is_traced: bool
    trace: list[str] = field(default_factory=list)

    def run(self, current: Any, steps: float) -> tuple[list[_Stop], Terms]:
        """The starting model and each better one, and the terms of the model that it ends on."""
        path = [self._arrive("", current)]
        for _ in with_progress(count(), "steps"):
            if len(path) > steps or not (move := self._best_move(current)):
                break
            sign, term = move
            terms = changed(current.design.terms, sign, [term])
            self.variables.check_rows_stay(terms)
            current = self.search.candidate(terms)
            stop = self._arrive(f"{sign} {term.label}", current)
            # A recoded factor can make a model worse than the table promised. R ends there.
            if stop.score.value >= path[-1].score.value + 1e-7:
                break
            path.append(stop)
        return path, current.design.terms

    def _arrive(self, change: str, current: Any) -> _Stop:
        terms, score = current.design.terms, self.search.score(current)
        if self.is_traced:
            title = "\nStep" if change else "Start"
            rounded = format_number(float(round_decimals([score.value], 2)[0]))
            self.trace.append(f"{title}:  AIC={rounded}\n{terms.formula!r}\n\n")
        return _Stop(change, terms, score)

    def _best_move(self, current: Any) -> tuple[str, ScopeTerm] | None:
        present = listed(current.design.terms)
        leaving = droppable(present, self.lower) if self.may_drop else []
        joining = addable(present, self.upper)
        if not leaving and not joining:
            return None
        columns = self.search.table(current, leaving, joining)
        # An aliased term costs nothing, and goes before anything else is weighed.
        if aliased := [
            term for term, df in zip(leaving, columns["Df"][1:], strict=False) if not df
        ]:
            return "-", aliased[-1]
        moves = [*(("-", term) for term in leaving), *(("+", term) for term in joining)]
        # Equivalent moves keep their order, and are not ranked by rounding error.
        order = np.argsort(columns[self.search.name].round(9), kind="stable")
        order = order[columns["Df"][order] != 0]
        if self.is_traced:
            self._record_table(moves, columns, order.tolist())
        return moves[order[0] - 1] if order[0] else None

    def _record_table(
        self, moves: Sequence[tuple[str, ScopeTerm]], columns: dict[str, Floats], order: list[int]
    ) -> None:
        labels = label_texts([NO_CHANGE, *(f"{sign} {term.label}" for sign, term in moves)])
        values = np.column_stack(list(columns.values()))[order]
        headings = [self.search.request.headings.get(name, name) for name in columns]
        table = anova_table_text([labels[i] for i in order], headings, values)
        self.trace.append(f"{table}\n")


def _path_table(path: Sequence[_Stop], count: int, name: str) -> pd.DataFrame:
    residual_df = np.array([count - stop.score.edf for stop in path])
    sums = np.array([stop.score.deviance for stop in path])
    df = np.diff(residual_df, prepend=np.nan)
    columns = {
        "Step": [stop.change for stop in path],
        "Df": df,
        # Dropping an aliased term changes the sum by rounding error alone.
        "Deviance": np.where(df == 0, 0, np.abs(np.diff(sums, prepend=np.nan))),
        "Resid. Df": residual_df,
        "Resid. Dev": sums,
        # R calls the column Cp only once a table of Cp has decided a step.
        name if df[1:].any() else "AIC": [stop.score.value for stop in path],
    }
    return pd.DataFrame(columns, pd.RangeIndex(1, len(path) + 1))
