"""The value of a name, found where R would find it."""

import ast
import math
from typing import TYPE_CHECKING

from regress.porting import calls, python, search_path
from regress.porting.kinds import UNKNOWN, Element, Kind, Shape, scalar
from regress.porting.python import Code, UnportableError
from regress.porting.variables import Mask, usable

if TYPE_CHECKING:
    from regress.porting.translator import Translator

_CONSTANTS = {
    "T": Code(python.constant(True), scalar(Element.LOGICAL, True)),
    "F": Code(python.constant(False), scalar(Element.LOGICAL, True)),
}
_TEXTS = {"letters": 26, "LETTERS": 26, "month.name": 12, "month.abb": 12}


def look_up(t: "Translator", name: str, masks: list[Mask] | None = None) -> Code:
    """The expression for a name that is used as a value."""
    masks = t.masks if masks is None else masks
    if masks and not any(scope.has(name) for scope in t.scopes[masks[-1].depth :]):
        return _through_mask(t, name, masks)
    code = _variable(t, name) or _constant(name) or calls.library_value(t, name)
    if code is None:
        raise UnportableError(f"object {name!r} is not defined here{search_path.advice(name)}")
    return code


def _through_mask(t: "Translator", name: str, masks: list[Mask]) -> Code:
    data = masks[-1].data
    part = Code(python.subscript(data.tree, name), data.kind.column(name))
    is_column = (
        name in data.kind.parts
        if data.kind.parts is not None
        else not (t.kind_of(name) or t.is_builtin(name))
    )
    if (
        t.is_literal
        and is_column
        and not any(scope.has(name) for scope in t.scopes)
        and name not in t.search_path.found
    ):
        expose(t, name)
        return Code(python.variable(name), part.kind)
    if data.kind.parts is not None:
        return part if name in data.kind.parts else look_up(t, name, masks[:-1])
    kind = t.kind_of(name)
    if kind is None and not t.is_builtin(name) and len(masks) == 1:
        return part
    # Only the data can tell whether it has a column of this name.
    outer = look_up(t, name, masks[:-1])
    return Code(python.method(data.tree, "get", name, outer.tree))


def expose(t: "Translator", name: str) -> None:
    """Inside ``with``, make a column a variable, for a formula or for printed text to name."""
    if any(scope.has(name) for scope in t.scopes) or name in t.search_path.found:
        raise UnportableError(f"inside with(), the column {name} has the name of a variable")
    with t.setting(is_literal=False):
        t.emit(python.assign(python.variable(name), look_up(t, name).tree))
    t.quoted[python.variable(name).id] = name
    t.removed.update([name] * bool(t.search_path.attachments))


def _variable(t: "Translator", name: str) -> Code | None:
    here, outermost = t.scopes[-1], t.scopes[0]
    if name in here.kinds:
        kind = UNKNOWN if name in t.volatile else here.kinds[name]
        return Code(python.variable(name), usable(name, kind))
    home = next((scope for scope in t.scopes[-2:0:-1] if scope.has(name)), outermost)
    if home is outermost and name not in home.kinds:
        found = search_path.find(t, name) or _preset(t, name)
        if found and t.depth and name in t.assigned_now:
            t.volatile.add(name)  # Which value a later round or path sees cannot be told.
            found = UNKNOWN
        if found and here is outermost:
            return Code(python.variable(name), found)
        is_later = (
            name in (t.assigned_now if here is outermost else home.counts) or name in t.volatile
        )
        if not found and not is_later:
            return Code(python.variable(name)) if here is not outermost and here.has(name) else None
        kind = found if found and name not in home.counts else home.seen_from_function(name)
    else:
        kind = home.seen_from_function(name)
    if here is not outermost and here.has(name):
        if home is not outermost:
            raise UnportableError(f"{name} is both read from an enclosing function and assigned")
        here.inherited[name] = None
    if home is outermost:
        here.needs.add(name)
    return Code(python.variable(name), usable(name, UNKNOWN if name in t.volatile else kind))


def _preset(t: "Translator", name: str) -> Kind | None:
    """A constant that the script will hide is a variable from the start, for functions to see."""
    constant = _constant(name)
    is_in_doubt = len(t.scopes) > 1 and name in t.scopes[0].counts
    if constant is None or not (is_in_doubt or (name in t.assigned_now and t.loops)):
        return None
    return t.search_path.preload(name, constant)


def _constant(name: str) -> Code | None:
    if name in _TEXTS:
        tree: ast.expr = python.imported(name.replace(".", "_"), "regress.rules")
        return Code(tree, Kind(Shape.ARRAY, Element.TEXT, True, _TEXTS[name]))
    if name == "pi":
        return Code(python.numpy("pi"), scalar(Element.DOUBLE, True, math.pi))
    return _CONSTANTS.get(name)
