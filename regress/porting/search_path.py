"""What lies behind the script's own variables: packages, their data sets, and attached frames."""

import ast
from dataclasses import dataclass, field
from functools import cache
from typing import TYPE_CHECKING

import pandas as pd

from regress.language.constructs import Assign
from regress.language.syntax import Call, Constant, Node, Symbol
from regress.loading import catalogue
from regress.loading.bundled import data
from regress.porting import python
from regress.porting.kinds import UNKNOWN, Element, Kind, Shape, frame
from regress.porting.python import NOTHING, Code, UnportableError
from regress.porting.registry import formals, required, translates
from regress.porting.variables import own_nodes, usable

if TYPE_CHECKING:
    from regress.porting.translator import Translator

_ELEMENTS = {
    "numeric": Element.DOUBLE,
    "integer": Element.NUMBER,
    "logical": Element.LOGICAL,
    "character": Element.TEXT,
    "factor": Element.FACTOR,
    "ordered": Element.FACTOR,
}
# The packages that come along with another, as far as they have data or hide functions.
_BROUGHT = {
    "car": ("carData",),
    "effects": ("carData",),
    "alr4": ("carData", "car"),
    "AER": ("carData", "car", "lmtest", "sandwich"),
    "tidyverse": ("ggplot2", "tibble", "tidyr", "readr", "purrr", "dplyr", "stringr", "forcats"),
    "tidymodels": ("broom", "dplyr", "ggplot2", "infer", "parsnip", "purrr", "rsample", "tidyr"),
    "caret": ("ggplot2", "lattice"),
    "GGally": ("ggplot2",),
    "UsingR": ("MASS", "HistData"),
    "lmerTest": ("lme4",),
}
_TIBBLES = ("palmerpenguins", "ggplot2", "infer", "dplyr", "tidyr")


@dataclass
class Attachment:
    """An attached frame. The columns that are used become variables where it was attached."""

    label: str
    data: Code
    line: int
    statements: list[ast.stmt]
    taken: set[str] = field(default_factory=set)
    hidden: set[str] = field(default_factory=set)  # Taken, then replaced from a later frame.


@dataclass
class SearchPath:
    """Packages and attachments, the latest last, and the variables already taken from them."""

    packages: list[str] = field(default_factory=lambda: ["datasets"])
    preferred: set[str] = field(default_factory=set)  # Names that mean dplyr's, come what may.
    attachments: list[Attachment] = field(default_factory=list)
    found: dict[str, Kind] = field(default_factory=dict)
    # Variables that the statement in hand needs, by the expressions that load them.
    pending: dict[str, ast.expr] = field(default_factory=dict)

    def preload(self, name: str, code: Code) -> Kind:
        """Define a variable ahead of the statement in hand."""
        self.pending[name], self.found[name] = code.tree, code.kind
        return code.kind

    def latest(self, *packages: str) -> str | None:
        """Which of these packages was loaded last, and so hides the others."""
        return next((each for each in reversed(self.packages) if each in packages), None)


def find(t: "Translator", name: str, is_certain: bool = True) -> Kind | None:
    """The kind of a name that is not the script's own, once it is made a variable.

    Unless the name `is_certain` to be found here, an attached frame must be known to have it.
    """
    path = t.search_path
    if name in path.found:
        return path.found[name]
    entry = _entry(path, catalogue.find(name))
    may_guess = is_certain and not t.is_builtin(name) and not (entry and name in t.wholes)
    holders = [
        each
        for each in reversed(path.attachments)
        if (may_guess if each.data.kind.parts is None else name in each.data.kind.parts)
    ]
    if holders:
        path.found[name] = _take(t, holders, name, entry and data_set(entry).tree)
        return path.found[name]
    if not (entry and is_certain):
        return None
    t.scopes[0].owned.add(name)
    return path.preload(name, data_set(entry))


def _take(t: "Translator", holders: list[Attachment], name: str, behind: ast.expr | None) -> Kind:
    """Make a variable of the column of the first of the `holders` that has it."""
    first = holders[0]
    usable(first.label, first.data.kind)
    if name in first.hidden or name in t.removed:
        raise UnportableError(f"{name} was replaced since it was attached, on line {first.line}")
    if name not in first.taken:
        tree = behind
        for each in reversed(holders):
            if name in each.taken and name not in each.hidden:
                tree = python.variable(name)
            elif (tree is None and each is first) or each.data.kind.parts is not None:
                tree = python.subscript(each.data.tree, name)
            elif each.data.kind.shape is not Shape.UNPORTED:
                tree = python.method(each.data.tree, "get", name, *filter(None, [tree]))
        assert tree is not None
        first.statements.append(python.assign(python.variable(name), tree))
        first.taken.add(name)
        for each in holders[1:]:
            each.hidden |= {name} & each.taken
    is_sure = first.data.kind.parts is not None or (len(holders) == 1 and behind is None)
    return first.data.kind.column(name) if is_sure else UNKNOWN


def adopt(t: "Translator", statement: Node) -> None:
    """Make the script's own what the statement is about to change: a data set, or a column."""
    scope = t.scopes[0]
    targets = {each.target for each in own_nodes(statement) if isinstance(each, Assign)}
    for name in sorted(t.assigned_now - scope.kinds.keys()):
        is_read = Symbol(name) not in targets and name in scope.changed and is_data_set(t, name)
        if kind := (find(t, name) if is_read else t.search_path.found.get(name)):
            scope.kinds[name] = kind
            scope.counts[name] += 1


def is_data_set(t: "Translator", name: str) -> bool:
    """Whether a loaded package has a data set of this name."""
    return _entry(t.search_path, catalogue.find(name)) is not None


