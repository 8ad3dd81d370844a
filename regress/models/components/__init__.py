"""Principal components, and regression on them or on those of partial least squares."""
