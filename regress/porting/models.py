"""Functions of regress whose R call needs more than its arguments translated."""

import ast
from dataclasses import replace
from typing import TYPE_CHECKING

from regress.language.syntax import Argument, Call, Constant, Symbol
from regress.porting import arguments, python
from regress.porting.evaluation import held, of_library
from regress.porting.outcomes import is_model
from regress.porting.python import Code
from regress.porting.registry import formals, required, translates

if TYPE_CHECKING:
    from regress.porting.translator import Translator


@translates("update")
def _update(t: "Translator", call: Call) -> Code | None:
    """R refits to whatever the data's name holds by now, where regress would ask which is meant."""
    model = formals(call, "object", "...")[0].get("object")
    kind = t.kind_of(model.name) if isinstance(model, Symbol) else None
    if not (kind and kind.fitted_to) or any(each.name == "data" for each in call.arguments):
        return None
    name, version = kind.fitted_to
    if t.versions[name] == version:
        return None
    given = (*call.arguments, Argument(Symbol(name), "data"))
    return arguments.library_call(t, of_library("update"), replace(call, arguments=given))


@translates("vif")
def _vif(t: "Translator", call: Call) -> Code | None:
    """For a factor, faraway's gives a value for each column and car's one for the term."""
    package = call.package or t.search_path.latest("car", "faraway")
    found, _ = formals(call, "object", "...")
    if package != "faraway" or "object" not in found:
        return None
    x = t.value(found["object"])
    if not is_model(x.kind.cls) or x.kind.is_number:
        return Code(python.call("vif", x.tree))
    columns = python.subscript(python.ruled(python.call("model_matrix", x.tree)), ast.Slice(), -1)
    return Code(python.call("vif", columns))


@translates("kable")
def _kable(t: "Translator", call: Call) -> Code | None:
    """R leaves the script's own mathematics between dollar signs as it is in Markdown."""
    names = {each.name for each in call.arguments}
    if (
        not t.writes_maths
        or names & {"escape", "format"}
        or [a.name for a in call.arguments].count(None) > 1
    ):
        return None
    given = (*call.arguments, Argument(Constant(False, "FALSE"), "escape"))
    return arguments.library_call(t, of_library("kable"), replace(call, arguments=given))


@translates("qqnorm")
def _qqnorm(t: "Translator", call: Call) -> Code | None:
    """R's gives its points, where ours gives the axes that it drew on."""
    if t.unused is call or any((each.name or "").startswith("plot") for each in call.arguments):
        return None
    found, others = formals(call, "y", "...")
    y = required(call, found, "y")
    sample = Argument(held(t, t.stored(t.value(y), "sample", call), y))
    function = of_library("qqnorm")
    drawing = arguments.library_call(t, function, replace(call, arguments=(sample, *others)))
    t.emit(ast.Expr(drawing.tree))
    kept = (each for each in others if each.name == "datax")
    undrawn = (sample, *kept, Argument(Constant(False, "FALSE"), "plot.it"))
    points = arguments.library_call(t, function, replace(call, arguments=undrawn))
    return replace(points, is_visible=False)


@translates("@")
def _slot(t: "Translator", call: Call) -> Code | None:
    """The slots of lme4's models are parts like any other."""
    owner, slot = (each.value for each in call.arguments)
    model = t.value(owner) if owner else None
    if model is None or not is_model(model.kind.cls) or not isinstance(slot, Symbol):
        return None
    return Code(python.subscript(model.tree, slot.name))


@translates("test")
def _test(t: "Translator", call: Call) -> Code | None:
    """That of emmeans, which is a method alone: pytest would take the function for a test."""
    if not (call.package or t.search_path.latest("emmeans")):
        return None
    found, dots = formals(call, "object", "...")
    options = {str(e.name).replace(".", "_"): t.value(e.value).tree for e in dots if e.value}
    return Code(python.method(t.value(required(call, found, "object")).tree, "test", **options))
