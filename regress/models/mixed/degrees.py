"""Degrees of freedom for tests of fixed effects: Satterthwaite's, and Kenward and Roger's (1997).

Both work with the fixed effects in the basis where their covariance is σ² times the identity.
"""

import math
from dataclasses import dataclass
from typing import Self

import numpy as np

from regress.base.values import Floats
from regress.errors import ArgumentError, choose
from regress.fitting.model import Covariance, MarginalInference
from regress.models.mixed.criterion import Block, Point
from regress.models.mixed.model import MixedModel
from regress.models.mixed.newton import differences, scales
from regress.numerics.triangle import triangular_root

# emmeans' limit on the rows for Kenward and Roger's method, and ours on its dense matrices.
_MOST_ROWS, _MOST_EFFECTS = 3000, 6000
_METHODS = ("kenward-roger", "satterthwaite", "asymptotic")


@dataclass(frozen=True, eq=False)
class Approximation:
    """How well the covariance of the fixed effects is known.

    `slopes` has its derivative by each variance parameter, and `uncertainty` their covariance.
    `adjusted` is the covariance to test with, and `root` leads from the model's own basis.
    """

    root: Floats
    slopes: Floats
    uncertainty: Floats
    adjusted: Floats

    @classmethod
    def satterthwaite(cls, model: MixedModel) -> Self:
        """From the observed information about the factors and log σ²."""
        point, layout = model.point, model.point.layout

        def gradient(parameters: Floats) -> Floats:
            at, variance = (
                Point(point.problem, layout.unpacked(parameters[:-1])),
                np.exp(parameters[-1]),
            )
            return np.append(at.gradient(variance), at.problem.df - at.squares / variance)

        best = np.append(layout.packed(point.factors), math.log(point.variance))
        sizes = np.append(scales(point), 1)
        hessian = differences(gradient, best, sizes) * np.outer(sizes, sizes)
        uncertainty = 2 * np.linalg.pinv(hessian, 1e-9, hermitian=True) * np.outer(sizes, sizes)
        slopes = []
        for t, i, j in layout.entries:
            loadings = layout.blocks[t].by_level(point.loadings)
            slopes.append(
                np.tensordot(loadings, point.change(t, i, j) @ loadings, ([0, 1], [0, 1]))
            )
        identity = np.eye(model.rank)
        return cls(model.covariance.root, np.array([*slopes, identity]), uncertainty, identity)

    @classmethod
    def kenward_roger(cls, model: MixedModel) -> Self:
        """From the expected information about the variances and covariances.

        Any linear parameters give the same answer. With σ² as a factor of the whole covariance,
        nothing is needed beyond ``Z'V⁻¹Z`` and ``Z'V⁻¹X``.
        """
        point, layout = model.point, model.point.layout
        if not model.is_reml:
            raise ArgumentError("Kenward and Roger's method needs a model fitted with REML=True.")
        if layout.size > _MOST_EFFECTS:
            raise ArgumentError(
                f"Kenward and Roger's method takes at most {_MOST_EFFECTS:,} random effects, and "
                f"this model has {layout.size:,}."
            )
        precision = layout.products @ np.eye(layout.size)
        half = point.root.times(point.scaling.T @ precision)
        precision -= half.T @ half
        loadings, blocks = point.loadings, [layout.blocks[t] for t, _, _ in layout.entries]
        spans = [block.span for block in blocks]
        pairs = [(block, i, j) for block, (_, i, j) in zip(blocks, layout.entries, strict=True)]
        moved = [_swapped(block, i, j, loadings) for block, i, j in pairs]
        count, identity = len(pairs), np.eye(model.rank)
        # Kenward and Roger's P and Q, and the traces of products; the last parameter is σ².
        p = np.array([*(loadings[s].T @ m for s, m in zip(spans, moved, strict=True)), identity])
        q, traces = np.empty((count + 1, *p.shape)), np.empty((count + 1, count + 1))
        q[-1], q[:, -1], traces[-1, -1] = p, p, point.problem.count
        for a, one in enumerate(pairs):
            rows = _swapped(*one, precision)
            traces[a, -1] = traces[-1, a] = np.trace(rows[:, spans[a]])
            for b, other in enumerate(pairs):
                q[a, b] = moved[a].T @ precision[spans[a], spans[b]] @ moved[b]
                both = _swapped(*other, rows.T)
                traces[a, b] = np.sum(both * precision[spans[b], spans[a]])
        information = traces - 2 * np.einsum("abii->ab", q) + np.einsum("aij,bji->ab", p, p)
        sizes = np.outer(*[np.sqrt(traces.diagonal())] * 2)
        uncertainty = 2 * np.linalg.pinv(information / sizes, 1e-10, hermitian=True) / sizes
        bias = np.einsum("ab,abij->ij", uncertainty, q - p[:, None] @ p)
        return cls(model.covariance.root, p, uncertainty, identity + bias + bias.T)

    def df(self, matrix: Floats) -> Floats:
        """The degrees of freedom of each row's combination of the fixed effects."""
        rows = matrix @ self.root
        changes = np.sum(rows @ self.slopes * rows, axis=2)
        with np.errstate(invalid="ignore"):
            noise = np.sum(changes * (self.uncertainty @ changes), axis=0)
            return np.asarray(2 * np.sum(rows**2, axis=1) ** 2 / noise)

    def f_test(
        self, model: MixedModel, matrix: Floats, null: Floats | float = 0
    ) -> tuple[float, float, float]:
        """Kenward and Roger's scaled F for ``matrix @ fixef = null``, its second df and scale."""
        axes, triangle = np.linalg.qr((matrix @ self.root).T)
        size, slopes = len(matrix), axes.T @ self.slopes @ axes
        scores = (
            np.linalg.solve(triangle.T, matrix @ model.fixef().to_numpy() - null) / model.sigma()
        )
        wald = float(scores @ np.linalg.solve(axes.T @ self.adjusted @ axes, scores)) / size
        traces = np.einsum("aii->a", slopes)
        a1 = float(traces @ self.uncertainty @ traces)
        a2 = float(np.einsum("ab,aij,bji->", self.uncertainty, slopes, slopes))
        if math.isclose(a1, size * a2, rel_tol=1e-9):  # The F distribution is exact.
            return wald, 2 * size / a2, 1.0
        b, g = (a1 + 6 * a2) / (2 * size), ((size + 1) * a1 - (size + 4) * a2) / ((size + 2) * a2)
        c1, c2, c3 = (each / (3 * size + 2 * (1 - g)) for each in (g, size - g, size + 2 - g))
        rho = ((1 - a2 / size) / (1 - c2 * b)) ** 2 * (1 + c1 * b) / (1 - c3 * b) / size
        df = 4 + (size + 2) / (size * rho - 1)
        scale = df * (1 - a2 / size) / (df - 2)
        return scale * wald, df, scale


