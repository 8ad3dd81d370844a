"""The kind of value that a call of the library gives, where its return annotation cannot say.

A function with no entry here is ported all the same, with more use of `R`.
"""

import ast
import inspect
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeAlias

from regress.dispatch import Fitted
from regress.inference.loglik_aic import LogLikelihood
from regress.language.syntax import Node, Symbol, is_syntactic
from regress.models.generalized.model import GeneralizedModel
from regress.models.linear.lm import LinearModel
from regress.models.linear.summary import LinearSummary
from regress.porting import library, python
from regress.porting.kinds import FORMULA, UNKNOWN, Element, Kind, Rows, Shape, frame, scalar
from regress.porting.library import Function
from regress.porting.python import Code
from regress.results.htest import HTest
from regress.results.labelled import NamedMatrix

if TYPE_CHECKING:
    from regress.porting.translator import Translator

# These give one number, whatever names their argument has.
SUMMARIES = frozenset({"mean", "median", "sd", "sum_", "prod", "min_", "max_", "IQR", "mad"})
_BARE = (Shape.SCALAR, Shape.ARRAY, Shape.COLUMN)
_MATRICES = (Shape.MATRIX, Shape.LABELLED)


@dataclass(frozen=True)
class Inputs:
    """The arguments of a call. `written` has each one's parameter or name, and its R syntax."""

    function: Function
    codes: list[Code]
    written: list[tuple[str | None, Node | None]]

    @property
    def kinds(self) -> list[Kind]:
        """The kind of each."""
        return [each.kind for each in self.codes]

    @property
    def first(self) -> Kind:
        """The kind of the first, as written."""
        return self.codes[0].kind if self.codes else UNKNOWN

    def get(self, name: str) -> Code | None:
        """The argument for a parameter."""
        return next(
            (c for c, (n, _) in zip(self.codes, self.written, strict=True) if n == name), None
        )

    def literal(self, name: str) -> Any:
        """The argument for a parameter, if it is a literal."""
        code = self.get(name)
        return code and python.literal(code.tree)


Outcome: TypeAlias = Callable[[Inputs], Kind | None]
_OUTCOMES: dict[str, Outcome] = {}


def _gives(*names: str) -> Callable[[Outcome], Outcome]:
    def register(outcome: Outcome) -> Outcome:
        _OUTCOMES.update(dict.fromkeys(names, outcome))
        return outcome

    return register


def is_model(annotation: object) -> bool:
    """Whether this is the class of a fitted model."""
    return inspect.isclass(annotation) and issubclass(annotation, Fitted)


def of_call(t: "Translator", tree: ast.Call, inputs: Inputs, is_visible: bool) -> Code:
    """The call with its kind."""
    function = inputs.function
    outcome = _OUTCOMES.get(function.name) or _OUTCOMES.get(f"{function.area}/")
    is_labelled = function.area not in ("base", "design", "grouping", "language", "results")
    kind = (outcome and outcome(inputs)) or library.kind_of(function.returned, is_labelled)
    if is_model(function.returned):
        formula = next((each for each in inputs.kinds if each.shape is Shape.FORMULA), UNKNOWN)
        kind = kind.but(length=formula.length, element=formula.element)
    data = dict(inputs.written).get("data")
    if is_model(kind.cls) and data is not None:
        name = data.name if isinstance(data, Symbol) else None
        kind = kind.but(fitted_to=(name, t.versions[name]) if name else None)
    is_elementwise = function.area == "distributions" or function.name in ("round_", "signif")
    if is_elementwise and inputs.first.cls is LogLikelihood and tree.args and not t.is_literal:
        first, *others = tree.args
        method = ast.Attribute(python.ruled(first), "apply")
        return Code(ast.Call(method, [tree.func, *others], tree.keywords), inputs.first)
    if function.area == "rng" and kind.shape is Shape.ARRAY and kind.length == 1:
        return Code(python.subscript(tree, 0), scalar(kind.element, True))
    return Code(tree, kind, is_visible)


