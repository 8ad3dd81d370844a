"""The verbs of dplyr and tidyr, as the steps of a pandas chain.

A step is pandas' own method where that gives dplyr's result, and else ``.pipe(verb, ...)``.
"""

import ast
from dataclasses import replace
from typing import TYPE_CHECKING

from regress.language.syntax import (
    Argument,
    Call,
    Chain,
    Constant,
    Index,
    Member,
    Node,
    Symbol,
    walk,
)
from regress.porting import operators, python, search_path
from regress.porting.evaluation import held
from regress.porting.kinds import UNKNOWN, Kind, Rows, Shape
from regress.porting.python import Code, UnportableError
from regress.porting.registry import formals, translates
from regress.porting.tidyverse import masking
from regress.porting.tidyverse.masking import column_name, of_rows, runtime
from regress.porting.tidyverse.selections import plain_names, removed_names, selection
from regress.porting.tidyverse.signatures import Matched, matched
from regress.porting.tidyverse.steps import MAYBE, ROW_VERBS, Step, result_of

if TYPE_CHECKING:
    from regress.porting.translator import Translator

_SPELT = {"filter": "filter_", "slice": "slice_", "summarize": "summarise"}
_COMPUTING = """mutate transmute summarise summarize reframe group_by count add_count
    distinct""".split()  # noqa: SIM905
_OTHERS = """select rename rename_with relocate pull ungroup tally left_join right_join inner_join
    full_join pivot_longer pivot_wider gather spread rownames_to_column rowid_to_column
    column_to_rownames remove_rownames add_column rowwise group_modify separate
    nest unnest""".split()  # noqa: SIM905
_SELECTING = frozenset(
    "col cols _by _before _after before after id_cols names_from values_from".split()  # noqa: SIM905
)
_KEYS = ("wt", "order_by", "weight", "weight_by")
# Their results are arrays, or Series under the rows' own labels.
_ALIGNED = frozenset(
    """factor as.factor ordered relevel cut ifelse as.numeric as.integer as.character paste paste0
    is.na""".split()  # noqa: SIM905
)
# The packages that have another function of the same name.
_RIVALS = {"filter": (), "select": ("MASS",)}


def is_dplyr(t: "Translator", call: Call, *rivals: str) -> bool:
    """Whether a name that other packages have too is dplyr's here."""
    if call.package is None and call.function in t.search_path.preferred:
        return True
    return (call.package or t.search_path.latest("dplyr", *rivals)) == "dplyr"


def data_of(t: "Translator", node: Node) -> Code:
    """A verb's first argument, whose kind says what groups it may have."""
    with t.setting(is_literal=False, unused=None):
        code = t.value(node)
    kind = code.kind if code.kind.shape is Shape.FRAME else UNKNOWN
    if kind.groups is None:
        is_grouping = any(
            isinstance(e, Call) and e.function in ("group_by", "rowwise") for e in walk(node)
        )
        # A function may be called with what a later line groups.
        is_grouping |= len(t.scopes) > 1 and any(
            e in t.script.source for e in ("group_by", "rowwise")
        )
        may_be = kind.shape is not Shape.FRAME or t.keeps_groups or is_grouping
        kind = kind.but(groups=MAYBE if may_be else ())
    return Code(code.tree, kind)


@translates(*ROW_VERBS, *_COMPUTING, *_OTHERS)
def _verb(t: "Translator", call: Call) -> Code | None:
    verb = _SPELT.get(call.function, call.function)
    if call.function in _RIVALS and not is_dplyr(t, call, *_RIVALS[call.function]):
        return None
    given = matched(call, verb)
    first = next(iter(given.parameters))
    step = Step(verb, data_of(t, given.found.pop(first)))
    with t.setting(is_literal=False, unused=None):
        for name, node in given.found.items():
            step.found[name] = _option(t, step, name, node)
        for label, node in given.dots:
            _add(t, step, label, node)
    column = python.literal(step.found["var"]) if verb == "pull" and step.found else None
    if isinstance(column, str) and step.data.kind.shape is Shape.FRAME:
        code = Code(python.subscript(step.data.tree, column), step.data.kind.column(column))
    else:
        code = Code(_own_method(step) or _piped(step, given, first), result_of(step, call.function))
    return t.under_text(code, call) if t.is_literal else code


