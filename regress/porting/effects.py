"""What a call of the library does in R besides giving a value: printing, and drawing."""

import inspect

from regress.porting.kinds import Shape
from regress.porting.library import Function
from regress.porting.outcomes import Inputs
from regress.results.records import Record

# These print the text of an argument, or take a label from it, as models and tests may.
_NAMING = frozenset(
    """AIC BIC anova update lrtest compareCoefs regsubsets table by xtabs
    leveneTest pairwise_t_test acf pacf density ecdf plot hist interaction_plot""".split()  # noqa: SIM905
)
# These draw or set a figure up, though they take no axes or stand outside plots/.
_DRAWING = frozenset(
    {"acf", "pacf", "plot", "boxcox", "cv_lars", "layout", "pdf", "png", "graphics_off"}
)
_INVISIBLE = frozenset({"write_csv"})
# Plots are invisible, but for these. Each has the option that, if FALSE, turns that around.
_VISIBLE_UNLESS = {"qqPlot": "", "influencePlot": "", "residualPlots": "tests"}
_INVISIBLE_UNLESS = {"subsets": "legend"}


def prints_arguments(function: Function) -> bool:
    """Whether the result may show how the script wrote the arguments."""
    returned = function.returned
    is_record = inspect.isclass(returned) and issubclass(returned, Record)
    return (is_record and not function.is_generic) or function.name in _NAMING


def _is_plot(inputs: Inputs) -> bool:
    name = inputs.function.name
    if name == "pairs":  # Of marginal means, it compares them.
        return inputs.first.shape is not Shape.RESULT
    parameters = inputs.function.parameters
    has_axes = any(each.name == "ax" or each.kind is each.VAR_KEYWORD for each in parameters)
    return name in _DRAWING or (inputs.function.area == "plots" and has_axes)


def draws(inputs: Inputs) -> bool:
    """Whether the call draws a figure."""
    return _is_plot(inputs) and False not in map(inputs.literal, ("plot", "plotit", "plot_it"))


def is_visible(inputs: Inputs) -> bool:
    """Whether R prints the value at top level."""
    name = inputs.function.name
    if name == "par":  # It shows what is asked for, and hides what is set.
        asked = (place in (None, "no_readonly") for place, _ in inputs.written)
        return all(asked) and all(
            kind.shape in (Shape.SCALAR, Shape.ARRAY) for kind in inputs.kinds
        )
    if not _is_plot(inputs):
        return inputs.function.returned is not None and name not in _INVISIBLE
    if name in _VISIBLE_UNLESS:
        return inputs.literal(_VISIBLE_UNLESS[name]) is not False
    option = "plotit" if name == "boxcox" else _INVISIBLE_UNLESS.get(name, "plot")
    return name.startswith("visuali") or inputs.literal(option) is False
