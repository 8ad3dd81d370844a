"""The summary of an ``aov``: sequential F tests, with terms split into contrasts if asked."""

from collections.abc import Iterator, Mapping
from itertools import product
from numbers import Integral
from typing import Any, ClassVar

import numpy as np
import pandas as pd

from regress.arguments import flag
from regress.base.values import Positions
from regress.design.spec import INTERCEPT
from regress.errors import ArgumentError, UnknownKeyError, did_you_mean
from regress.inference.anova import f_test
from regress.inference.summaries import dropped_rows_text
from regress.models.linear.cells import estimable_terms
from regress.models.linear.lm import LinearModel
from regress.models.linear.named_tables import NamedTables
from regress.printing.coefficients import anova_table_text
from regress.printing.containers import label_texts
from regress.printing.numbers import summary_digits
from regress.printing.text import pad
from regress.results.labelled import AnovaTable
from regress.tables.tidy import numbered

# For each term that is split, the name of each part and its contrasts, counted from 1.
Split = Mapping[str, Mapping[str, Any]]


class AovSummary(AnovaTable):
    """The table of one response, which is R's ``summary(fit)[[1]]``."""

    _metadata: ClassVar[list[str]] = [*AnovaTable._metadata, "footer", "margin"]
    footer: str = ""
    # R leaves room for the intercept's label even when it does not show that row.
    margin: int = 0

    def __getitem__(self, key: Any) -> Any:
        if isinstance(key, Integral) or (isinstance(key, list) and key == [1]):
            raise UnknownKeyError(
                'this summary is the table itself: for R\'s s[[1]][["Pr(>F)"]] write s["Pr(>F)"].'
            )
        return super().__getitem__(key)

    def table_text(self, digits: int | None = None) -> str:
        """The table without its footer."""
        labels = [pad(label, self.margin) for label in label_texts(self.index)]
        return anova_table_text(labels, list(self.columns), self, digits)

    def __repr__(self) -> str:
        return self.table_text(summary_digits()) + self.footer


class AovSummaries(NamedTables):
    """The table of each of several responses, under the response's name."""

    def tidy(self) -> pd.DataFrame:
        """The tables one below the other, with a column that names the response."""
        stacked = pd.concat(
            {name: table.tidy() for name, table in self.tables.items()}, names=["response"]
        )
        return numbered(stacked.reset_index("response"))

    def __repr__(self) -> str:
        sections = (
            f" Response {name} :\n{table.table_text()}\n" for name, table in self.tables.items()
        )
        return "\n".join(sections) + str(next(iter(self.tables.values())).footer)


def summary(
    object: LinearModel,
    intercept: bool = False,
    split: Split | None = None,
    expand_split: bool = True,
) -> AovSummary | AovSummaries:
    """Each term tested after those before it (R's ``summary`` of an ``aov``).

    Parameters
    ----------
    object : model
    intercept : bool
        Whether the intercept gets a row.
    split : dict, optional
        For each term named, a dict from labels to the contrasts, counted from 1, whose sums of
        squares go on a row of their own.
    expand_split : bool
        Whether a factor's split applies to its interactions too.

    Returns
    -------
    AovSummary
        A DataFrame that prints as in R; for several responses, one under each one's name.

    Examples
    --------
    >>> fit = aov("breaks ~ ordered(tension)", data("warpbreaks"))
    >>> fit.summary(split={"ordered(tension)": {"linear": 1}})["Df"].tolist()
    [2, 1, 51]
    """
    parts = _checked_split(object, {} if split is None else split)
    rows = list(_rows(object, parts, flag("expand_split", expand_split)))
    if flag("intercept", intercept) and object.terms.intercept:
        rows.insert(0, (INTERCEPT, np.array([0])))
    if not object.has_several_responses:
        return _table(object, rows, 0)
    given = object.source.response_names or [""] * object.source.response_count
    names = [name or str(number) for number, name in enumerate(given, 1)]
    return AovSummaries({name: _table(object, rows, i) for i, name in enumerate(names)})