@translates("head", "tail")
def _ends(t: "Translator", call: Call) -> Code | None:
    """At the end of a chain, these are methods too."""
    found, dots = formals(call, "x", "n", "...")
    x, count = found.get("x"), found.get("n", Constant(6.0, "6"))
    while isinstance(x, Chain) and x.operators[-1] == "%>%":
        x = x.operands[-1]
    is_chain = isinstance(x, Call) and x.function in (*ROW_VERBS, *_COMPUTING, *_OTHERS)
    if not is_chain or dots or t.is_literal or not isinstance(count, Constant):
        return None
    data, n = t.value(found["x"]), t.value(count)
    if data.kind.shape is Shape.FRAME and n.kind.is_position:
        rows = Rows(bool(data.kind.rows and data.kind.rows.are_numbers))
        tree = python.method(data.tree, call.function, n.tree)
        if call.function == "head" or not data.kind.is_tibble:
            return Code(tree, data.kind.but(rows=rows))
    given = (Argument(held(t, data, call)), *[Argument(count)] * ("n" in found))
    return t.value(replace(call, arguments=given))


def _option(t: "Translator", step: Step, name: str, node: Node) -> ast.expr:
    kind, verb = step.data.kind, step.verb
    if verb == "gather" and name in ("key", "value"):
        return python.constant(search_path.word(node))
    is_chosen = (verb, name) in (("spread", "key"), ("spread", "value"), ("pull", "var"))
    if (
        name in _SELECTING
        or is_chosen
        or name == "data"
        or (name == "by" and verb.startswith("slice"))
    ):
        return selection(t, node, kind)
    if name == "by":
        return _join_keys(t, node)
    if name in _KEYS and not verb.endswith(("count", "tally")):
        return _key(t, node, kind)
    if name in (*_KEYS, "size"):
        return of_rows(t, node, kind).tree
    if name in ("fn", "f"):
        return masking.function_of_one(t, node).tree
    return operators.as_list(t.value(node).tree)


def _join_keys(t: "Translator", node: Node) -> ast.expr:
    if not isinstance(node, Call) or node.function not in ("c", "join_by"):
        return t.value(node).tree
    keys = {}
    for argument in node.arguments:
        match argument.value:
            case Constant(str(right)):
                keys[argument.name or right] = right
            case Symbol(name) if node.function == "join_by":
                keys[name] = name
            case Chain((left, other), ("==",)):
                keys[search_path.word(left)] = search_path.word(other)
            case _:
                return t.value(node).tree
    return python.constant(list(keys) if list(keys) == list(keys.values()) else keys)


def _key(t: "Translator", node: Node, kind: Kind) -> ast.expr:
    """What rows are sorted or weighted by."""
    if name := column_name(t, node, kind):
        return python.constant(name)
    match node:
        case Call("desc", (only,)) if only.value and (name := column_name(t, only.value, kind)):
            return python.call(runtime("desc"), name)
        case Constant(str()):
            raise UnportableError("R sorts by a text in quotes as by a constant")
    return of_rows(t, node, kind).tree


def _add(t: "Translator", step: Step, label: str | None, node: Node) -> None:
    """Translate one argument of ``...``."""
    kind, verb = step.data.kind, step.verb
    if verb in _COMPUTING:
        _add_column(t, step, label, node)
        return
    if label and verb not in ("select", "rename", "add_column"):
        raise UnportableError(f"{verb.rstrip('_')}() is not ported with the argument {label!r}")
    if verb == "filter_":
        tree = of_rows(t, node, kind, translate=masking.condition).tree
    elif verb == "add_column":
        tree = t.value(node).tree
    elif verb == "arrange":
        tree = _key(t, node, kind)
    elif verb == "slice_":
        tree = operators.as_list(of_rows(t, node, kind).tree)
    else:
        tree = selection(t, node, kind)
    step.dots.append((label, tree))