def advice(name: str) -> str:
    """The rest of the message for a name that was not found."""
    homes = catalogue.find(name)
    return f"; library({homes[0].package}) has a data set of that name" if homes else ""


def _entry(path: SearchPath, entries: list[catalogue.Entry]) -> catalogue.Entry | None:
    package = path.latest(*(each.package for each in entries))
    return next((each for each in entries if each.package == package), None)


def data_set(entry: catalogue.Entry, is_qualified: bool = False) -> Code:
    """The call that loads a bundled set."""
    package = {"package": entry.package} if is_qualified or catalogue.find(entry.name)[1:] else {}
    return Code(python.call("data", entry.name, **package), _kind_of_set(entry))


@cache
def _kind_of_set(entry: catalogue.Entry) -> Kind:
    if entry.kind != "frame":
        shape = Shape.NAMED if entry.named else Shape.ARRAY
        element = _ELEMENTS.get(entry.type or "", Element.UNKNOWN)
        return Kind(shape, element) if entry.kind == "vector" else UNKNOWN
    values = data(entry.name, entry.package)
    parts = {
        name: Kind(
            element=_ELEMENTS.get(kind, Element.UNKNOWN), is_complete=not values[name].hasnans
        )
        for name, kind in entry.columns.items()
    }
    is_numbered = pd.api.types.is_integer_dtype(values.index)
    is_tibble = entry.package in _TIBBLES
    return frame(parts, is_numbered, length=len(values), is_tibble=is_tibble, groups=())


def qualified(package: str, name: str) -> Code | None:
    """``package::name``, if it is a bundled set."""
    entry = next((each for each in catalogue.find(name) if each.package == package), None)
    return entry and data_set(entry, is_qualified=True)


def word(node: Node) -> str:
    """A name that is written bare or in quotes."""
    match node:
        case Symbol(name) | Constant(str(name)):
            return name
    raise UnportableError("a name that is computed cannot be followed")


@translates("library", "require")
def _library(t: "Translator", call: Call) -> Code:
    found, _ = formals(call, "package", "character.only", "...")
    package = required(call, found, "package")
    if "character.only" in found and isinstance(package, Symbol):
        raise UnportableError("the package's name is computed")
    packages = t.search_path.packages
    packages += [
        each for each in (*_BROUGHT.get(word(package), ()), word(package)) if each not in packages
    ]
    for name in [name for name in t.search_path.found if len(catalogue.find(name)) > 1]:
        del t.search_path.found[name]
    return Code(python.constant(True), is_visible=False)


@translates("p_load")
def _load_several(t: "Translator", call: Call) -> Code:
    for argument in formals(call, "...")[1]:
        _library(t, Call("library", (argument,)))
    return NOTHING


@translates("data")
def _data(t: "Translator", call: Call) -> Code:
    found, dots = formals(call, "...", "package")
    names = [word(each.value) for each in dots if each.value and not each.name]
    if len(names) != len(dots) or not names:
        raise UnportableError("data() is ported only with the names of sets")
    for name in names:
        entries = catalogue.loaded_by(name)
        package = word(found["package"]) if "package" in found else None
        package = package or t.search_path.latest(*(each.package for each in entries))
        chosen = [each for each in entries if each.package == package]
        if not chosen:
            t.spoiled.append(name)
            raise UnportableError(f"the data set {name} is not bundled{advice(name)}")
        for entry in chosen:
            if len(chosen) == 1 or entry.name in t.mentioned:
                t.define(entry.name, data_set(entry), t.scopes[0])
                t.scopes[0].counts[entry.name] += 1
    return NOTHING


@translates("attach")
def _attach(t: "Translator", call: Call) -> Code:
    what = required(call, formals(call, "what", "warn.conflicts")[0], "what")
    label = what.name if isinstance(what, Symbol) else "the attached data"
    try:
        code = t.stored(t.value(what), "attached", what)
    except UnportableError:
        # Its columns must not be found in something else.
        attach(t, label, Code(NOTHING.tree, Kind(Shape.UNPORTED, line=t.line)))
        raise
    attach(t, label, code)
    return NOTHING


def attach(t: "Translator", label: str, code: Code) -> None:
    """Let the parts of a frame or dict be found by their names."""
    if t.depth:
        raise UnportableError("attaching is ported only outside functions, loops and conditions")
    path = t.search_path
    path.attachments.append(Attachment(label, code, t.line, t.later))
    for name in list(path.found):
        is_hidden = name in code.kind.parts if code.kind.parts else not catalogue.find(name)
        if is_hidden:
            del path.found[name]


@translates("detach")
def _detach(t: "Translator", call: Call) -> Code:
    path = t.search_path
    name = formals(call, "name", "unload", "character.only")[0].get("name")
    label = t.text_of(name) if name and not isinstance(name, Constant) else name and word(name)
    if label and label.startswith("package:"):
        path.packages[:] = [
            each for each in path.packages if each != label.removeprefix("package:")
        ]
    for attachment in reversed(path.attachments):
        if label in (None, attachment.label):
            path.attachments.remove(attachment)
            for each in attachment.taken:
                path.found.pop(each, None)
            break
    return NOTHING


@translates("rm", "remove")
def _remove(t: "Translator", call: Call) -> Code:
    found, dots = formals(call, "...", "list")
    scope = t.scopes[-1]
    names = [word(each.value) for each in dots if each.value]
    if "list" in found:
        if not (isinstance(found["list"], Call) and found["list"].function in ("ls", "objects")):
            raise UnportableError("the names to remove are computed")
        names += scope.kinds
    # The Python variables may stay, since every later use is resolved here.
    for name in names if not t.depth else ():
        if scope.kinds.pop(name, None):
            t.search_path.found.pop(name, None)
            t.removed.update([name] * bool(t.search_path.attachments))
    return NOTHING