def _table(model: LinearModel, rows: list[tuple[str, Positions]], response: int) -> AovSummary:
    """A row for each label and its columns of X, then the residuals."""
    squares = model.with_aliased(model.solution.effects[:, response] ** 2)
    labels = [label for label, _ in rows]
    df = [int(np.sum(~np.isnan(squares[columns]))) for _, columns in rows]
    sums = [np.nansum(squares[columns]) for _, columns in rows]
    if model.residual_df:
        labels.append("Residuals")
        df.append(model.residual_df)
        sums.append(model.solution.residual_products[response, response])
    divisors = np.where(df, df, np.nan)
    table = {"Df": df, "Sum Sq": sums, "Mean Sq": sums / divisors}
    if model.residual_df:
        tests = np.array(f_test(sums, divisors, sums[-1] / df[-1], df[-1]))
        tests[:, -1] = tests[:, np.isnan(divisors)] = np.nan
        table["F value"], table["Pr(>F)"] = tests
    result = AovSummary.build(table, labels, "")
    result.margin = len(INTERCEPT) * model.terms.intercept
    if model.source.dropped:
        result.footer = "\n" + dropped_rows_text(model.source.dropped)
    return result


def _rows(
    model: LinearModel, split: dict[str, dict[str, Positions]], expand: bool
) -> Iterator[tuple[str, Positions]]:
    """Each term that is not wholly aliased, and then its parts, with their columns of X."""
    for term in estimable_terms(model):
        label, span = model.terms.labels[term], model.design.spans[term]
        columns = np.arange(span.start, span.stop)
        yield label, columns
        parts = split.get(label) or (_crossed_parts(model, term, split) if expand else {})
        for name, contrasts in parts.items():
            yield f"  {label}: {name}", columns[contrasts]


def _crossed_parts(
    model: LinearModel, term: int, split: dict[str, dict[str, Positions]]
) -> dict[str, Positions]:
    """The parts that an interaction inherits from those of its factors."""
    # The column's place among its factor's contrasts; the first factor varies fastest.
    span, stride = model.design.spans[term], 1
    places = np.arange(span.stop - span.start)
    choices = []
    for variable, coding in model.design.pieces[term]:
        width = 1 if coding is None else len(coding)
        if parts := split.get(model.terms.variable_labels[variable]):
            own = places // stride % width
            choices.append([(name, np.isin(own, chosen)) for name, chosen in parts.items()])
        stride *= width
    crossed = (zip(*each[::-1], strict=True) for each in product(*choices[::-1]) if each)
    return {".".join(names): places[np.all(masks, axis=0)] for names, masks in crossed}


def _checked_split(model: LinearModel, split: Split) -> dict[str, dict[str, Positions]]:
    """`split` with its contrasts counted from 0."""
    if not isinstance(split, Mapping) or not all(isinstance(s, Mapping) for s in split.values()):
        raise ArgumentError('split takes a dict of dicts, such as {"dose": {"L": 1, "Q": 2}}.')
    spans = dict(zip(model.terms.labels, model.design.spans, strict=True))
    checked: dict[str, dict[str, Positions]] = {}
    for label, parts in split.items():
        if label not in spans:
            raise ArgumentError(
                f"split names {label!r}, which is not a term of the model."
                + did_you_mean(str(label), spans)
            )
        width, checked[label] = spans[label].stop - spans[label].start, {}
        for name, contrasts in parts.items():
            chosen = np.unique(contrasts)
            if chosen.dtype.kind not in "iu" or chosen[0] < 1 or chosen[-1] > width:
                raise ArgumentError(
                    f"the contrasts of {label} are numbered from 1 to {width}, not {contrasts!r}."
                )
            checked[label][str(name)] = chosen - 1
    return checked
