"""Numerical work on plain arrays: blocked QR, rank, refinement and smoothing."""
