import matplotlib.pyplot as plt
import numpy as np
import pytest

from regress import RegressError, barplot, data, mosaicplot, pie, plot, table
from regress.results.display import console_text
from regress.results.labelled import NamedVector

DEATHS = data("VADeaths")


def test_middles(r):
    r.assert_prints("middles", console_text(barplot(NamedVector([3, np.nan, -2], list("abc")))))
    assert [label.get_text() for label in plt.gca().get_xticklabels()] == list("abc")
    r.assert_prints("stacks", console_text(barplot(DEATHS)))
    r.assert_prints("clusters", console_text(barplot(DEATHS, beside=True)))


@pytest.mark.parametrize(
    ("name", "arguments", "options"),
    [
        ("stacked", (DEATHS,), {}),
        ("beside", (DEATHS,), {"beside": True, "horiz": True, "space": [0.1, 2]}),
        ("widths", ([1, 2, 3], [1, 2, 4], 0.5), {}),
        ("formula", ("demand ~ Time", data("BOD")), {}),
    ],
)
def test_bars(r, areas, name, arguments, options):
    barplot(*arguments, **options)
    r.assert_close(name, areas(plt.gca()), atol=1e-12)


def test_the_legend_of_a_stack_runs_from_the_top():
    barplot(DEATHS, legend_text=True)
    key, fills = plt.gca().get_legend(), plt.gca().collections[0].get_facecolors()
    assert key.get_texts()[0].get_text() == "70-74"
    np.testing.assert_allclose(key.get_patches()[0].get_facecolor(), fills[4])


def test_spines(r, areas):
    tiles = areas(plot("Species ~ Sepal.Length", data("iris")))
    r.assert_close("spines", tiles, atol=1e-12)


def test_tables(r):
    spikes = plot(table(data("mtcars")["carb"])).lines[0].get_xydata()
    r.assert_close("spikes", spikes[1::3])
    assert plot(data("HairEyeColor")).get_xlabel() == "Hair"


def test_tiles_and_slices_are_as_large_as_their_counts(areas):
    counts = np.array([[1, 3], [2, 10]])
    left, bottom, right, top = areas(mosaicplot(counts)).T
    sizes = (right - left) * (top - bottom)
    np.testing.assert_allclose(sizes / sizes.sum(), counts.ravel() / 16)
    quarter = pie([1, 3]).collections[0].get_paths()[0].get_extents().extents
    np.testing.assert_allclose(quarter, [0, 0, 0.8, 0.8], atol=1e-12)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: barplot([]), "at least one"),
        (lambda: barplot(["a"]), "numeric"),
        (lambda: barplot([1, 2, 3], names_arg=["a", "b"]), "2 labels"),
        (lambda: barplot("len ~ supp", data("ToothGrowth")), "several heights"),
        (lambda: pie([1, np.nan]), "none missing"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(RegressError, match=message):
        call()
    assert not plt.get_fignums()
