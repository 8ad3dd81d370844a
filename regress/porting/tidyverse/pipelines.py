"""The steps of infer and tidymodels, which name columns without quotes and chain as methods."""

import ast
from dataclasses import replace
from typing import TYPE_CHECKING

from regress.language.syntax import Argument, Call, Constant, Node, Symbol
from regress.porting import arguments, python
from regress.porting.evaluation import held, of_library
from regress.porting.kinds import Shape, frame
from regress.porting.python import Code, UnportableError
from regress.porting.registry import CALLERS, formals, match_names, required, translates
from regress.porting.signatures import python_name
from regress.resampling.tidymodels.measures import MetricSet

if TYPE_CHECKING:
    from regress.porting.translator import Translator

_COLUMNS = frozenset({"response", "explanatory", "variables", "truth", "estimate", "strata"})
_INFER = """specify observe hypothesize hypothesise generate calculate assume fit get_p_value
    get_pvalue get_ci get_confidence_interval""".split()  # noqa: SIM905
_MODELLING = """set_engine set_mode add_model add_formula fit_resamples last_fit collect_metrics
    collect_predictions extract_fit_engine extract_fit_parsnip extract_workflow initial_split
    vfold_cv bootstraps""".split()  # noqa: SIM905
# All of their arguments after the first, but for options, are columns.
_METRICS = """accuracy kap precision recall sens sensitivity spec specificity brier_class conf_mat
    roc_auc roc_curve mae metrics rmse rsq""".split()  # noqa: SIM905
_TABLES = ("tidy", "glance", "augment")


def _quoted(node: Node | None) -> Node | None:
    match node:
        case Symbol(name):
            return Constant(name, "", span=node.span)
        case Call("all_of", (only,)):
            return only.value
        case Call("c", given):
            return replace(node, arguments=tuple(replace(e, value=_quoted(e.value)) for e in given))
    return node


@translates(*_INFER, *_MODELLING, *_METRICS)
def _step(t: "Translator", call: Call) -> Code:
    function = of_library(call.function)
    names = [each.name for each in function.parameters]
    spelt = [each.name and python_name(each.name) for each in call.arguments]
    places, is_metric = match_names(names, spelt), call.function in _METRICS
    if is_metric and call.arguments and call.arguments[0].name in _COLUMNS:
        raise UnportableError(f"{call.function}() is ported only with its data first")
    given = [
        replace(each, value=_quoted(each.value))
        if place in _COLUMNS or (is_metric and i and not each.name)
        else each
        for i, (each, place) in enumerate(zip(call.arguments, places, strict=True))
    ]
    if not given or given[0].name or given[0].value is None:
        return arguments.library_call(t, function, replace(call, arguments=tuple(given)))
    first = t.value(given[0].value)
    given[0] = Argument(held(t, first, call))
    code = arguments.library_call(t, function, replace(call, arguments=tuple(given)))
    assert isinstance(code.tree, ast.Call)
    rest, named = code.tree.args[1:], code.tree.keywords
    is_table = code.kind.shape is Shape.FRAME
    kind = code.kind.but(
        is_tibble=is_table, groups=("", "") if function.name == "fit" and is_table else None
    )
    if function.name == "initial_split":
        kind = kind.but(parts=first.kind.parts, is_tibble=first.kind.is_tibble)
    if first.kind.cls and hasattr(first.kind.cls, function.name):
        return Code(ast.Call(ast.Attribute(first.tree, function.name), rest, named), kind)
    if first.kind.shape is Shape.FRAME and isinstance(first.tree, ast.Call):
        piped = [code.tree.func, *rest]
        return Code(ast.Call(ast.Attribute(first.tree, "pipe"), piped, named), kind)
    return Code(code.tree, kind)


@translates(*_TABLES)
def _broom(t: "Translator", call: Call) -> Code:
    """Broom gives tibbles."""
    code = arguments.library_call(t, of_library(call.function), call)
    return Code(code.tree, frame(is_tibble=True, groups=()))


@translates("training", "testing")
def _part_of_split(t: "Translator", call: Call) -> Code:
    """It has the columns of the frame that was split."""
    split = t.value(required(call, formals(call, "x")[0], "x"))
    kind = frame(split.kind.parts, is_tibble=split.kind.is_tibble)
    return Code(python.call(call.function, split.tree), kind)


def _of_metric_set(t: "Translator", call: Call) -> Code:
    given, named = list[ast.expr](), dict[str, ast.expr]()
    for i, each in enumerate(call.arguments):
        is_column = each.name in _COLUMNS or (i > 0 and each.name is None)
        node = _quoted(each.value) if is_column else each.value
        if node is not None and each.name in (None, "data", "truth"):
            given.append(t.value(node).tree)
        elif node is not None:
            named[python_name(str(each.name))] = t.value(node).tree
    return Code(
        python.call(t.value(Symbol(call.function)).tree, *given, **named), frame(is_tibble=True)
    )


CALLERS[MetricSet] = _of_metric_set
