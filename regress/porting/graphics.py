"""R's base plots, whose unknown arguments regress would refuse only as the port runs."""

import re
from dataclasses import replace
from functools import cache
from typing import TYPE_CHECKING

from regress.language.syntax import Argument, Call
from regress.plots.style import GRAPHICAL
from regress.porting import calls, library, signatures
from regress.porting.python import Code, UnportableError

if TYPE_CHECKING:
    from regress.porting.translator import Translator

PLOTS = frozenset(
    """plot hist boxplot barplot pairs curve lines points abline text mtext title axis legend qqnorm
    qqline qqplot matplot matlines segments arrows polygon rug par""".split()  # noqa: SIM905
)
# What plot() hands its arguments on to, besides its methods.
_DRAWN_BY_PLOT = ("boxplot", "pairs", "curve", "barplot")
_TITLES = ("main", "sub", "xlab", "ylab")


def plot(t: "Translator", call: Call) -> Code:
    """A plot is drawn without what cannot be ported, since what follows may add to it."""
    # R's waiting between pages serves only its session.
    given = [each for each in call.arguments if each.name != "ask"]

    def without(lacking: list[Argument]) -> Code:
        if any(each.value and calls.may_draw(t, each.value) for each in lacking):
            raise UnportableError(f"{call.function}() has an argument that cannot be ported")
        kept = tuple(each for each in given if each not in lacking)
        code = calls.known_call(t, replace(call, arguments=kept))
        if lacking and call.span:
            names = ", ".join(repr(each.name) for each in lacking)
            t.emit(*t.refuse(call.span, f"{call.function}() is drawn without {names}"))
        return code

    unknown = [each for each in given if each.name and not _is_taken(call.function, each.name)]
    titles = [each for each in given if each.name in _TITLES and isinstance(each.value, Call)]
    try:
        return without(unknown)
    except UnportableError:
        if not titles:
            raise
        return without(unknown + titles)


def _is_taken(plot: str, argument: str) -> bool:
    name = signatures.python_name(argument)
    parameters, documented = _names_of(plot)
    return name in documented or any(each.startswith(name) for each in parameters)


@cache
def _names_of(plot: str) -> tuple[set[str], set[str]]:
    """The parameters of a plot's methods, and the options that go through ``**options``."""
    found = filter(None, map(library.find, (plot, *_DRAWN_BY_PLOT * (plot == "plot"))))
    methods = [method for each in found for method in each.methods()]
    text = " ".join(each.implementation.__doc__ or "" for each in methods)
    parameters = {each.name for method in methods for each in method.parameters}
    return parameters, {*GRAPHICAL, *re.findall(r"``(\w+)", text)}
