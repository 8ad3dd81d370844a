from math import tanh

import pytest

from regress.classical.uniroot import TOLERANCE, find_root


@pytest.mark.parametrize("case", range(60))
def test_visits_the_points_that_r_visits(r, case):
    power, level, high = (r.values["cases"][name][case] for name in ("power", "level", "high"))
    visited = []

    def curve(x):
        visited.append(x)
        return tanh(x**power) - level * tanh(1)

    root = find_root(curve, 0, high, TOLERANCE)
    r.assert_close(f"case {case + 1}", [*visited, root], rtol=1e-7)
