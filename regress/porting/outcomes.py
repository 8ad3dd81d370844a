"""What a call of the library gives and does, where its return annotation cannot say."""

import ast
import inspect
from collections.abc import Mapping

from regress.dispatch import Fitted
from regress.models.linear.lm import LinearModel
from regress.models.linear.summary import LinearSummary
from regress.porting import library, python
from regress.porting.kinds import UNKNOWN, Element, Kind, Rows, Shape, frame, scalar
from regress.porting.library import Function
from regress.porting.python import Code
from regress.results.htest import HTest

_VISIBLE_PLOTS = frozenset(
    """density ecdf pretty ellipse boxplot_stats dev_off gray grey rgb heat_colors rainbow
    adjustcolor qqPlot influencePlot residualPlots expression bquote""".split()  # noqa: SIM905
)
_NOT_DRAWING = _VISIBLE_PLOTS - {"qqPlot", "influencePlot", "residualPlots"}
_INVISIBLE = frozenset({"options", "write_csv"})
# These print the text of an argument, or take a label from it.
_NAMING = frozenset(
    """AIC BIC anova update cbind rbind data_frame table compareCoefs leveneTest pairwise_t_test
    regsubsets lrtest xtabs acf density ecdf""".split()  # noqa: SIM905
)
_SUMMARIES = frozenset(
    {"mean", "median", "sd", "sum_", "prod", "min_", "max_", "IQR", "mad", "length"}
)
_BY_COEFFICIENT_OR_ROW = frozenset(
    {"coef", "coefficients", "residuals", "resid", "fitted", "predict"}
)
_SAME_CONTAINER = frozenset({"round_", "signif", "cumsum", "rev", "sort", "head", "tail", "unique"})
_MATRICES = frozenset(
    {"matrix", "t", "crossprod", "tcrossprod", "model_matrix", "as_matrix", "chol"}
)
_NAMED_NUMBERS = Kind(Shape.NAMED, Element.DOUBLE)


def _is_model(annotation: object) -> bool:
    return inspect.isclass(annotation) and issubclass(annotation, Fitted)


def prints_arguments(function: Function) -> bool:
    """Whether the result may show how the script wrote the arguments."""
    returned = function.returned
    is_test = inspect.isclass(returned) and issubclass(returned, HTest)
    is_labelled = function.name in ("plot", "hist", "interaction_plot")
    return is_test or _is_model(returned) or function.name in _NAMING or is_labelled


def ignores_names(function: Function) -> bool:
    """Whether the result is the same if a vector's row labels are taken for names."""
    return function.name in _SUMMARIES or function.name in ("var", "cor", "quantile")


def draws(function: Function, given: list[Code]) -> bool:
    """Whether the call draws a figure."""
    if function.name == "pairs":
        return (
            not given
            or given[0].kind.shape in (Shape.FRAME, Shape.FORMULA, Shape.MATRIX)
            or (
                given[0].kind.cls is None
                and given[0].kind.shape is Shape.UNKNOWN
                and not _is_means(given[0])
            )
        )
    return function.area == "plots" and function.name not in _NOT_DRAWING


def _is_means(code: Code) -> bool:
    return "emmeans" in ast.dump(code.tree)


def of_call(
    function: Function, tree: ast.Call, given: list[Code], named: Mapping[str, Code]
) -> Code:
    """The call, with its kind and whether R prints it."""
    kind = _kind(function, [each.kind for each in given], named)
    is_visible = function.returned is not None and function.name not in _INVISIBLE
    if function.area == "plots" or function.name == "pairs":
        flags = [python.literal(named[n].tree) for n in ("plot", "tests") if n in named]
        is_visible = (function.name in _VISIBLE_PLOTS) != (False in flags)
        is_visible = is_visible or (function.name == "pairs" and not draws(function, given))
        is_visible = is_visible or function.name.startswith("visuali")
    if function.name in ("options", "par"):
        is_visible = not tree.keywords and not any(isinstance(each, ast.Name) for each in tree.args)
    if kind.shape is Shape.ARRAY and kind.length == 1 and function.area == "rng":
        return Code(python.subscript(tree, 0), scalar(kind.element, True))
    return Code(tree, kind, is_visible)


