"""Readers of what a plot holds."""

import numpy as np
import pytest


@pytest.fixture
def dots():
    """The coordinates of the points in an Axes."""
    return lambda axes: np.vstack([each.get_offsets() for each in axes.collections])


@pytest.fixture
def straight():
    """The intercept and slope of a line."""
    return lambda line: np.polyfit(*line.get_data(), 1)[::-1]


@pytest.fixture
def areas():
    """The left, bottom, right and top of each bar or tile."""
    return lambda axes: np.array([p.get_extents().extents for p in axes.collections[0].get_paths()])
