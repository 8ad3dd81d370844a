"""The labelled vector, matrix, table and record types that verbs return."""

from regress.results.display import names, show

__all__ = ["names", "show"]
