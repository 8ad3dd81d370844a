"""A call of the library: each argument is translated as its parameter needs."""

import ast
from dataclasses import dataclass
from typing import TYPE_CHECKING

from regress.language.syntax import Argument, Call, Constant, Node, Symbol, symbols
from regress.porting import (
    calls,
    effects,
    library,
    operators,
    outcomes,
    python,
    quoting,
    signatures,
    subscripts,
)
from regress.porting.kinds import UNKNOWN, Element, Kind, Shape
from regress.porting.library import Function
from regress.porting.python import Code
from regress.porting.registry import match_names
from regress.porting.variables import usable

if TYPE_CHECKING:
    from regress.porting.translator import Translator

_READ_AS_R = frozenset({"subset", "weights", "offset"})
_FUNCTIONS = frozenset(
    {
        "FUN",
        "fun",
        "statistic",
        "cost",
        "family",
        "panel",
        "lower_panel",
        "upper_panel",
        "diag_panel",
    }
)
# R takes these bare, for their names alone.
_WORDS = frozenset({"na_action", "link"})


@dataclass
class _Given:
    """One argument. `place` is its parameter, unless it goes through ``...``."""

    written: Argument
    place: str | None = None
    code: Code | None = None

    @property
    def name(self) -> str:
        return self.place or signatures.python_name(self.written.name or "")

    @property
    def node(self) -> Node | None:
        """Its value, unless it is empty or the caller's own ``...``."""
        return None if self.written.value == signatures.DOTS else self.written.value


def library_call(t: "Translator", function: Function, node: Call) -> Code:
    """Translate a call of a function of regress."""
    given = [_Given(each) for each in node.arguments]
    with t.setting(is_literal=t.is_literal or effects.prints_arguments(function)):
        signature, places = signatures.best_method(_methods(t, function, given), node)
        for each, place in zip(given, places, strict=True):
            each.place = place
        _translate(t, function, given, signature.data_place(node))
    name = python.imported(function.name)
    if t.is_literal:
        t.quoted[name.id] = node.function
        written = (each.written.name for each in given if each.written.name)
        t.quoted.update({signatures.python_name(each): each for each in written})
    tree = signatures.arranged(name, _placed(signature, given))
    inputs = outcomes.Inputs(
        signature.function,
        [each.code for each in given if each.code],
        [(each.place or each.written.name, each.node) for each in given if each.code],
    )
    if outcomes.is_model(signature.function.returned) and not inputs.get("data"):
        t.fits_columns |= bool(given) and _may_name_columns(t, given[0].node)
    t.draws = t.draws or effects.draws(inputs)
    return outcomes.of_call(t, tree, inputs, effects.is_visible(inputs))


def _methods(t: "Translator", function: Function, given: list[_Given]) -> list[Function]:
    """The methods that the call may reach, by the class of its first argument."""
    first = next((each for each in given if each.written.name in (None, "object", "x")), None)
    if not (function.is_generic and first and first.node) or quoting.is_formula(first.node):
        return [function]
    first.code = t.value(first.node)
    kind = first.code.kind
    if kind.cls is None and kind.shape in (Shape.UNKNOWN, Shape.RESULT):
        return function.methods()
    return [function.for_class(kind.cls)]


def _translate(
    t: "Translator", function: Function, given: list[_Given], second: str | None
) -> None:
    """The data go first, since formulas and some other arguments name their columns."""
    data = next((each for name in ("data", second) for each in given if each.name == name), None)
    if data and data.node:
        data.code = data.code or t.value(data.node)
    frame = data.code if data else None
    columns: Kind | None = frame.kind if frame else UNKNOWN
    if not frame and given and given[0].node:
        is_refit = function.name == "update" and t.fits_attached
        if is_refit or quoting.is_formula(given[0].node):
            columns, t.fits_attached = None, bool(t.search_path.attachments)
    has_formula = function.name == "update" or any(_may_be_formula(t, each.node) for each in given)
    for i, each in enumerate(given):
        node = each.node
        if node is None or each.code:
            continue
        if quoting.is_formula(node):
            each.code = quoting.formula(t, node, columns)
        elif has_formula and each.name in _READ_AS_R and quoting.is_quotable(t, node):
            each.code = Code(quoting.r_text(t, node, columns))
        elif has_formula and frame and function.area == "plots":
            # R looks for col= and the like among the data too.
            with t.masked(frame), t.setting(is_literal=False):
                each.code = _value(t, function, each.name, node)
        else:
            is_labelled = function.area != "plots" or (i < 3 and each.name in ("", "x", "y"))
            with t.setting(is_literal=t.is_literal and is_labelled):
                each.code = _value(t, function, each.name, node)
        for name in each.code.kind.parts or () if each.code.kind.shape is Shape.FORMULA else ():
            usable(name, t.kind_of(name) or UNKNOWN)


