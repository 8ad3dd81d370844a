import matplotlib.pyplot as plt
import numpy as np
import pytest

from regress import RegressError, data, plot, regsubsets

SUBSETS = regsubsets("Fertility ~ .", data("swiss"), nbest=2)


@pytest.mark.parametrize("scale", ["bic", "Cp", "adjr2", "r2"])
def test_cells_and_labels(r, scale):
    axes = plot(SUBSETS, scale=scale)
    (image,) = axes.images
    red, *_, opacity = image.to_rgba(image.get_array()).T
    r.assert_close(scale, np.where(opacity, np.round(10 * red), np.nan).T)
    assert [label.get_text() for label in axes.get_yticklabels()] == r.values[f"{scale} labels"]
    assert [label.get_text() for label in axes.get_xticklabels()] == SUBSETS.xnames


@pytest.mark.parametrize(
    ("options", "message"),
    [({"scale": "aic"}, "one of"), ({"labels": ["a"]}, "6 names"), ({"col": "rde"}, "colour")],
)
def test_refusals_leave_no_figure(options, message):
    with pytest.raises(RegressError, match=message):
        SUBSETS.plot(**options)
    assert not plt.get_fignums()
