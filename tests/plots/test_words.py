import numpy as np
import pandas as pd
import pytest
from matplotlib.colors import to_hex
from matplotlib.legend import Legend
from matplotlib.mathtext import MathTextParser

import regress as rg
from regress import RegressError, data, expression, legend, plot, text

# The first row is of the last level, and one level is unused.
GROUPS = pd.DataFrame({"x": [1, 2, 3], "g": pd.Categorical(["c", "a", "c"], ["a", "b", "c"])})


def words(key):
    return [each.get_text() for each in key.get_texts()]


@pytest.mark.parametrize("options", [{"pch": "g"}, {"col": "g"}, {"col": "g", "pch": "g"}])
def test_groups_go_in_level_order_with_a_legend(options):
    axes = plot("x ~ I(x)", GROUPS, **options)
    assert [each.get_offsets()[:, 0].tolist() for each in axes.collections] == [[2], [], [1, 3]]
    assert [each.get_label() for each in axes.collections] == ["a", "b", "c"]
    assert words(axes.get_legend()) == ["a", "c"]
    assert axes.get_legend().get_title().get_text() == "g"
    assert plot("x ~ I(x)", GROUPS, legend=False, **options).get_legend() is None


def test_numbers_and_text_go_in_order_too():
    axes = plot("x ~ I(x)", GROUPS, pch="as.numeric(g)")
    assert [len(each.get_offsets()) for each in axes.collections] == [1, 2]
    axes = plot([1, 2, 3], col=["treated", "control", "treated"], pch=GROUPS["g"])
    assert words(axes.get_legend()) == ["a, control", "c, treated"]


def test_a_legend_replaces_that_of_the_groups_but_not_another():
    axes = plot("x ~ I(x)", GROUPS, pch="g")
    legend("top", ["point", "line"], pch=[19, None], lty=[None, 2], col=["red", 4])
    point, line = axes.get_legend().get_lines()
    assert (point.get_marker(), point.get_linestyle(), to_hex(point.get_mfc())) == (
        "o",
        "None",
        "#ff0000",
    )
    assert (line.get_marker(), line.get_linestyle()) == ("None", "--")
    legend(1, 3, ["_area"], fill="grey")
    assert [words(key) for key in axes.findobj(Legend)] == [["point", "line"], ["_area"]]


def test_labels_make_a_legend():
    plot([1, 2], label="data")
    rg.abline(0, 1, label="fit")
    assert words(legend().get_legend()) == ["data", "fit"]


def test_text():
    plot([1, 2, 3])
    drawn = text([1, None, 3], 2, ["a", "b", "$c$"], pos=[2, 2, 4]).texts
    assert [(t.get_text(), t.xy, t.get_ha()) for t in drawn] == [
        ("a", (1, 2), "right"),
        ("$c$", (3, 2), "left"),
    ]
    assert not drawn[1].get_parse_math()
    plot(GROUPS["x"])
    assert [t.get_text() for t in text("x ~ I(x)", GROUPS, labels="g", subset="x > 1").texts] == [
        "a",
        "c",
    ]
    plot(GROUPS["x"])
    assert [t.get_text() for t in text([5, 6]).texts] == ["1", "2"]
    assert len(text([], []).texts) == 2


def test_axes_and_margins():
    axes = plot(data("cars"), axes=False)
    before = axes.axis()
    assert not axes.get_xticklabels()
    rg.axis(1, [10, 20, 500], ["ten", expression("2 %*% 10"), "far"], las=2)
    rg.axis(4)
    rg.title("main", "sub", ylab="up", line=2)
    rg.mtext(["l", "r"], at=[5, 25])
    rg.rug([4, np.nan, 900])
    axes.figure.draw_without_rendering()
    assert axes.axis() == before
    assert [label.get_parse_math() for label in axes.get_xticklabels()[:2]] == [False, True]
    assert [name for name, side in axes.spines.items() if side.get_visible()] == ["bottom"]
    assert [each.get_text() for each in axes.texts] == ["main", "sub", "up", "l", "r"]


@pytest.mark.parametrize(
    ("source", "part"),
    [
        ("hat(beta)[1]", r"{\hat{\beta }}_{\text{1}}"),
        ("(y - hat(mu))^2", r"{(y-\hat{\mu })}^"),
        ("sum(x[i]^2, i == 1, n) %+-% sqrt(frac(a, b))", r"\sum_{i="),
        ("""paste(chi^2, " it's 5% of $a_b^{c}$ \\\\ #é", "")""", r"\text{it's}"),
        ("italic(p) ~ log(y.max, 2) <= bar(x) * atop(a, b)", r"log(\text{y.max}"),
    ],
)
def test_mathematics(source, part):
    markup = expression(source).markup
    assert part in markup
    MathTextParser("path").parse(markup)


def test_values_in_mathematics():
    assert r"\text{0.33}" in rg.bquote("R^2 == .(round(r2, 2))", {"r2": 1 / 3}).markup
    with pytest.raises(RegressError, match="no meaning"):
        expression("a$b")
