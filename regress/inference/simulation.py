"""New responses drawn from a fitted model."""

import numpy as np
import pandas as pd

from regress.arguments import checked_count
from regress.errors import DataError
from regress.fitting.fit import LinearFit, checked_fit
from regress.rng import rnorm
from regress.rng.stream import seeded


def simulate(object: LinearFit, nsim: int = 1, seed: int | None = None) -> pd.DataFrame:
    """Draw responses from the fitted model, with R's random numbers (R's ``simulate``).

    Parameters
    ----------
    object : model
    nsim : int
        How many sets of responses.
    seed : int, optional
        A seed for these draws alone; the stream then goes on as if they had not been made.

    Returns
    -------
    DataFrame
        The columns ``sim_1``, ``sim_2``, ... for the rows used.

    Examples
    --------
    >>> show(simulate(lm("dist ~ speed", data("cars")), nsim=2, seed=5).head(2))
          sim_1    sim_2
    1 -14.78147 20.65470
    2  19.44141  1.03769
    """
    model = checked_fit(object, "simulate")
    rows = model.observations("simulate")
    nsim = checked_count("nsim", nsim, 1)
    if not model.residual_df or rows.count < rows.row_count:
        raise DataError(
            "simulate() needs a variance for every row, so residual degrees of freedom "
            "and no weight of zero."
        )
    spreads = np.sqrt(model.residual_variance / (1 if rows.weights is None else rows.weights))
    with seeded(seed):
        noise = rnorm(rows.row_count * nsim, 0, spreads).reshape(nsim, rows.row_count).T
    names = [f"sim_{i + 1}" for i in range(nsim)]
    return pd.DataFrame(
        rows.response() - model.residual_matrix + noise, rows.frame.rows.labels, names
    )
