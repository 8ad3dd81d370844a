"""New responses drawn from a fitted model."""

import pandas as pd

from regress.arguments import checked_count
from regress.dispatch import verb
from regress.fitting.model import Model
from regress.rng.stream import seeded


@verb
def simulate(object: Model, nsim: int = 1, seed: int | None = None) -> pd.DataFrame:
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
    rows = object.observations("simulate")
    nsim = checked_count("nsim", nsim, 1)
    with seeded(seed):
        draws = object.draw_responses(nsim)
    return pd.DataFrame(
        {f"sim_{i + 1}": each for i, each in enumerate(draws)}, rows.frame.rows.labels
    )