def _kind(function: Function, kinds: list[Kind], named: Mapping[str, Code]) -> Kind:
    name, first = function.name, kinds[0] if kinds else UNKNOWN
    is_plain = all(each.shape in (Shape.SCALAR, Shape.ARRAY) for each in kinds)
    is_complete = all(each.is_complete for each in kinds)
    is_labelled = function.area not in ("base", "design", "language", "results")
    promised = library.kind_of(function.returned, is_labelled)
    if _is_model(function.returned):
        is_single = any(each.shape is Shape.FORMULA and each.length == 1 for each in kinds)
        return promised.but(length=1 if is_single else None)
    if name in ("update", "step"):
        is_same = name == "step" or all(k.shape is not Shape.FORMULA or k.length for k in kinds)
        return (
            first.but(length=first.length if is_same else None)
            if first.shape is Shape.RESULT
            else UNKNOWN
        )
    if name in _BY_COEFFICIENT_OR_ROW:
        return _of_model(name, first, named)
    if name == "summary" and first.cls is LinearModel:
        return Kind(Shape.RESULT, cls=LinearSummary if first.length == 1 else None)
    if function.area == "distributions" and name[0] in "dpq" and name != "p_adjust" and is_plain:
        is_single = all(each.shape is Shape.SCALAR for each in kinds)
        return (
            scalar(Element.DOUBLE, is_complete)
            if is_single
            else Kind(Shape.ARRAY, Element.DOUBLE, is_complete)
        )
    if function.area == "rng" and name[0] == "r":
        count = python.literal(named["n"].tree) if "n" in named else None
        element = Element.DOUBLE if promised.element is Element.DOUBLE else Element.NUMBER
        return Kind(Shape.ARRAY, element, True, count if type(count) is int else None)
    if name in ("sample", "sample_int") and first.shape in (Shape.SCALAR, Shape.ARRAY):
        return Kind(
            Shape.ARRAY, Element.NUMBER if first.is_number else first.element, first.is_complete
        )
    if name in _SUMMARIES - {"length"} and (first.is_number or first.element is Element.LOGICAL):
        is_complete = first.is_complete or (
            "na_rm" in named and python.literal(named["na_rm"].tree) is True
        )
        return scalar(promised.element if promised.is_number else Element.NUMBER, is_complete)
    if name in ("confint", "vcov") and first.cls is LinearModel:
        return Kind(Shape.LABELLED, Element.DOUBLE)
    if name in ("var", "cor", "cov") and all(k.is_vector for k in kinds):
        return scalar(Element.DOUBLE)
    if name in ("deviance", "sigma", "AIC", "BIC") and len(kinds) == 1 and first.length == 1:
        return scalar(Element.DOUBLE, True)
    return _of_data(name, kinds, named, promised)


def _of_model(name: str, model: Kind, named: Mapping[str, Code]) -> Kind:
    if model.shape is not Shape.RESULT or model.cls is None:
        return UNKNOWN
    if not _is_model(model.cls):
        return library.kind_of_part(model.cls, "coefficients") if name[0] == "c" else UNKNOWN
    if model.length != 1 or model.cls.__name__ not in (
        "LinearModel",
        "AovModel",
        "GeneralizedLinearModel",
    ):
        return UNKNOWN
    options = {key: python.literal(code.tree) for key, code in named.items()}
    if "type" in options and options["type"] not in (
        "response",
        "link",
        "pearson",
        "deviance",
        "working",
    ):
        return UNKNOWN
    if "interval" in options and "se_fit" not in options:
        is_interval = str(options["interval"])[0] in "cp"
        return Kind(Shape.LABELLED, Element.DOUBLE) if is_interval else UNKNOWN
    return UNKNOWN if "se_fit" in options else _NAMED_NUMBERS


def of_model_part(model: Kind, name: str) -> Kind | None:
    """The kind of ``m$coef`` and the like."""
    if not _is_model(model.cls):
        return None
    verbs = {"coefficients": "coef", "residuals": "resid", "fitted.values": "fitted"}
    verb = next(
        (verb for whole, verb in verbs.items() if len(name) > 2 and whole.startswith(name)), None
    )
    return _of_model(verb, model, {}) if verb else UNKNOWN


