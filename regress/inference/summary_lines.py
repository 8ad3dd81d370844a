"""Lines that the summaries of several families share."""

from regress.fitting.model import Model


def coefficients_title(model: Model) -> str:
    """The line above the coefficients, which counts the aliased ones."""
    aliased = model.design.width - model.rank
    return "Coefficients:" + f" ({aliased} not defined because of singularities)" * (aliased > 0)


def dropped_rows_text(count: int) -> str:
    """R's note on the rows that had missing values."""
    return f"{count} observation{'s' * (count != 1)} deleted due to missingness"
