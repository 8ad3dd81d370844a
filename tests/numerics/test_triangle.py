import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from regress.numerics.triangle import (
    absorb,
    empty_triangle,
    is_estimable,
    merge,
    select,
    solve,
    triangle_of_blocks,
)


def triangle_of(matrix):
    return absorb(empty_triangle(matrix.shape[1]), np.array(matrix, order="F"))


@given(st.integers(0, 1000), st.integers(0, 30))
def test_merged_blocks_keep_every_inner_product(seed, cut):
    matrix = np.random.default_rng(seed).normal(size=(30, 5))
    merged = merge(triangle_of(matrix[:cut]), triangle_of(matrix[cut:]))
    np.testing.assert_allclose(merged.T @ merged, matrix.T @ matrix, atol=1e-12)
    part = select(merged, [3, 0])
    np.testing.assert_allclose(part.T @ part, matrix[:, [3, 0]].T @ matrix[:, [3, 0]], atol=1e-12)


@given(st.integers(0, 1000), st.integers(-12, 12))
def test_the_later_dependent_column_goes_whatever_the_units(seed, power):
    a, b, c, y = np.random.default_rng(seed).normal(size=(4, 12))
    x = np.column_stack([a, 0 * a, b * 10.0**power, a - 2 * b, c])
    triangle = triangle_of(np.column_stack([x, y]))
    solution = solve(triangle, 5, 12)
    assert list(solution.kept) == [0, 2, 4]
    expected = np.linalg.lstsq(np.column_stack([a, b, c]), y, rcond=None)[0]
    np.testing.assert_allclose(
        solution.coefficients[:, 0] * [1, 10.0**power, 1], expected, atol=1e-10
    )
    rows = np.vstack([x[:2], x[0] + [0, 0, 0, 1, 0]])
    verdicts = is_estimable(rows, triangle, solution)
    assert list(verdicts) == [True, True, False]


def test_rank_is_at_most_the_number_of_rows():
    matrix = np.random.default_rng(0).normal(size=(3, 7))
    assert list(solve(triangle_of(matrix), 6, 3, tolerance=0).kept) == [0, 1, 2]


@pytest.mark.parametrize("closeness", [1, 1e-2, 1e-9])
@pytest.mark.parametrize("outlier", [1, 1e12])
def test_many_blocks_give_one_triangle_however_dependent_the_columns(closeness, outlier):
    x = np.random.default_rng(1).normal(size=(2500, 20))
    x[:, 5] = x[:, 4] + closeness * x[:, 5]
    x[2000] *= outlier

    def blocks(_):
        return (np.array(x[start : start + 1144], order="F") for start in range(0, 2500, 1144))

    expected = np.abs(absorb(empty_triangle(20), np.array(x, order="F")).diagonal())
    found = np.abs(triangle_of_blocks(blocks, 20).diagonal())
    np.testing.assert_allclose(found, expected, rtol=1e-2 if outlier > 1 > closeness else 1e-4)
