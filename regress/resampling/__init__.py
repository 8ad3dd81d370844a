"""infer's verbs: inference by bootstrap, permutation and simulation."""

from regress.resampling.calculation import calculate, observe
from regress.resampling.fits import fit
from regress.resampling.generation import generate
from regress.resampling.hypotheses import hypothesise, hypothesize
from regress.resampling.intervals import get_ci, get_confidence_interval
from regress.resampling.p_values import get_p_value, get_pvalue
from regress.resampling.specification import specify
from regress.resampling.theory import assume

__all__ = [
    "assume",
    "calculate",
    "fit",
    "generate",
    "get_ci",
    "get_confidence_interval",
    "get_p_value",
    "get_pvalue",
    "hypothesise",
    "hypothesize",
    "observe",
    "specify",
]
