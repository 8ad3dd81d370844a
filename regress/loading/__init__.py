"""The bundled data sets, and readers for the user's own files."""

from regress.loading.bundled import data, datasets

__all__ = ["data", "datasets"]