def _swapped(block: Block, i: int, j: int, matrix: Floats) -> Floats:
    """A term's rows of `matrix`, times the derivative of its covariance by entry i, j."""
    own = block.by_level(matrix)
    result = np.zeros(own.shape)
    result[:, i], result[:, j] = own[:, j], own[:, i]
    return result.reshape(len(own) * block.width, matrix.shape[1])


def _infinite(matrix: Floats) -> Floats:
    return np.full(len(matrix), np.inf)


def marginal_inference(model: MixedModel, mode: str | None) -> MarginalInference:
    """As in emmeans, Kenward and Roger's method where it applies; elsewhere Satterthwaite's."""
    if mode is None:
        is_small = model.nobs() <= _MOST_ROWS and model.setup.layout.size <= _MOST_EFFECTS
        mode = _METHODS[0 if model.is_reml and is_small else 1]
    method = choose("lmer_df", mode.lower() if isinstance(mode, str) else mode, _METHODS)
    if method == "asymptotic":
        return MarginalInference(model.covariance, _infinite, method)
    if method == "satterthwaite":
        return MarginalInference(model.covariance, Approximation.satterthwaite(model).df, method)
    approximation, (root, variance) = Approximation.kenward_roger(model), model.covariance
    adjusted = Covariance(root @ triangular_root(approximation.adjusted), variance)
    return MarginalInference(adjusted, approximation.df, method)
