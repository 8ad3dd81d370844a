"""The one way in which a verb finds its method, and the errors for a verb that is misused.

``confint(m)`` is always ``m.confint()``. The body of a `verb` is the method that all models share,
and a class that defines its own replaces it.
"""

import inspect
from collections.abc import Callable, Iterable
from functools import cache, cached_property, wraps
from importlib import import_module
from typing import Any, TypeVar, cast

from regress.errors import ArgumentError, RegressError, did_you_mean, listing

Function = TypeVar("Function", bound=Callable[..., Any])
Kind = TypeVar("Kind")

# Their containers have methods named like our verbs (`update`, `plot`) that mean something else.
_FOREIGN = frozenset({"builtins", "collections", "dask", "numpy", "pandas", "polars"})
# What users of statsmodels, scipy and pandas write, and the parameter that they want.
_HABITS = {
    "alpha": ("level", "conf_level", "sig_level"),
    "equal_var": ("var_equal",),
    "exog": ("newdata",),
    "new_data": ("newdata",),
    "data": ("newdata",),
    "skipna": ("na_rm",),
    "missing": ("na_action",),
    "se": ("se_fit",),
    "p_adj": ("p_adjust_method",),
    "p_adjust": ("p_adjust_method",),
}
_ELSEWHERE = {
    ("lm()", "family"): " For a generalised linear model write glm(formula, family, data).",
    ("anova()", "typ"): " For type II or III tests write Anova(m, type=2).",
    ("anova()", "type"): " For type II or III tests write Anova(m, type=2).",
}


class Fitted:
    """What dispatch needs to know of a model."""

    @property
    def _origin(self) -> str:
        """The function that fitted it."""
        raise NotImplementedError

    def _admit(self, verb: str) -> None:
        """Refuse a verb that the family has, but that this one fit cannot take."""


class KeywordError(RegressError, TypeError):
    """A keyword argument that the function does not have."""


class NotApplicableError(ArgumentError):
    """A verb that has no method for what it was given."""

    verb = ""


def not_applicable(verb: str, x: object, reason: str = "") -> NotApplicableError:
    """The error for a verb that has no method for `x`."""
    if isinstance(x, Fitted):
        message = f"{verb}() does not apply to a model from {x._origin}(){reason}."
    elif isinstance(x, list | tuple) and x and isinstance(x[0], Fitted):
        remedy = f"[{verb}(m) for m in models]"
        if verb in ("tidy", "glance", "augment"):
            remedy = f"pd.concat({remedy})"
        message = f"{verb}() takes one model, not a list: write {remedy}."
        if verb in ("AIC", "BIC", "anova", "lrtest", "waldtest"):
            message = f"{verb}() takes models one by one, not a list: write {verb}(*models)."
    else:
        message = f"{verb}() needs a model, not a value of type {type(x).__name__}."
        message += " Fit it first with lm(formula, data)." * isinstance(x, str)
    error = NotApplicableError(message)
    error.verb = verb
    return error


def checked_model(x: object, verb: str, kind: type[Kind]) -> Kind:
    """`x`, if it is a model of this kind that `verb` can take."""
    if not isinstance(x, kind):
        raise not_applicable(verb, x)
    cast(Fitted, x)._admit(verb)
    return x


def verb(shared: Function) -> Function:
    """Make a function call the method of its name, if its first argument has one.

    The annotation of the first parameter says which models the function's own body serves.
    """
    name, first = shared.__name__, next(iter(inspect.signature(shared).parameters))
    fallback = _guarded(shared, name)

    @wraps(shared)
    def dispatching(*args: Any, **kwargs: Any) -> Any:
        if not args and first in kwargs:
            args = (kwargs.pop(first),)
        method = method_of(type(args[0]), name) if args else None
        return (method or fallback)(*args, **kwargs)

    dispatching.shared = fallback  # type: ignore[attr-defined]
    return cast(Function, dispatching)


