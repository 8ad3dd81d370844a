"""The printed text of a fit in the language of the analysis of variance."""

import math
import sys

import numpy as np

from regress.inference.summaries import dropped_rows_text
from regress.models.linear.anova import sequential_sums
from regress.models.linear.lm import LinearModel
from regress.printing.containers import label_texts
from regress.printing.layout import matrix_text
from regress.printing.numbers import format_number, format_numbers, zap_small


def aov_text(model: LinearModel) -> str:
    """R's ``print`` of an ``aov``: each term's sum of squares and degrees of freedom."""
    return f"Call:\n   {model.call!r}\n{sums_text(model, model.design.width)}"


def sums_text(model: LinearModel, width: int) -> str:
    """The same without the call, for a fit to `width` columns."""
    return "\n".join(["\nTerms:", _terms_text(model), "", *_notes(model, width)])


def _terms_text(model: LinearModel) -> str:
    count = model.source.response_count
    labels, df, _ = sequential_sums(model)
    sums = np.array([sequential_sums(model, response)[2] for response in range(count)])
    has_terms = bool(labels)
    if model.residual_df:
        labels, df = [*labels, "Residuals"], np.append(df, model.residual_df)
        sums = np.column_stack([sums, model.solution.residual_products.diagonal()])
    if has_terms:
        cells = format_numbers(zap_small(sums.ravel()))
    else:
        cells = [format_number(value) for value in sums.ravel()]
    columns = [[*cells[j :: len(labels)], str(int(df[j]))] for j in range(len(labels))]
    names = model.source.response_names or [f"resp {i + 1}" for i in range(count)]
    rows = names if count > 1 else ["Sum of Squares"]
    return matrix_text(label_texts([*rows, "Deg. of Freedom"]), label_texts(labels), columns)


def _notes(model: LinearModel, width: int) -> list[str]:
    notes = []
    if model.residual_df:
        errors = np.sqrt(model.solution.residual_products.diagonal() / model.residual_df)
        title = "Residual standard error" + "s" * model.has_several_responses
        notes.append(f"{title}: {' '.join(map(format_number, errors))}")
    if model.rank > model.terms.intercept:
        if model.rank < width:
            notes.append(f"{width - model.rank} out of {width} effects not estimable")
        balance = "are balanced" if _is_orthogonal(model) else "may be unbalanced"
        notes.append(f"Estimated effects {balance}")
        if model.source.dropped:
            notes.append(dropped_rows_text(model.source.dropped))
    return notes


def _is_orthogonal(model: LinearModel) -> bool:
    """Whether the columns of X are orthogonal, which makes their triangle diagonal."""
    sizes = np.abs(model.solution.factor)
    return bool(np.triu(sizes, 1).sum() <= math.sqrt(sys.float_info.epsilon) * sizes.trace())
