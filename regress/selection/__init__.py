"""Choosing among models: single terms, stepwise search and best subsets."""

from regress.selection.criterion import extractAIC
from regress.selection.single_terms import add1, drop1
from regress.selection.stepwise import step
from regress.selection.subsets import regsubsets

__all__ = ["add1", "drop1", "extractAIC", "regsubsets", "step"]
