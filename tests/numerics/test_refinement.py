"""Accuracy against answers that are known exactly."""

from fractions import Fraction

import numpy as np
import pytest

from regress import coef, data, deviance, lm, model_matrix, residuals


def exact_solution(x, y, weights):
    """The normal equations, solved in rational arithmetic."""
    rows = np.array([[Fraction(v) for v in row] for row in np.column_stack([x, y]).tolist()])
    system = (rows[:, :-1].T * [Fraction(w) for w in weights.tolist()]) @ rows
    for j in range(len(system)):
        system[j] /= system[j, j]
        for i in set(range(len(system))) - {j}:
            system[i] -= system[i, j] * system[j]
    return system[:, -1].astype(float)


@pytest.mark.parametrize("is_weighted", [False, True])
def test_longley_to_the_last_digits(r, is_weighted):
    d = data("longley")
    weights = 1 + is_weighted * np.arange(16) / 7
    m = lm("Employed ~ .", d, weights=weights if is_weighted else None)
    np.testing.assert_allclose(
        coef(m), exact_solution(model_matrix(m), d["Employed"], weights), rtol=1e-14
    )
    if not is_weighted:
        r.assert_close("longley", coef(m))


@pytest.mark.parametrize("noise", [0, 1, 1e6])
def test_a_polynomial_whose_coefficients_are_all_one(noise):
    x = np.arange(3000.0) % 21
    # A sixth difference is orthogonal to every polynomial of degree five.
    errors = np.zeros(3000)
    errors[7:14] = noise * np.array([1, -6, 15, -20, 15, -6, 1])
    m = lm("y ~ poly(x, 5, raw = TRUE)", {"x": x, "y": np.polyval(np.ones(6), x) + errors})
    np.testing.assert_allclose(coef(m), 1, rtol=1e-14)
    np.testing.assert_allclose(residuals(m), errors, rtol=1e-14, atol=1e-9)
    assert deviance(m) == pytest.approx(924 * noise**2, rel=1e-13, abs=1e-18)


def test_ordinary_fits_are_not_refined():
    assert not lm("Species ~ . - Endemics", data("gala")).solution.is_refined
    assert not lm("body_mass_g ~ flipper_length_mm + sex", data("penguins")).solution.is_refined
