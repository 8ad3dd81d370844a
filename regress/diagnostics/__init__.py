"""Checks of a fitted model: influence, collinearity and tests on the residuals."""
