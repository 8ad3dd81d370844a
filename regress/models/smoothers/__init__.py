"""Local regression and smoothing splines."""
