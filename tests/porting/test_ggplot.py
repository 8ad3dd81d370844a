"""ggplot2 as plotnine."""

from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
import pytest
from matplotlib.text import Text

from regress import port

pytestmark = pytest.mark.filterwarnings("ignore:::plotnine", "ignore:::mizani")
BASE = "ggplot(mtcars, aes(wt, am))"


@pytest.fixture(autouse=True)
def no_figures():
    plt.close("all")
    yield
    plt.close("all")


def plot_of(text):
    names = {}
    ported = port(f"p <- {text}")
    assert not ported.problems
    exec(ported.text, names)
    return names["p"]


def test_every_plot_of_a_script_is_drawn(run):
    run((Path(__file__).parent / "scripts" / "plots.R").read_text("utf-8"))
    figures = list(map(plt.figure, plt.get_fignums()))
    assert len(figures) == 16
    assert all(each.axes[0].has_data() for each in figures)


@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        ("logistic", 'method = "glm", method.args = list(family = "binomial")'),
        ("quadratic", "method = lm, formula = y ~ poly(x, 2), level = 0.8"),
        ("line", 'method = "lm"'),
    ],
)
def test_smooths_are_rs(name, arguments, r):
    plot = plot_of(f"{BASE} + geom_smooth({arguments})")
    plot.draw()
    drawn = plot.layers[0].data
    for column, values in r.values[name].items():
        np.testing.assert_allclose(drawn[column], values, rtol=1e-6, atol=1e-9)


def test_a_jitter_moves_the_random_stream(r, run):
    r.assert_prints("after a jitter", run(f"set.seed(1)\n{BASE} + geom_jitter()\nrunif(1)"))


def test_labels_stay_text(run):
    run(f'{BASE} + geom_blank() + ggtitle("$1 to $\\\\oops$")')
    (title,) = (each for each in plt.gcf().findobj(Text) if "oops" in each.get_text())
    assert not title.get_parse_math()


def test_a_name_is_never_run_as_python(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(KeyError):
        run("d <- merge(cars, cars)\nggplot(d, aes(`open('made', 'w')`, dist)) + geom_point()")
    assert not (tmp_path / "made").exists()


def test_a_sideways_layer_is_turned():
    plot = plot_of("ggplot(iris, aes(Sepal.Width, Species)) + geom_boxplot() + xlab('cm')")
    assert (plot.mapping["x"], plot.labels.y) == ("Species", "cm")
    assert type(plot.coordinates).__name__ == "coord_flip"


def test_a_sideways_box_plot_of_unknown_columns_is_turned_when_shown(run):
    run("f <- function(d) ggplot(merge(d, d), aes(len, supp)) + geom_boxplot()\nf(ToothGrowth)")
    (axes,) = plt.gcf().axes
    assert [each.get_text() for each in axes.get_yticklabels()] == ["OJ", "VC"]
    assert len(axes.collections) >= 2
    assert axes.get_xlim()[1] < 36


@pytest.mark.parametrize(
    ("added", "reason"),
    [
        ("geom_point(wobble = 1)", "geom_point() has no argument like 'wobble'"),
        ("theme(axis.wobble = 1)", "theme() has no argument like 'axis_wobble'"),
        ("geom_point(colour = 'bleu')", "not a colour"),
        ("geom_smooth(method = 'gam', formula = y ~ s(x))", "smooth by gam"),
        ("facet_wrap(~ cut(wt, 2))", "facets are ported for columns"),
    ],
)
def test_what_plotnine_lacks_stays_a_comment(added, reason):
    assert reason in port(f"{BASE} + {added}").problems[0].reason