def _of_data(name: str, kinds: list[Kind], named: Mapping[str, Code], promised: Kind) -> Kind:
    first = kinds[0] if kinds else UNKNOWN
    is_bare = all(each.shape in (Shape.SCALAR, Shape.ARRAY, Shape.COLUMN) for each in kinds)
    if name in ("c", "seq", "rep", "numeric", "seq_len", "seq_along") and is_bare and kinds:
        return _of_new_vector(name, kinds, named)
    if (
        name == "data_frame"
        and "" not in named
        and "check_names" not in named
        and "row_names" not in named
    ):
        parts = {
            key: Kind(element=_in_frame(code.kind), is_complete=code.kind.is_complete)
            for key, code in named.items()
            if key != "stringsAsFactors"
        }
        is_known = all(code.kind.is_vector and key.isidentifier() for key, code in named.items())
        return frame(parts if is_known else None, is_bare)
    if name in ("data_frame", "as_data_frame") and len(kinds) == 1 and first.shape is Shape.FRAME:
        return frame(first.parts if name == "as_data_frame" else None)
    if name in ("na_omit", "head", "tail", "droplevels", "unique") and first.shape is Shape.FRAME:
        kept = first.parts and {
            k: p.but(is_complete=p.is_complete or name == "na_omit") for k, p in first.parts.items()
        }
        return first.but(
            parts=kept, length=None, rows=Rows(bool(first.rows and first.rows.are_numbers))
        )
    if name in ("cbind", "rbind") and any(each.shape is Shape.FRAME for each in kinds):
        return frame()
    if (
        name in _SAME_CONTAINER
        and first.shape in (Shape.ARRAY, Shape.NAMED)
        and first.is_number
        and name != "unique"
    ):
        return Kind(first.shape, Element.NUMBER, first.is_complete)
    if name in ("round_", "signif") and first.shape is Shape.SCALAR:
        return scalar(Element.NUMBER, first.is_complete)
    if name == "diag" and len(kinds) == 1 and first.shape in (Shape.LABELLED, Shape.MATRIX):
        return Kind(Shape.VECTOR, first.element)
    if name in _MATRICES or (name == "solve" and len(kinds) == 1):
        is_numeric = first.is_number or name not in ("matrix", "t", "as_matrix")
        return Kind(Shape.MATRIX, Element.NUMBER if is_numeric else Element.UNKNOWN)
    if name in ("cbind", "rbind") and all(each.is_vector and each.is_number for each in kinds):
        return Kind(Shape.MATRIX, Element.NUMBER)
    if name in ("paste", "paste0", "sprintf") and all(each.shape is Shape.SCALAR for each in kinds):
        return scalar(Element.TEXT, True)
    if name in ("formula", "as_formula", "reformulate"):
        return Kind(Shape.FORMULA)
    return promised


def _in_frame(kind: Kind) -> Element:
    return (
        Element.NUMBER
        if kind.is_number
        else kind.element
        if kind.element is Element.FACTOR
        else Element.UNKNOWN
    )


def _of_new_vector(name: str, kinds: list[Kind], named: Mapping[str, Code]) -> Kind:
    if name == "c" and set(named) != {""}:
        return Kind(Shape.NAMED)
    used = kinds[:1] if name == "rep" else kinds
    elements = {each.element for each in used}
    element = elements.pop() if len(elements) == 1 else Element.UNKNOWN
    if all(each.is_number for each in used) or name.startswith(("seq", "numeric")):
        element = Element.DOUBLE if name == "numeric" else Element.NUMBER
    is_listed = name == "c" and all(each.shape is Shape.SCALAR for each in kinds)
    leasts = [each.least for each in kinds if each.least is not None]
    least = min(leasts) if name == "c" and len(leasts) == len(kinds) else None
    is_complete = all(each.is_complete for each in used) or name not in ("c", "rep")
    return Kind(Shape.ARRAY, element, is_complete, len(kinds) if is_listed else None, least)
