"""What the non-central distributions share. Their numbers come from scipy.stats."""

from abc import abstractmethod
from functools import partial
from typing import Any

import numpy as np

from regress.distributions.elementwise import Kernel, Values, split
from regress.distributions.family import Family


class Noncentral(Family):
    """A family whose last parameter is the non-centrality; at 0 it is the `central` one."""

    def __init__(self, central: Family) -> None:
        self.central = central

    @abstractmethod
    def from_scipy(self, method: str, /, *point: Any, **_: Any) -> Values:
        """What this method of scipy's distribution gives."""

    def _either(self, central: Kernel, shifted: Kernel, *point: Values) -> Values:
        return split(point[-1] == 0, lambda *at: central(*at[:-1]), shifted, *point)

    def density(self, *point: Values) -> Values:
        """The density. At the start of the support only the central part counts."""

        def edge(*at: Values) -> Values:
            return self.central.density(*at[:-1]) * np.exp(-abs(at[-1]) / 2)

        inside = (point[-1] != 0) & (point[0] > self.least) & (point[0] < self.most)
        return split(inside, partial(self.from_scipy, "pdf"), edge, *point)

    def log_density(self, *point: Values) -> Values:
        """The log of the density."""
        return np.log(self.density(*point))

    def tail(self, lower: bool, *point: Values) -> Values:
        """P(X <= x) or P(X > x)."""

        def shifted(*at: Values) -> Values:
            p = self.from_scipy("cdf" if lower else "sf", *at)
            if np.isnan(p).any():
                # Far out, scipy's series can fail where the probability is 0 or 1 within rounding.
                beyond = at[0] > self.from_scipy("ppf", 0 * at[0] + 0.5, *at[1:])
                p = np.where(np.isnan(p), beyond == lower, p)
            return np.clip(p, 0, 1)

        return self._either(partial(self.central.tail, lower), shifted, *point)

    def log_far_tail(self, lower: bool, *point: Values) -> Values:
        """The log of a small `tail`, which ends at the smallest float."""
        central = partial(self.central.log_far_tail, lower)
        return self._either(central, partial(super().log_far_tail, lower), *point)

    def inverse(self, lower: bool, *point: Values) -> Values:
        """The quantile, for `Family` to check."""
        shifted = partial(self.from_scipy, "ppf" if lower else "isf")
        return self._either(partial(self.central.inverse, lower), shifted, *point)
