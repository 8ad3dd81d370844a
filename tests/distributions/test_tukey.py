import numpy as np
import pytest

from regress import RegressWarning, ptukey, qtukey


def arguments(r, first):
    return [np.array(r.values["cases"][k], float) for k in (first, "nmeans", "df", "nranges")]


def test_probabilities(r):
    r.assert_close("p", ptukey(*arguments(r, "q")), rtol=0, atol=1e-10)


def test_quantiles_stop_where_r_stops(r):
    r.assert_close("q", qtukey(*arguments(r, "p")), rtol=1e-9)


def test_tails_and_logs(r):
    p = [ptukey(3.5, 4, 20, 1, *flags) for flags in [(False, False), (True, True), (False, True)]]
    q = [qtukey(0.05, 4, 20, 1, False), qtukey(-0.1, 4, 20, log_p=True)]
    r.assert_close("tails", [*p, *q, qtukey(-3, 4, 20, 1, False, True)])


def test_ends(r):
    r.assert_close("ends", [*ptukey([-1, 0, np.inf, None], 3, 10), *qtukey([0, 1, None], 3, 10)])


def test_quantiles_where_the_secant_fails():
    p = [1e-4, 0.01, 0.3, 0.5]
    np.testing.assert_allclose(ptukey(qtukey(p, 60, 20), 60, 20), p, rtol=1e-4)


@pytest.mark.parametrize("function", [ptukey, qtukey])
@pytest.mark.parametrize("parameters", [(1, 10), (3, 1), (3, 10, 0)])
def test_impossible_parameters(function, parameters):
    with pytest.warns(RegressWarning, match="nmeans and df must be at least 2"):
        assert np.isnan(function(0.5, *parameters))
