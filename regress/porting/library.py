"""The functions of regress, as a script calls them: names, parameters and results.

All of it is read from the functions themselves, so a new one is ported with no change here.
"""

import inspect
import typing
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from types import NoneType, UnionType
from typing import Any

import numpy as np
import pandas as pd

import regress
from regress.dispatch import method_of
from regress.porting.kinds import UNKNOWN, Element, Kind, Shape, frame, scalar
from regress.results.labelled import NamedMatrix, NamedVector
from regress.results.records import Record

# Other names that R has for a function.
_ALIASES = {
    "row.names": "rownames",
    "as.double": "as.numeric",
    "seq.int": "seq",
    "rep.int": "rep",
    "cbind.data.frame": "data.frame",
    "dwt": "durbinWatsonTest",
    "lsmeans": "emmeans",
}
# R's functions that are numpy's, names and missing values included.
MATHS = {
    **{name: name for name in ("sqrt", "exp", "log", "log2", "log10", "log1p", "expm1", "abs")},
    **{
        name: name
        for name in ("sin", "cos", "tan", "sinh", "cosh", "tanh", "sign", "floor", "trunc")
    },
    **{f"a{name}": f"arc{name}" for name in ("sin", "cos", "tan", "sinh", "cosh", "tanh")},
    "ceiling": "ceil",
}
_METHODS = ("lm", "glm", "default", "aov", "data.frame", "regsubsets")
_SCALARS = {float: Element.DOUBLE, int: Element.INTEGER, bool: Element.LOGICAL, str: Element.TEXT}


@dataclass(frozen=True)
class Function:
    """A public function. `implementation` is the method that a call would reach, if known."""

    name: str
    public: Callable[..., Any]
    implementation: Callable[..., Any]

    @property
    def area(self) -> str:
        """The folder of regress that holds it."""
        return _module_of(self.public).split(".")[1]

    @property
    def parameters(self) -> list[inspect.Parameter]:
        """Its parameters, the first under the name that the public function gives it."""
        own = list(_signature(self.implementation).parameters.values())
        if self.implementation is not self.public:
            own[0] = own[0].replace(name=next(iter(_signature(self.public).parameters)))
        return own

    @property
    def returned(self) -> Any:
        """Its return annotation."""
        return _resolved(_signature(self.implementation).return_annotation, self.implementation)

    @property
    def is_generic(self) -> bool:
        """Whether its first argument decides which method runs."""
        return hasattr(self.public, "shared")

    def for_class(self, cls: type | None) -> "Function":
        """The function as it serves a first argument of this class."""
        found = method_of(cls, self.public.__name__) if cls and self.is_generic else None
        return Function(self.name, self.public, found or self.public)

    def methods(self) -> list["Function"]:
        """Every method that a call might reach."""
        found = (self.for_class(cls) for cls in (None, *_result_classes()))
        return list({inspect.unwrap(each.implementation): each for each in found}.values())


@cache
def find(name: str) -> Function | None:
    """The counterpart of R's function of this name."""
    spelt = name.replace(".", "_")
    for python in (spelt, spelt + "_"):
        public = getattr(regress, python, None) if python in _public_names() else None
        if inspect.isfunction(public) and _is_counterpart(public, name):
            return Function(python, public, public)
    generic = next((name.removesuffix("." + m) for m in _METHODS if name.endswith("." + m)), None)
    other = _ALIASES.get(name, generic)
    return find(other) if other else None


@cache
def _public_names() -> frozenset[str]:
    return frozenset(dir(regress))


def _is_counterpart(function: Callable[..., Any], name: str) -> bool:
    """Our `expand_grid` is R's ``expand.grid``, and not tidyr's function of its own name."""
    summary = (function.__doc__ or "").partition("\n\n")[0]
    return f"``{name}``" in summary or f"``{name.replace('_', '.')}``" not in summary


def _module_of(function: Callable[..., Any]) -> str:
    return str(inspect.unwrap(function).__module__)


_signature = cache(inspect.signature)


@cache
def _result_classes() -> list[type]:
    def below(cls: Any) -> Iterator[type]:
        for each in cls.__subclasses__():
            yield each
            yield from below(each)

    for name in _public_names():
        getattr(regress, name)
    return [*below(Record), *below(NamedVector), *filter(_is_ours, below(pd.DataFrame))]


def _is_ours(cls: type) -> bool:
    return cls.__module__.startswith("regress.")


def _resolved(annotation: Any, owner: Any) -> Any:
    """An annotation in quotes is the name of a class that its module may not have imported."""
    if not isinstance(annotation, str):
        return annotation
    module = inspect.getmodule(inspect.unwrap(owner))
    ours = {each.__name__: each for each in _result_classes()}
    return getattr(module, annotation, None) or ours.get(annotation, Any)


def kind_of(annotation: Any, is_labelled: bool = True) -> Kind:
    """What an annotation promises. `is_labelled` says that its pandas types have real names."""
    cls = typing.get_origin(annotation) or annotation
    if not isinstance(cls, type) or cls is Any:
        return UNKNOWN
    if cls in _SCALARS:
        return scalar(_SCALARS[cls], is_complete=cls is int)
    if cls is pd.DataFrame:
        return frame()
    if cls in (list, tuple, dict):
        return Kind(Shape.LIST)
    if cls is np.ndarray:
        return Kind(element=Element.DOUBLE if "float64" in repr(annotation) else Element.UNKNOWN)
    if issubclass(cls, NamedVector):
        is_named = is_labelled and cls is NamedVector
        return Kind(Shape.NAMED, Element.NUMBER) if is_named else Kind(Shape.VECTOR)
    if issubclass(cls, NamedMatrix):
        return Kind(Shape.LABELLED, Element.NUMBER) if is_labelled else Kind(Shape.MATRIX)
    return (
        Kind(Shape.RESULT, cls=cls)
        if issubclass(cls, Record)
        else Kind(cls=cls if _is_ours(cls) else None)
    )


def kind_of_part(cls: type, name: str) -> Kind:
    """The kind of ``x$name`` for a result of this class, from the annotation of the part."""
    parts = _parts_of(cls)
    starting = [name] if name in parts else [each for each in parts if each.startswith(name)]
    annotation = parts[starting[0]] if len(starting) == 1 else None
    # R would give NULL for a part that is None, and nothing can be done with that.
    options = [each for each in typing.get_args(annotation) if each is not NoneType]
    is_optional = isinstance(annotation, UnionType) and len(options) == 1
    return kind_of(options[0] if is_optional else annotation)


@cache
def _parts_of(cls: type) -> dict[str, Any]:
    annotations = {}
    for owner in reversed(cls.__mro__):
        annotations.update(inspect.get_annotations(owner))
        for name, member in vars(owner).items():
            if isinstance(member, property | cached_property):
                getter = member.fget if isinstance(member, property) else member.func
                annotations[name] = getattr(getter, "__annotations__", {}).get("return")
    return {key.rstrip("_").replace("_", "."): each for key, each in annotations.items()}
