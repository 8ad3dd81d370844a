"""MASS's ``stepAIC``: the search of ``step``, under other headings."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, ClassVar

import pandas as pd

from regress.base.values import Floats
from regress.dispatch import checked_model, verb
from regress.fitting.model import Model
from regress.printing.containers import data_frame_text, format_column
from regress.results.labelled import LabelledFrame
from regress.selection.scope import ScopeTerm
from regress.selection.search import Request, Score, Search
from regress.selection.step import Fit, stepwise


class StepPath(LabelledFrame):
    """The steps of `stepAIC`, which print beneath the first and the last model."""

    _metadata: ClassVar[list[str]] = [*pd.DataFrame._metadata, "heading"]
    heading: str = ""

    def __repr__(self) -> str:
        cells = {name: format_column(column) for name, column in self.items()}
        blanked = pd.DataFrame(cells, self.index).mask(self.isna(), "")
        return f"{self.heading}\n{data_frame_text(blanked)}"


class _EachTheta(Search):
    """Where ``step`` holds a negative binomial's theta fixed, this fits it for each candidate."""

    def score(self, candidate: Any) -> Score:
        return self.model._search(self.request).score(candidate)

    def table(
        self, current: Any, leaving: Sequence[ScopeTerm], joining: Sequence[ScopeTerm]
    ) -> dict[str, Floats]:
        plain = Search(self.model, self.request)
        plain.variables = self.variables
        columns = plain.table(current, leaving, joining)
        return {**columns, "AIC": columns["AIC"] - self.k}  # MASS does not count theta.


@verb
def stepAIC(
    object: Fit,
    scope: Any = None,
    scale: float = 0,
    direction: str | None = None,
    trace: float = 1,
    keep: Callable[[Fit, float], Any] | None = None,
    steps: int = 1000,
    *,
    k: float = 2,
    test: str | None = "none",
) -> Fit:
    """Choose a model by AIC, one term at a time (MASS's ``stepAIC``).

    It is `step` with MASS's headings, except that a fit of `glm_nb` gets a new theta for each
    candidate.

    Parameters
    ----------
    object, scope, scale, direction, trace, keep, steps, k, test
        As in `step`.

    Returns
    -------
    model
        Its part ``["anova"]`` lists the steps.

    Examples
    --------
    >>> formula(stepAIC(lm("mpg ~ wt + drat", data("mtcars")), trace=0))
    mpg ~ wt
    """
    checked_model(object, "stepAIC", Model)
    headings = {"Pr(>F)": "Pr(F)", "Pr(>Chi)": "Pr(Chi)"}
    if object.link is None:
        headings["F value"] = "F Value"

    def searcher(request: Request) -> Search:
        request = replace(request, headings=headings)
        return _EachTheta(object, request) if "theta" in list(object) else object._search(request)

    best = stepwise(
        object, searcher, "stepAIC", scope, scale, direction, trace, keep, steps, k, test
    )
    path = StepPath(best["anova"].assign(Df=best["anova"]["Df"].abs()))
    path.heading = (
        f"Stepwise Model Path \nAnalysis of Deviance Table\n\nInitial Model:\n{object.formula()!r}"
        f"\n\nFinal Model:\n{best.formula()!r}\n\n"
    )
    return replace(best, attachments={**best.attachments, "anova": path})
