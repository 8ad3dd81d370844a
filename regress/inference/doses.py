"""``dose.p``: a fitted line read backwards."""

from typing import Any

import numpy as np

from regress.arguments import checked_count, finite_numbers
from regress.dispatch import not_applicable, verb
from regress.errors import ArgumentError
from regress.fitting.model import Model
from regress.printing.numbers import format_numbers
from regress.results.labelled import AnnotatedVector, NamedMatrix


class Doses(AnnotatedVector):
    """The doses, which print beside the standard errors in ``attributes["SE"]``."""

    def __repr__(self) -> str:
        cells = np.column_stack([self, self.attributes["SE"]])
        return repr(NamedMatrix(cells, self.index, ["Dose", "SE"]))


@verb
def dose_p(obj: Model, cf: Any = (1, 2), p: Any = 0.5) -> Doses:
    """The doses at which a `glm` predicts the probabilities `p` (MASS's ``dose.p``).

    `cf` has the positions, from 1, of the intercept and of the slope of the dose.

    Examples
    --------
    >>> dose_p(glm("am ~ wt", binomial, data("mtcars")))
                 Dose        SE
    p = 0.5: 2.992162 0.1512225
    """
    if obj.link is None:
        raise not_applicable("dose_p", obj)
    estimates, shares = np.asarray(obj.coef()), finite_numbers("p", p)
    places = [checked_count("cf", each, 1, len(estimates)) - 1 for each in finite_numbers("cf", cf)]
    if len(places) != 2:
        raise ArgumentError("cf must be two positions: those of the intercept and the slope.")
    with np.errstate(all="ignore"):
        heights = obj.link.linkfun(shares)
    if not np.isfinite(heights).all():
        raise ArgumentError("p must lie within the range of the response, as between 0 and 1.")
    intercept, slope = estimates[places]
    doses = (heights - intercept) / slope
    gradient = np.column_stack([np.ones(len(doses)), doses]) / slope
    variances = np.sum(gradient @ np.asarray(obj.vcov())[np.ix_(places, places)] * gradient, axis=1)
    result = Doses(doses, [f"p = {each}:" for each in format_numbers(shares)])
    result.attributes = {"SE": NamedMatrix(np.sqrt(variances), result.index, ["[,1]"]), "p": shares}
    return result