def method_of(kind: type, name: str) -> Callable[..., Any] | None:
    """The method by which values of this kind answer a verb."""
    owner = next((each for each in kind.__mro__ if name in vars(each)), object)
    if owner.__module__.partition(".")[0] in _FOREIGN:
        return None
    method = getattr(kind, name)
    return method if inspect.isfunction(method) else None


def _guarded(function: Callable[..., Any], name: str) -> Callable[..., Any]:
    kind = next(iter(inspect.signature(function).parameters.values())).annotation
    if isinstance(kind, str):
        kind = inspect.unwrap(function).__globals__.get(kind)
    needs_model = isinstance(kind, type) and issubclass(kind, Fitted) and name[0] != "_"

    @wraps(function)
    def guarded(*args: Any, **kwargs: Any) -> Any:
        if needs_model and args:
            checked_model(args[0], name, kind)
        try:
            return function(*args, **kwargs)
        except NotApplicableError as error:
            if error.verb == name or not needs_model:
                raise
            if len([each for each in args if isinstance(each, Fitted | list | tuple)]) > 1:
                raise  # It may be another of the models that lacks something.
            raise not_applicable(name, args[0], f", which has no {error.verb}()") from None
        except (TypeError, ValueError) as error:
            _explain(error, function, kwargs, name)
            raise

    return guarded


def _explain(
    error: Exception, function: Callable[..., Any], given: dict[str, Any], name: str
) -> None:
    """Name the keyword behind an error of Python's or pandas' own, if one is."""
    if isinstance(error, TypeError):
        refuse_unknown_keywords(function, given, f"{name}()")
    elif "truth value" in str(error):
        for each in inspect.signature(function).parameters.values():
            value = given.get(each.name)
            if isinstance(each.default, int | float | str) and hasattr(value, "__len__"):
                raise ArgumentError(f"{each.name} takes one value, not a vector.") from None


def refuse_unknown_keywords(function: Callable[..., Any], given: Iterable[str], name: str) -> None:
    """Refuse the first of the `given` keywords that `function` does not take."""
    parameters = inspect.signature(function).parameters.values()
    if any(each.kind is each.VAR_KEYWORD for each in parameters):
        return
    known = [each.name for each in parameters if each.kind is not each.VAR_POSITIONAL]
    for keyword in given:
        if keyword not in known:
            meant = next((each for each in _HABITS.get(keyword, ()) if each in known), keyword)
            advice = _ELSEWHERE.get((name, keyword)) or did_you_mean(meant, known)
            advice = advice or f" It takes {listing((k for k in known if k != 'self'), 20)}."
            raise KeywordError(f"{name} has no argument {keyword!r}.{advice}") from None


@cache
def spell_checked(function: Callable[..., Any]) -> Callable[..., Any]:
    """`function`, with its keywords checked once a call has failed."""

    @wraps(function)
    def checked(*args: Any, **kwargs: Any) -> Any:
        try:
            return function(*args, **kwargs)
        except (TypeError, ValueError) as error:
            _explain(error, function, kwargs, function.__name__)
            raise

    return checked


class Area:
    """Stands for a later module, whose functions become methods without importing it.

    This is the one way in which a result reaches a later layer. A class body says
    ``plot = plots.plot``, where `plots` is the module for type checkers and an `Area` at run time.
    """

    def __init__(self, module: str) -> None:
        self._module = module

    def __getattr__(self, name: str) -> "_LazyMethod":
        if name.startswith("_"):
            raise AttributeError(name)
        return _LazyMethod(self._module, name)


class _LazyMethod:
    def __init__(self, module: str, name: str) -> None:
        self.module, self.name, self.verb = module, name, name

    def __set_name__(self, owner: type, name: str) -> None:
        self.verb = name

    @cached_property
    def function(self) -> Any:
        function = getattr(import_module(self.module), self.name)
        return getattr(function, "shared", None) or _guarded(function, self.verb)

    def __get__(self, instance: object, owner: type | None = None) -> Any:
        return self.function.__get__(instance, owner)
