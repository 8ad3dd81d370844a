"""What is known of the plot that a layer is added to."""

import ast
from collections.abc import Mapping
from dataclasses import dataclass, field
from importlib import import_module
from typing import TYPE_CHECKING, Any

from regress.language.syntax import Node
from regress.porting import python
from regress.porting.kinds import Kind, Shape, frame
from regress.porting.python import UnportableError

if TYPE_CHECKING:
    from regress.porting.translator import Translator

COMPONENT = Kind(Shape.PLOT)
_TURNED = {"geom_hline": "geom_vline", "geom_vline": "geom_hline"}


@dataclass(frozen=True, eq=False)
class Canvas:
    """A plot's data, and R's expression for each aesthetic.

    `computed` are those expressions that became columns. plotnine has no sideways layers, so a
    plot that `is_turned` has x and y exchanged throughout, and ends in ``coord_flip()``.
    """

    data: Kind | None = field(default_factory=frame)
    mapping: Mapping[str, Node] = field(default_factory=dict)
    computed: Mapping[str, Node] = field(default_factory=dict)
    is_turned: bool = False
    is_known: bool = True

    def named(self, name: str) -> str:
        """The name of a function, an aesthetic or an argument, on the axis that it goes to."""
        if not self.is_turned:
            return name
        other = {"x": "y", "y": "x"}
        if name[:1] in other and name[1:] in ("", "min", "max", "end", "intercept", "lab", "lim"):
            return other[name[0]] + name[1:]
        return _TURNED.get(name) or "_".join(other.get(each, each) for each in name.split("_"))


def canvas_of(t: "Translator") -> Canvas:
    """That of the plot in hand."""
    return t.plot.canvas if isinstance(t.plot.canvas, Canvas) else Canvas(is_known=False)


def of_plotnine(name: str) -> Any:
    """Plotnine's class or function of this name."""
    try:
        plotnine = import_module("plotnine")
    except ImportError:
        raise UnportableError(
            'ggplot2 needs plotnine: in your clone of regress run pip install ".[ggplot]",'
            " and port again"
        ) from None
    if name not in plotnine.__all__:
        raise UnportableError(f"plotnine has no {name}()")
    return getattr(plotnine, name)


def plotnine_call(name: str, /, *given: Any, **named: Any) -> ast.Call:
    """A call of something of plotnine's."""
    of_plotnine(name)
    return python.call(python.imported(name, "plotnine"), *given, **named)


def helper(name: str) -> ast.Name:
    """What regress adds to plotnine."""
    return python.imported(name, "regress.plots.ggplots")
