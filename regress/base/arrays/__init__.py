"""Arrays, and R's loops over vectors, lists and margins."""

from regress.base.arrays.loops import lapply, mapply, replicate, sapply, unlist, vapply
from regress.base.arrays.margins import apply, colMeans, colSums, rowMeans, rowSums, sweep
from regress.base.arrays.shapes import aperm, array, dimnames, t

__all__ = [
    "aperm",
    "apply",
    "array",
    "colMeans",
    "colSums",
    "dimnames",
    "lapply",
    "mapply",
    "replicate",
    "rowMeans",
    "rowSums",
    "sapply",
    "sweep",
    "t",
    "unlist",
    "vapply",
]
