"""Seeded random models, run in real R and in regress, with the printed text compared."""
