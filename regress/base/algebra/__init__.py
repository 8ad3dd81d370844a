"""R's linear algebra, which keeps the names of rows and columns."""

from regress.base.algebra.conditioning import kappa
from regress.base.algebra.diagonals import col, cov2cor, diag, lower_tri, row, upper_tri
from regress.base.algebra.householder import (
    qr,
    qr_coef,
    qr_fitted,
    qr_Q,
    qr_qty,
    qr_qy,
    qr_R,
    qr_resid,
    qr_solve,
)
from regress.base.algebra.products import crossprod, kronecker, outer, tcrossprod
from regress.base.algebra.solving import (
    backsolve,
    chol,
    chol2inv,
    det,
    forwardsolve,
    mahalanobis,
    solve,
)
from regress.base.algebra.spectra import eigen, ginv, svd

__all__ = [
    "backsolve",
    "chol",
    "chol2inv",
    "col",
    "cov2cor",
    "crossprod",
    "det",
    "diag",
    "eigen",
    "forwardsolve",
    "ginv",
    "kappa",
    "kronecker",
    "lower_tri",
    "mahalanobis",
    "outer",
    "qr",
    "qr_Q",
    "qr_R",
    "qr_coef",
    "qr_fitted",
    "qr_qty",
    "qr_qy",
    "qr_resid",
    "qr_solve",
    "row",
    "solve",
    "svd",
    "tcrossprod",
    "upper_tri",
]
