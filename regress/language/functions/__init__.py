"""The R functions that formulas may call. Importing a module enters its functions in the table."""

from regress.language.functions import draws, factors, maths, models, summaries, vectors

__all__ = ["draws", "factors", "maths", "models", "summaries", "vectors"]