@_gives("update", "step")
def _refitted(inputs: Inputs) -> Kind | None:
    is_same = all(each.shape is not Shape.FORMULA or each.length for each in inputs.kinds)
    model = inputs.first
    if not is_model(model.cls):
        return UNKNOWN
    length = model.length if is_same or inputs.function.name == "step" else None
    return model.but(length=length, element=Element.UNKNOWN)


def _is_plain_model(kind: Kind) -> bool:
    """Whether it is an lm or glm with one response."""
    return kind.length == 1 and issubclass(kind.cls or object, LinearModel | GeneralizedModel)


@_gives("coef", "coefficients", "residuals", "resid", "fitted", "predict")
def _by_coefficient_or_row(inputs: Inputs) -> Kind | None:
    if inputs.first.cls and not is_model(inputs.first.cls) and inputs.function.name[0] == "c":
        return library.kind_of_part(inputs.first.cls, "coefficients")
    is_by_term = inputs.get("type") and str(inputs.literal("type"))[:2] in ("No", "te", "pa", "t")
    if not _is_plain_model(inputs.first) or inputs.get("se_fit") or is_by_term:
        return UNKNOWN
    if inputs.get("interval"):
        is_interval = str(inputs.literal("interval"))[:1] in ("c", "p")
        return Kind(Shape.LABELLED, Element.DOUBLE) if is_interval else UNKNOWN
    return Kind(Shape.NAMED, Element.DOUBLE)


def of_model_part(model: Kind, name: str) -> Kind | None:
    """The kind of ``m$coef`` and the like."""
    if not is_model(model.cls):
        is_p_value = issubclass(model.cls or object, HTest) and "p.value".startswith(name)
        return Kind(Shape.VECTOR, Element.DOUBLE) if is_p_value else None  # It may have a name.
    is_vector = any(
        each.startswith(name) for each in ("coefficients", "residuals", "fitted.values")
    )
    return Kind(Shape.NAMED, Element.DOUBLE) if is_vector and _is_plain_model(model) else UNKNOWN


@_gives("summary")
def _summary(inputs: Inputs) -> Kind | None:
    if inputs.first.cls is LinearModel:
        return Kind(Shape.RESULT, cls=LinearSummary if inputs.first.length == 1 else None)
    return None


@_gives("confint", "vcov")
def _by_coefficients(inputs: Inputs) -> Kind | None:
    is_linear = inputs.first.cls is LinearModel
    return Kind(Shape.LABELLED, Element.DOUBLE) if is_linear else UNKNOWN


@_gives("deviance", "sigma", "AIC", "BIC")
def _measure(inputs: Inputs) -> Kind | None:
    is_one = len(inputs.codes) == 1 and _is_plain_model(inputs.first)
    return scalar(Element.DOUBLE, True) if is_one else UNKNOWN


@_gives("emmeans")
def _marginal_means(_inputs: Inputs) -> Kind | None:
    return Kind(Shape.RESULT)


@_gives("distributions/")
def _distribution(inputs: Inputs) -> Kind | None:
    shapes = {each.shape for each in inputs.kinds}
    if inputs.function.name == "p_adjust" or not shapes <= {Shape.SCALAR, Shape.ARRAY}:
        return Kind(element=Element.DOUBLE)
    is_complete = all(each.is_complete for each in inputs.kinds)
    if shapes == {Shape.SCALAR}:
        return scalar(Element.DOUBLE, is_complete)
    return Kind(Shape.ARRAY, Element.DOUBLE, is_complete)


@_gives("rng/")
def _draws(inputs: Inputs) -> Kind | None:
    first, count = inputs.first, inputs.literal("n")
    if inputs.function.name.startswith("sample") and first.shape in (
        Shape.SCALAR,
        Shape.ARRAY,
        Shape.NAMED,
    ):
        element = Element.NUMBER if first.is_number else first.element
        return Kind(Shape.ARRAY, element, first.is_complete)
    if inputs.function.name[0] != "r" or "mv" in inputs.function.name:
        return None
    is_double = library.kind_of(inputs.function.returned).element is Element.DOUBLE
    element = Element.DOUBLE if is_double else Element.NUMBER
    return Kind(Shape.ARRAY, element, True, count if type(count) is int else None)