def _add_column(t: "Translator", step: Step, label: str | None, node: Node) -> None:
    kind = step.data.kind.but(parts=step.parts)
    is_summary = step.verb in ("summarise", "reframe")
    if label is None and not is_summary and (name := column_name(t, node, kind)):
        step.dots.append((None, python.constant(name)))
        step.made[name] = (kind.parts or {}).get(name, UNKNOWN)
        return
    summaries = {n: k if k.shape is Shape.SCALAR else UNKNOWN for n, k in step.made.items()}
    if is_summary and not step.is_known and not _is_across(node):
        # Any name may stand for a summary by now.
        names = (each.name for each in walk(node) if isinstance(each, Symbol))
        summaries |= {n: UNKNOWN for n in names if column_name(t, Symbol(n), step.data.kind)}
    code = of_rows(t, node, kind, summaries if is_summary else None)
    step.is_aligned &= label is not None and label not in step.made and _is_aligned(code, node)
    if label is None and (_is_across(node) or code.kind.shape is Shape.FRAME):
        step.dots.append((None, code.tree))
        step.is_known = False
        return
    name = label or t.text_of(node)
    step.dots.append((name, code.tree))
    step.made[name] = code.kind


def _is_across(node: Node) -> bool:
    return isinstance(node, Call) and node.function in ("across", "pick")


def _is_aligned(code: Code, node: Node) -> bool:
    kind = code.kind
    if kind.shape is Shape.SCALAR:
        return True
    # A column from elsewhere has other labels, and a short vector would have to be refused.
    is_own = isinstance(code.tree, ast.Lambda) and all(
        not isinstance(each, ast.Name) or each.id[0] == "@" or each.id == code.tree.args.args[0].arg
        for each in ast.walk(code.tree.body)
    )
    if not is_own or any(isinstance(each, Member | Index) for each in walk(node)):
        return False
    functions = {each.function for each in walk(node) if isinstance(each, Call)}
    is_known = isinstance(node, Call) and node.function in _ALIGNED and not functions & _REORDERING
    return is_known or kind.shape in (Shape.COLUMN, Shape.SERIES, Shape.ARRAY)


_REORDERING = frozenset(
    {"sort", "rev", "sample", "mean", "sum", "median", "max", "min", "first", "last"}
)


def _own_method(step: Step) -> ast.expr | None:
    """Pandas' own way, where it gives the same."""
    data, trees = step.data, [tree for _, tree in step.dots]
    if data.kind.groups or step.found or not trees:
        return None
    labels = [label for label, _ in step.dots]
    if step.verb == "mutate" and step.is_aligned and "self" not in labels:
        return python.method(data.tree, "assign", **dict(zip(map(str, labels), trees, strict=True)))
    names = plain_names(trees)
    if step.verb == "select" and not any(labels):
        if names:
            return python.subscript(data.tree, names)
        if names := removed_names(trees):
            return python.method(data.tree, "drop", columns=names)
    if step.verb == "rename" and all(labels) and names and len(names) == len(labels):
        return python.method(data.tree, "rename", columns=dict(zip(names, labels, strict=True)))
    return None


def _piped(step: Step, given: Matched, first: str) -> ast.expr:
    positional, named = given.call_parts({first: step.data.tree, **step.found}, step.dots)
    is_clash = any(each.arg in ("func", "self") for each in named)
    if step.data.kind.shape is not Shape.FRAME or is_clash:
        return ast.Call(runtime(step.verb), positional, named)
    function = ast.Attribute(step.data.tree, "pipe")
    return ast.Call(function, [runtime(step.verb), *positional[1:]], named)
