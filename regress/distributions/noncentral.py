"""What the non-central distributions share. Their numbers come from scipy.stats."""

from abc import abstractmethod
from functools import partial
from typing import Any

import numpy as np

from regress.distributions.elementwise import Kernel, Values, split
from regress.distributions.family import Family

_LARGE = 1000
# Past this non-centrality, some releases of scipy give a wrong probability in silence.
_BEYOND_SCIPY = 1e9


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
            p = np.where((abs(at[-1]) > _BEYOND_SCIPY) & (p > 0) & (p < 1), np.nan, p)
            return np.clip(split(np.isnan(p), settled, lambda p, *_: p, p, *at), 0, 1)

        def settled(_: Values, *at: Values) -> Values:
            return abs(self._certain_lower_tail(*at) - (not lower))

        return self._either(partial(self.central.tail, lower), shifted, *point)

    def _certain_lower_tail(self, x: Values, *parameters: Values) -> Values:
        """0 or 1 for a point so far out that scipy's series fails; NaN if that is not certain.

        A point left behind by the distribution at a large ncp is further behind at a larger one.
        """
        *others, ncp = parameters
        capped = np.clip(ncp, -_LARGE, _LARGE)
        rare = np.full_like(x, 1e-12)
        low, high = (self.from_scipy(method, rare, *others, capped) for method in ("ppf", "isf"))
        return np.select(
            [(x < low) & (ncp >= capped), (x > high) & (ncp <= capped)], [0, 1], np.nan
        )

    def log_far_tail(self, lower: bool, *point: Values) -> Values:
        """The log of a small `tail`, which ends at the smallest float."""
        central = partial(self.central.log_far_tail, lower)
        return self._either(central, partial(super().log_far_tail, lower), *point)

    def inverse(self, lower: bool, *point: Values) -> Values:
        """The quantile, for `Family` to check."""
        shifted = partial(self.from_scipy, "ppf" if lower else "isf")
        return self._either(partial(self.central.inverse, lower), shifted, *point)