@_gives(*SUMMARIES)
def _one_number(inputs: Inputs) -> Kind | None:
    first = inputs.first
    is_numeric = first.is_number or first.element is Element.LOGICAL
    if inputs.function.name in ("min_", "max_") and not is_numeric:
        return scalar(Element.UNKNOWN)
    is_complete = all(each.is_complete for each in inputs.kinds) or inputs.literal("na_rm") is True
    is_double = inputs.function.returned is float and inputs.function.name != "sum_"
    kind = scalar(Element.DOUBLE if is_double else Element.NUMBER, is_complete)
    return kind.but(may_be_zero=inputs.function.name == "sum_" and not first.is_number)


@_gives("var", "cor", "cov")
def _moment(inputs: Inputs) -> Kind | None:
    is_one = all(each.is_vector for each in inputs.kinds)
    return scalar(Element.DOUBLE) if is_one else Kind(element=Element.DOUBLE)


@_gives("c", "rep")
def _joined(inputs: Inputs) -> Kind | None:
    is_c = inputs.function.name == "c"
    kinds = inputs.kinds if is_c else [(inputs.get("x") or python.NOTHING).kind]
    elements = {Element.NUMBER if each.is_number else each.element for each in kinds}
    element = elements.pop() if len(elements) == 1 else Element.UNKNOWN
    if not all(each.is_vector for each in kinds) or (is_c and element is Element.FACTOR):
        return UNKNOWN
    if not all(each.shape in _BARE for each in kinds):
        return Kind(Shape.VECTOR, element)
    if is_c and any(name for name, _ in inputs.written):
        return Kind(Shape.NAMED, element)
    is_listed = is_c and all(each.shape is Shape.SCALAR for each in kinds)
    leasts = [each.least for each in kinds if each.least is not None]
    least = min(leasts) if leasts and len(leasts) == len(kinds) else None
    is_complete = all(each.is_complete for each in kinds)
    return Kind(Shape.ARRAY, element, is_complete, len(kinds) if is_listed else None, least)


@_gives("seq", "seq_len", "seq_along", "order", "numeric")
def _counted(inputs: Inputs) -> Kind | None:
    element = Element.DOUBLE if inputs.function.name == "numeric" else Element.NUMBER
    return Kind(Shape.ARRAY, element, True)


@_gives("which", "which_max", "which_min")
def _positions(inputs: Inputs) -> Kind | None:
    return Kind(Shape.UNKNOWN if inputs.get("arr_ind") else Shape.VECTOR, Element.NUMBER, True)


@_gives("round_", "signif", "cumsum", "rev", "sort", "head", "tail", "na_omit", "droplevels")
def _same_container(inputs: Inputs) -> Kind | None:
    first, name = inputs.first, inputs.function.name
    if first.shape is Shape.FRAME and name in ("head", "tail", "na_omit", "droplevels"):
        parts = first.parts
        if parts and name == "na_omit":
            parts = {key: part.but(is_complete=True) for key, part in parts.items()}
        rows = Rows(bool(first.rows and first.rows.are_numbers))
        return first.but(parts=parts, length=None, rows=rows)
    if (
        first.is_number
        and first.shape is Shape.COLUMN
        and name in ("round_", "cumsum", "rev", "sort")
    ):
        return Kind(Shape.ARRAY, Element.NUMBER, first.is_complete)
    is_kept = first.shape in (Shape.ARRAY, Shape.NAMED) and name != "na_omit"
    if first.is_number and (
        is_kept or (first.shape is Shape.SCALAR and name in ("round_", "signif"))
    ):
        return Kind(first.shape, Element.NUMBER, first.is_complete)
    return UNKNOWN


@_gives("factor", "as_factor", "relevel", "cut")
def _factor(inputs: Inputs) -> Kind | None:
    first = inputs.first
    shape = first.shape if first.shape in (Shape.COLUMN, Shape.ARRAY) else Shape.VECTOR
    is_whole = inputs.function.name in ("as_factor", "relevel") or len(inputs.codes) == 1
    return Kind(shape, Element.FACTOR, is_whole and first.is_complete, rows=first.rows)


