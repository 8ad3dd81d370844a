import numpy as np
import pytest

from regress import (
    RegressError,
    boxplot,
    boxplot_stats,
    data,
    dotchart,
    runif,
    set_seed,
    stripchart,
)
from regress.results.labelled import NamedVector

AIR = data("airquality")


def test_numbers(r):
    r.assert_prints("crossed", boxplot("len ~ supp * dose", data("ToothGrowth"), plot=False))
    r.assert_prints("gaps", boxplot("Ozone ~ Month", AIR, subset="Day > 3", plot=False))
    r.assert_prints(
        "named", boxplot(NamedVector([1, 2, 3, 2, 40, np.nan], list("abcdef")), plot=False)
    )
    r.assert_prints("columns", boxplot(AIR.iloc[:, :2], range=0, plot=False))
    r.assert_prints("empty", boxplot([], [1, 2], plot=False))
    r.assert_prints("stats", boxplot_stats([1, 2, 3, 4, 5, None, 40]))


def test_picture(r, dots):
    outline = boxplot(AIR["Temp"], notch=True).axes.patches[0].get_xy()
    np.testing.assert_allclose(np.unique(outline[:, 1]), np.unique(r.numbers("notched")))
    result = boxplot("Ozone ~ Month", data=AIR, horizontal=True, ylim=[0, 200], xaxs="i")
    np.testing.assert_array_equal(dots(result.axes).T, [result["out"], result["group"]])
    assert (result.axes.get_xlabel(), result.axes.get_xlim()) == ("Ozone", (0, 200))
    assert [label.get_text() for label in result.axes.get_yticklabels()] == list("56789")


def test_jitter_takes_r_random_numbers(r, dots):
    set_seed(1)
    r.assert_close("jitter", dots(stripchart("Ozone ~ Month", AIR, method="jitter")))
    r.assert_close("next draw", runif(1))


def test_stacks_and_dots(r, dots):
    heights = dots(stripchart([1, 1, 2, 1], method="stack"))[:, 1]
    assert heights[0] == heights[2] < heights[1] < heights[3]
    r.assert_close("dots", dots(dotchart(NamedVector([3, np.nan, 1], list("abc")))))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: boxplot([]), "no values"),
        (lambda: boxplot("Species ~ Sepal.Width", data("iris")), "groups go on the right"),
        (lambda: boxplot([1], [2], names=["a"]), "1 labels for 2 groups"),
        (lambda: stripchart([np.nan]), "no finite values"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(RegressError, match=message):
        call()
