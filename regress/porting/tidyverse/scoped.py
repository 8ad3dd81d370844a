"""``across``, and the older verbs such as ``mutate_if`` that it stands for."""

import ast
from typing import TYPE_CHECKING

from regress.language.syntax import Argument, Call, Constant, Node, Symbol
from regress.porting import python
from regress.porting.kinds import Element, Kind, Shape, frame
from regress.porting.python import Code, UnportableError
from regress.porting.registry import formals, required, translates
from regress.porting.tidyverse.masking import function_of_one, rows_in_hand, runtime
from regress.porting.tidyverse.selections import selection

if TYPE_CHECKING:
    from regress.porting.translator import Translator

_VERBS = ("mutate", "transmute", "summarise", "summarize", "select", "rename", "group_by")
_EVERYTHING = Call("everything", ())


@translates("across", "pick", "if_any", "if_all")
def _across(t: "Translator", call: Call) -> Code:
    rows = rows_in_hand(t, call.function)
    if call.function == "pick":
        call = Call("across", (Argument(Call("c", call.arguments)),))
    found, dots = formals(call, ".cols", ".fns", "...", ".names", ".by_function")
    given = [rows.tree, selection(t, found.get(".cols", _EVERYTHING), rows.kind)]
    if ".fns" in found:
        given.append(_functions(t, found[".fns"], dots))
    named = {n[1:]: t.value(found[n]).tree for n in (".names", ".by_function") if n in found}
    kind = (
        frame(is_tibble=True) if call.function == "across" else Kind(Shape.ARRAY, Element.LOGICAL)
    )
    return Code(python.call(runtime(call.function), *given, **named), kind)


def _functions(t: "Translator", node: Node, further: list[Argument]) -> ast.expr:
    if not isinstance(node, Call) or node.function not in ("list", "c"):
        return function_of_one(t, node, *further).tree
    return python.constant(
        {
            each.name or str(i): function_of_one(t, each.value, *further).tree
            for i, each in enumerate(node.arguments, 1)
            if each.value
        }
    )


@translates(*(f"{verb}_{scope}" for verb in _VERBS for scope in ("all", "if", "at")))
def _scoped(t: "Translator", call: Call) -> Code:
    verb, _, scope = call.function.rpartition("_")
    chooser = {"all": (), "if": (".predicate",), "at": (".vars",)}[scope]
    found, dots = formals(call, ".tbl", *chooser, ".funs", "...")
    data = Argument(required(call, found, ".tbl"))
    chosen = required(call, found, *chooser) if chooser else _EVERYTHING
    if scope == "if":
        chosen = Call("where", (Argument(chosen),))
    elif isinstance(chosen, Symbol):
        chosen = Call("all_of", (Argument(chosen),))
    function = found.get(".funs")
    options = []
    if isinstance(function, Call) and function.function in ("list", "c", "funs"):
        if function.function == "funs" or not all(each.name for each in function.arguments):
            raise UnportableError(f"{call.function}() is ported only if each function has a name")
        options = [Argument(Constant(True, "TRUE"), ".by_function")]
    given: tuple[Argument, ...]
    if verb == "select" and function is None:
        given = (data, Argument(chosen))
    elif verb == "rename" and function is not None and not dots:
        verb, given = "rename_with", (data, Argument(function), Argument(chosen))
    elif verb in ("select", "rename"):
        raise UnportableError(f"this form of {call.function}() is not ported")
    else:
        inner = (Argument(chosen), Argument(function), *dots, *options)
        given = (data, Argument(Call("across", inner, "dplyr", span=call.span)))
    return t.value(Call(verb, given, "dplyr", span=call.span))
