import numpy as np
import pandas as pd
import pytest

from regress import RegressError, data, halfnorm, lm, qqline, qqnorm, qt, residuals

OZONE = data("airquality")["Ozone"].head(20)


def test_scores_with_gaps_and_ties(r):
    r.assert_close("long", qqnorm(OZONE, plot_it=False)["x"], atol=1e-12)
    r.assert_close("short", qqnorm(OZONE.head(10), plot_it=False)["x"], atol=1e-12)


def test_plot_and_line(r, dots, straight):
    r.assert_close("points", dots(qqnorm(OZONE)), atol=1e-12)
    r.assert_close("line", straight(qqline(OZONE).lines[0]))


def test_sample_on_the_horizontal_axis(r, dots, straight):
    axes = qqnorm(OZONE, datax=True)
    qqline(OZONE, True, lambda p: qt(p, 3), [0.1, 0.8], 6)
    r.assert_close("turned points", dots(axes), atol=1e-12)
    r.assert_close("turned line", straight(axes.lines[0]))
    assert axes.get_xlabel() == "Sample Quantiles"


def test_halfnorm(r, dots):
    axes = halfnorm(residuals(lm("dist ~ speed", data("cars").head(20))), 3)
    r.assert_close("half points", np.sort(dots(axes), axis=0))
    assert [text.get_text() for text in axes.texts] == r.values["half labels"]


def test_halfnorm_numbers_are_row_labels():
    assert halfnorm(pd.Series([9, None, 1]), 1).texts[0].get_text() == "0"
    assert halfnorm([9, 2, 1], 1, ["a", "b", "c"]).texts[0].get_text() == "a"


@pytest.mark.parametrize(
    ("draw", "message"),
    [
        (lambda: qqnorm(["a", "b"]), "needs numbers"),
        (lambda: qqnorm([]), "empty"),
        (lambda: qqnorm(lm("dist ~ speed", data("cars"))), "residuals"),
        (lambda: qqline(OZONE, probs=[0.5]), "probs"),
        (lambda: halfnorm(OZONE, labs=["a"]), "20 values"),
    ],
)
def test_refusals(draw, message):
    with pytest.raises(RegressError, match=message):
        draw()
