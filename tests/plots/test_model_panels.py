import matplotlib.pyplot as plt
import numpy as np
import pytest
from scipy.spatial import KDTree

from regress import RegressError, RegressWarning, data, lm, lowess, plot

SAVINGS = data("savings").iloc[30:].copy()
SAVINGS["w"] = [0, *SAVINGS["pop75"].iloc[1:]]
GAPPY = SAVINGS.assign(ddpi=SAVINGS["ddpi"].mask(np.isin(np.arange(20), [1, 4])))
MODELS = {
    "plain": lm("sr ~ pop15 + ddpi", SAVINGS),
    "weighted": lm("sr ~ pop15 + ddpi", SAVINGS, weights="w"),
    "excluded": lm("sr ~ pop15 + ddpi", GAPPY, na_action="na.exclude"),
    "aliased": lm("sr ~ 0 + pop15 + I(2 * pop15) + offset(ddpi)", SAVINGS),
    "alone": lm("sr ~ pop15 + I(dpi > 4000)", SAVINGS),
}
CLOSE = {"rtol": 1e-7, "atol": 1e-9}


def row_labels(axes):
    return [text.get_text() for text in axes.texts if text.get_color() != "0.4"]


@pytest.mark.parametrize("name", MODELS)
def test_panels_hold_r_numbers(r, name, dots, straight):
    if name == "alone":
        with pytest.warns(RegressWarning, match="leverage one: 'United States'"):
            figure = plot(MODELS[name], range(1, 7))
    else:
        figure = plot(MODELS[name], range(1, 7))
    for which, axes in enumerate(figure.axes, 1):
        key = f"{name} {which}"
        if which == 4:
            tips = axes.lines[0].get_xydata()[1::3]
            r.assert_close(f"{key} points", tips[~np.isnan(tips[:, 1])], **CLOSE)
        else:
            r.assert_close(f"{key} points", dots(axes), **CLOSE)
        if which == 2:
            r.assert_close(f"{key} line", straight(axes.lines[0]), **CLOSE)
        elif which != 4:
            r.assert_close(f"{key} smooth", axes.lines[0].get_xydata(), **CLOSE)
        assert row_labels(axes) == r.values[f"{key} labels"]


def test_cooks_contours(r):
    leverage, bound = r.numbers("contour").T
    upper, lower = plot(MODELS["plain"], 5, cook_levels=0.5).lines[-2:]
    np.testing.assert_allclose(np.interp(leverage, *upper.get_data()), bound, rtol=1e-3)
    np.testing.assert_array_equal(lower.get_ydata(), -upper.get_ydata())


def test_a_point_lies_on_the_ray_of_its_standardized_residual(r):
    axes = plot(MODELS["plain"], 6, id_n=0, add_smooth=False)
    odds, distance = r.numbers("plain 6 points")[0]
    residual = r.numbers("plain 5 points")[0, 1]
    for ray, label in zip(axes.lines, axes.texts, strict=True):
        x, y = ray.get_xydata()[1]
        assert y / x / float(label.get_text()) ** 2 == pytest.approx(distance / odds / residual**2)


def test_constant_leverage_shows_the_cells(r, dots):
    axes = plot(lm("breaks ~ wool + tension", data("warpbreaks").iloc[::3]), 5)
    r.assert_close("balanced points", dots(axes), **CLOSE)
    r.assert_close("balanced smooth", axes.lines[0].get_xydata(), **CLOSE)
    assert row_labels(axes) == r.values["balanced labels"]
    assert [label.get_text() for label in axes.get_xticklabels()] == ["A", "B"]
    assert "no factor predictors" in plot(lm("sr ~ 1", SAVINGS), 5).texts[0].get_text()


def test_default_grid():
    figure = plot(MODELS["plain"])
    titles = ["Residuals vs Fitted", "Q-Q Residuals", "Scale-Location", "Residuals vs Leverage"]
    assert [axes.get_title() for axes in figure.axes] == titles
    assert figure.get_suptitle() == "lm(sr ~ pop15 + ddpi)"


def test_options_on_given_axes():
    figure, grid = plt.subplots(1, 2)
    options = {"main": "M", "caption": ["a", "b"], "add_smooth": False, "qqline": False}
    assert plot(MODELS["plain"], [1, 2], id_n=5, ax=grid, **options) is figure
    assert [axes.get_title() for axes in grid] == ["M\na", "M\nb"]
    assert [len(axes.texts) for axes in grid] == [5, 5]
    assert [len(axes.lines) for axes in grid] == [1, 0]
    assert plt.get_fignums() == [figure.number]


def test_labels_and_colours_stay_with_their_rows(r):
    colours = np.where(SAVINGS.index == "Zambia", "red", "black")
    axes = plot(MODELS["excluded"], 1, labels_id=SAVINGS.index.str.upper(), col=colours)
    assert row_labels(axes) == [label.upper() for label in r.values["excluded 1 labels"]]
    is_red = axes.collections[0].get_edgecolors()[:, 0] == 1
    assert list(GAPPY.dropna().index[is_red]) == ["Zambia"]


@pytest.mark.parametrize(
    ("model", "options", "message"),
    [
        (lm("cbind(sr, dpi) ~ pop15", SAVINGS), {}, "one response"),
        (lm("sr ~ pop15", SAVINGS.head(2)), {}, "no residual degrees of freedom"),
        (lm("sr ~ 0", SAVINGS), {}, "no leverages"),
        (MODELS["plain"], {"which": 0}, "from 1 to 6"),
        (MODELS["plain"], {"id_n": -1}, "id_n"),
        (MODELS["plain"], {"labels_id": ["a"]}, "20 rows"),
        (MODELS["plain"], {"xlabel": "x"}, "Did you mean 'xlab'"),
        (MODELS["plain"], {"col": "rde"}, "not a colour"),
        (MODELS["plain"], {"ax": "left"}, "must be matplotlib Axes"),
    ],
)
def test_refusals_leave_no_figure(model, options, message):
    with pytest.raises(RegressError, match=message):
        plot(model, **options)
    assert not plt.get_fignums()


def test_too_few_axes():
    with pytest.raises(RegressError, match="4 panels, but ax holds 1"):
        plot(MODELS["plain"], ax=plt.subplots()[1])


def test_contour_labels_do_not_overprint():
    axes = plot(lm("Species ~ Area + Elevation + Nearest + Scruz + Adjacent", data("gala")), 5)
    axes.figure.draw_without_rendering()
    boxes = [t.get_window_extent() for t in axes.texts if t.get_text() in ("0.5", "1")]
    assert len(boxes) == 4
    assert all(box.count_overlaps(boxes) == 1 for box in boxes)


def test_a_throng_keeps_its_outline_and_its_smooth(dots):
    x, noise = np.random.default_rng(1).lognormal(size=(2, 101_000))
    model = lm("y ~ x", {"x": x, "y": np.sqrt(x) + noise})
    axes = plot(model, 1, iter_smooth=1)
    every = np.column_stack([model.fitted(), model.residuals()])
    size = np.ptp(every, axis=0)
    assert len(dots(axes)) < 50_000
    assert KDTree(dots(axes) / size).query(every[::10] / size)[0].max() < 0.0015
    exact = lowess(*every.T, iter=1)
    across, up = axes.lines[0].get_data()
    np.testing.assert_allclose(up, np.interp(across, exact["x"], exact["y"]), atol=1e-4 * size[1])