def _value(t: "Translator", function: Function, name: str, node: Node) -> Code:
    if name in _WORDS and isinstance(node, Symbol) and t.kind_of(node.name) is None:
        if name == "link" and t.is_literal and node.name not in t.strings:
            t.quoted[f'"{node.name}"'] = node.name
        return Code(python.constant(node.name))
    if name == "FUN" or (name in _FUNCTIONS and not isinstance(node, Constant)):
        return calls.function_value(t, node)
    return t.operand(node) if function.name in outcomes.SUMMARIES else t.value(node)


def _may_name_columns(t: "Translator", node: Node | None) -> bool:
    if node is None or not quoting.is_formula(node):
        return _may_be_formula(t, node)
    kinds = (t.kind_of(name) or UNKNOWN for name in symbols(node))
    return any(each.shape not in (Shape.ARRAY, Shape.SCALAR) for each in kinds)


def _may_be_formula(t: "Translator", node: Node | None) -> bool:
    if isinstance(node, Symbol):
        return (t.kind_of(node.name) or UNKNOWN).shape in (Shape.FORMULA, Shape.UNKNOWN)
    if isinstance(node, Call):
        return "formula" in node.function or node.function.startswith("paste")
    return node is not None and quoting.is_formula(node)


def _placed(signature: "signatures.Signature", given: list[_Given]) -> list["signatures.Placed"]:
    function = signature.function
    applied = next((each.code for each in given if each.name == "FUN"), None)
    is_labelling = function.name in signatures.LABELLING
    # Keywords keep their order only if they all can be keywords, and come last.
    labels = [each.written.name for each in given if each.place is None]
    as_dicts = is_labelling and any(
        label and (not python.is_keyword(label) or None in labels[i:] or label in labels[:i])
        for i, label in enumerate(labels)
    )
    placed: list[signatures.Placed] = []
    for i, each in enumerate(given):
        label, keyword = each.written.name, each.place
        if each.code is None:
            placed += [signatures.Placed(None)] if each.written.value else []
            continue
        tree = _plainer(function, each.code, is_data=i == 0 or each.place is None)
        if label and not keyword and as_dicts:
            _add_labelled(placed, label, tree)
            continue
        if label and not keyword:
            keyword = label if is_labelling else _passed_on(applied, each.written)
        position = signature.positional.index(keyword) if keyword in signature.positional else None
        placed.append(signatures.Placed(tree, keyword, position, bool(label)))
    return placed


def _add_labelled(placed: list["signatures.Placed"], label: str, tree: ast.expr) -> None:
    """A dict among the parts stands for named arguments in its place."""
    last = placed[-1].tree if placed and placed[-1].is_named and not placed[-1].keyword else None
    if isinstance(last, ast.Dict) and label not in [
        key and python.literal(key) for key in last.keys
    ]:
        last.keys.append(python.constant(label))
        last.values.append(tree)
    else:
        placed.append(signatures.Placed(python.constant({label: tree}), is_named=True))


def _plainer(function: Function, code: Code, is_data: bool) -> ast.expr:
    """A list for ``c()``, and a number for one named element, where they will do."""
    if function.name == "abline":
        code = subscripts.as_number(code)
    # What is built from a list of ints holds ints, where R's numbers are doubles.
    builds = (
        is_data and function.area in ("base", "grouping") and code.kind.element is not Element.TEXT
    )
    return code.tree if builds else operators.as_list(code.tree)


def _passed_on(applied: Code | None, argument: Argument) -> str:
    """The keyword of an argument that goes through ``...``, perhaps to the function `applied`."""
    name = signatures.python_name(str(argument.name))
    if applied and applied.kind.function:
        place = calls.own_places(applied.kind.function, [argument])[0]
        return python.variable(place).id if place else name
    match applied:
        case Code(ast.Name(mark)) if target := library.find(mark.removeprefix("@regress:")):
            return match_names(signatures.Signature(target).names, [name])[0] or name
    return name
