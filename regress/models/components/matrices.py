"""The loadings and scores of a regression on components, which print and plot in their own ways."""

from typing import TYPE_CHECKING

import numpy as np

from regress.dispatch import Area
from regress.printing.containers import label_texts
from regress.printing.layout import matrix_text
from regress.printing.numbers import format_numbers, round_decimals
from regress.results.labelled import AnnotatedMatrix, NamedMatrix

if TYPE_CHECKING:
    from regress.plots import components as plots
else:
    plots = Area("regress.plots.components")


class Scores(AnnotatedMatrix):
    """The rows along each component. Its slices are ordinary matrices."""

    plot = plots.plot_scores


class Loadings(NamedMatrix):
    """A matrix that prints blanks for values below 0.1. Its slices are ordinary matrices."""

    plot = plots.plot_loadings

    def __repr__(self) -> str:
        values, height = self.to_numpy(), len(self)
        texts = np.array(format_numbers(round_decimals(values, 3).ravel())).reshape(self.shape)
        cells = np.where(np.abs(values) < 0.1, " " * len(texts[0, 0]), texts).T.tolist()
        table = matrix_text(label_texts(self.index), label_texts(self.columns), cells, right=False)
        sums = np.sum(values**2, axis=0)
        rows = {"SS loadings": sums, "Proportion Var": sums / height}
        rows |= {"Cumulative Var": sums.cumsum() / height} if len(sums) > 1 else {}
        shares = NamedMatrix(round_decimals(list(rows.values()), 3), list(rows), self.columns)
        return f"\nLoadings:\n{table}\n\n{shares!r}"
