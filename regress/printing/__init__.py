"""Values to R's text: numbers, vectors, matrices and the coefficient table. No statistics."""