@_gives("as_numeric", "as_integer", "is_na", "complete_cases", "ifelse")
def _by_row(inputs: Inputs) -> Kind | None:
    first, name = inputs.first, inputs.function.name
    if name == "ifelse":
        choices = {Element.NUMBER if each.is_number else each.element for each in inputs.kinds[1:]}
        is_alike = len(choices) == 1 and choices <= {Element.NUMBER, Element.TEXT}
        element = choices.pop() if is_alike and inputs.written[0][0] == "test" else Element.UNKNOWN
        is_complete = all(each.is_complete for each in inputs.kinds)
    elif name.startswith("as_"):
        element, is_complete = (
            Element.NUMBER,
            first.is_complete and first.element not in (Element.TEXT, Element.UNKNOWN),
        )
    else:
        element, is_complete = Element.LOGICAL, True
    is_bare = first.shape in (Shape.ARRAY, Shape.COLUMN) or name == "complete_cases"
    if is_bare or (first.shape is Shape.NAMED and name.startswith("as_")):
        return Kind(Shape.ARRAY, element, is_complete)
    return Kind(Shape.VECTOR if first.is_vector else Shape.UNKNOWN, element, is_complete)


@_gives("data_frame")
def _data_frame(inputs: Inputs) -> Kind | None:
    parts: dict[str, Kind] = {}
    for (name, node), kind in zip(inputs.written, inputs.kinds, strict=True):
        label = name or (node.name if isinstance(node, Symbol) else "")
        if label == "stringsAsFactors":
            continue
        if not (kind.is_vector and is_syntactic(label)) or label in (
            *parts,
            "row_names",
            "check_names",
        ):
            return frame()
        element = Element.NUMBER if kind.is_number else Element.UNKNOWN
        parts[label] = Kind(element=element, is_complete=kind.is_complete)
    return frame(parts or None, all(each.shape in _BARE[:2] for each in inputs.kinds))


@_gives("cbind", "rbind")
def _bound(inputs: Inputs) -> Kind | None:
    if any(each.shape is Shape.FRAME for each in inputs.kinds):
        return frame()
    is_numeric = all(each.is_number and each.is_vector for each in inputs.kinds)
    return Kind(Shape.MATRIX, Element.NUMBER) if is_numeric else UNKNOWN


@_gives("matrix")
def _matrix(inputs: Inputs) -> Kind | None:
    data = inputs.get("data")
    kind = data.kind if data else UNKNOWN
    if not kind.is_number or (kind.shape is Shape.SCALAR and not kind.is_complete):
        return Kind(Shape.MATRIX)  # NA alone makes a logical matrix.
    element = Element.DOUBLE if kind.shape is Shape.SCALAR else Element.NUMBER
    return Kind(Shape.MATRIX, element, cls=NamedMatrix)


@_gives("t", "as_matrix", "crossprod", "tcrossprod", "model_matrix", "chol", "solve")
def _of_matrices(inputs: Inputs) -> Kind | None:
    name = inputs.function.name
    if name == "solve" and len(inputs.codes) > 1:
        return Kind(element=Element.DOUBLE)
    is_numeric = inputs.first.is_number or name not in ("t", "as_matrix")
    return Kind(Shape.MATRIX, Element.NUMBER if is_numeric else Element.UNKNOWN)


@_gives("diag")
def _diagonal(inputs: Inputs) -> Kind | None:
    is_taken = len(inputs.codes) == 1 and inputs.first.shape in _MATRICES
    return Kind(Shape.VECTOR, inputs.first.element) if is_taken else UNKNOWN


@_gives("paste", "paste0", "sprintf")
def _text(inputs: Inputs) -> Kind | None:
    is_one = all(each.shape is Shape.SCALAR for each in inputs.kinds) or inputs.literal("collapse")
    return scalar(Element.TEXT, True) if is_one else Kind(Shape.VECTOR, Element.TEXT, True)


@_gives("reformulate")
def _formula(_inputs: Inputs) -> Kind | None:
    return FORMULA
