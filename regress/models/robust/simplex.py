"""Regression quantiles by the simplex method of Barrodale and Roberts (1973).

Where several planes are equally good, as they often are with factors, a general solver would end
at another of them than R does. The same pivots then trace the rank intervals of Koenker (1994).
"""

import sys
from copy import deepcopy

import numpy as np

from regress.base.values import Floats, Positions
from regress.errors import DataError
from regress.models.robust.shared import without_noise

_TOLERANCE = np.finfo(float).eps ** (2 / 3)
# After so many pivots that do not move the plane, the rows on it are nudged apart.
_PATIENCE = 50


class Vertex:
    """A plane through the rows of `basis`; where that holds -1, the coefficient is still zero.

    `signs` is 1 or -1 for a row above or below the plane, and 0 for one in the basis.
    """

    def __init__(self, x: Floats, y: Floats, tau: float) -> None:
        self.x, self.y, self.tau = x, y, tau
        self.basis: Positions = np.full(x.shape[1], -1)
        self.signs = np.where(y < 0, -1.0, 1.0)
        self.residuals = y.copy()
        # Column k is the change of coefficients that raises the plane by 1 at basis[k] alone.
        self.directions = np.eye(x.shape[1])
        self.noise = 1e-13 * np.abs(y).mean()

    def __deepcopy__(self, memo: dict[int, object]) -> "Vertex":
        twin = Vertex.__new__(Vertex)
        vars(twin).update(vars(self))
        twin.basis, twin.signs = self.basis.copy(), self.signs.copy()
        return twin

    @property
    def coefficients(self) -> Floats:
        """Those of the plane."""
        x, y = self.x[self.basis], self.y[self.basis]
        return without_noise(np.linalg.solve(x, y).astype(float), x, y)

    def pulls(self) -> Floats:
        """How fast the loss of the rows outside the basis falls along each direction."""
        slopes = np.where(self.signs > 0, self.tau, (self.tau - 1) * (self.signs < 0))
        return np.asarray(slopes @ self.x @ self.directions)

    def gains(self) -> Floats:
        """How fast the whole loss falls along each direction (row 0), and against it (row 1)."""
        pulls, is_row = self.pulls(), self.basis >= 0
        return np.array([pulls - (1 - self.tau) * is_row, -pulls - self.tau * is_row])

    @property
    def dual(self) -> Floats:
        """The rank score of each row: 1 above the plane, 0 below, and between for the basis."""
        scores = (self.signs > 0).astype(float)
        scores[self.basis] = 1 - self.tau - self.pulls()
        return scores

    @property
    def is_unique(self) -> bool:
        """Whether every move would make the loss greater."""
        return bool(self.gains().max() < -_TOLERANCE)

    def pivot(self, k: int, way: int, gain: float) -> float | None:
        """Move along direction `k` until `gain` is spent. How far, or None if nothing stops it."""
        rises = way * (self.x @ self.directions[:, k])
        # Before a coefficient has entered, the rises are in the units of its column.
        smallest = _TOLERANCE * (np.abs(rises).max() if self.basis[k] < 0 else 1)
        ahead = np.flatnonzero(rises * self.signs > smallest)
        if not len(ahead):
            return None
        distances = self.residuals[ahead] / rises[ahead]
        # Distances that differ by rounding alone are taken in the order of the rows.
        order = np.argsort(distances.view(np.int64) + 2048 >> 12, kind="stable")
        spent = np.cumsum(np.abs(rises[ahead[order]]))
        last = min(int(np.searchsorted(spent, gain - smallest)), len(order) - 1)
        row, distance = ahead[order[last]], float(distances[order[last]])
        self.signs[ahead[order[:last]]] *= -1
        if self.basis[k] >= 0:
            self.signs[self.basis[k]] = -way
        self.basis[k], self.signs[row] = row, 0
        self._settle()
        return distance

    def _settle(self) -> None:
        """Work the plane out afresh from its rows, so that rounding errors do not add up."""
        is_row = self.basis >= 0
        held = np.where(is_row[:, None], self.x[self.basis], np.eye(len(is_row)))
        self.directions = np.linalg.inv(held)
        residuals = self.y - self.x @ np.linalg.solve(held, self.y[self.basis] * is_row)
        self.residuals = np.where(residuals * self.signs > self.noise, residuals, self.signs * 0)

    def descend(self) -> "Vertex":
        """Bring in each coefficient, then exchange rows, always along the steepest direction."""
        y, stalled = self.y, 0
        for _ in range(1000 + 10 * len(y)):
            gains, is_waiting = self.gains(), self.basis < 0
            if is_waiting.any():
                gains[:, ~is_waiting] = -np.inf
            elif gains.max() <= _TOLERANCE:
                self.y = y
                self._settle()
                return self
            steepest = gains.T.ravel() >= gains.max() - _TOLERANCE * abs(gains.max())
            k, side = divmod(int(np.argmax(steepest)), 2)
            distance = self.pivot(k, 1 - 2 * side, gains[side, k])
            if distance is None:
                distance = self.pivot(k, 2 * side - 1, 0)
            stalled = 0 if distance else stalled + 1
            if stalled > _PATIENCE + len(self.basis):
                nudges = np.random.default_rng(0).uniform(1e3, 1e4, len(y)) * self.noise
                self.y, stalled = self.y + self.signs * nudges, 0
                self._settle()
        raise DataError("rq() found no solution; the columns of X are too nearly dependent.")


def best_vertex(x: Floats, y: Floats, tau: float) -> Vertex:
    """The plane that has a share `tau` of the rows beneath it."""
    return Vertex(x, y, tau).descend()


def rank_limit(best: Vertex, j: int, way: int, cutoff: float) -> float:
    """How far coefficient `j` can go up or down before its rank score passes `cutoff`.

    The score is the slope of the least loss, which is a step function of the coefficient. The
    limit is interpolated between the vertices on either side of the cutoff.
    """
    vertex, before = deepcopy(best), None
    for _ in range(1000 + 10 * len(best.y)):
        moves = np.outer([way, -way], vertex.directions[j])
        smallest = _TOLERANCE * np.abs(moves).max()
        with np.errstate(divide="ignore", invalid="ignore"):
            slopes = np.where(moves > smallest, -vertex.gains() / moves, np.inf)
        # Where several rows could leave, rounding must not be what chooses.
        least = slopes.min() + 1e-9 * cutoff
        k, side = divmod(int(np.argmax(least >= slopes.T)), 2)
        here = float(vertex.directions[j] @ vertex.y[vertex.basis]), float(slopes[side, k])
        distance = vertex.pivot(k, 1 - 2 * side, 0)
        if distance == 0:  # More rows are tied on this plane, and they count in its score too.
            continue
        if here[1] > cutoff:
            start, score = before or (here[0], 0.0)
            return start + (here[0] - start) * (cutoff - score) / (here[1] - score)
        if distance is None:
            return way * sys.float_info.max  # What R has for a limit that is never reached.
        before = here
    raise DataError('the rank intervals cannot be traced among so many ties; use se="nid".')
