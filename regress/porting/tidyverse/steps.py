"""One step of a chain, and what is known of the frame that it gives."""

import ast
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from regress.porting import python
from regress.porting.kinds import UNKNOWN, Element, Kind, Rows, Shape
from regress.porting.python import Code
from regress.porting.tidyverse.selections import plain_names, removed_names

if TYPE_CHECKING:
    pass

ROW_VERBS = """filter arrange slice slice_head slice_tail slice_min slice_max slice_sample sample_n
    sample_frac top_n drop_na semi_join anti_join""".split()  # noqa: SIM905
_MAKING_TIBBLES = ("group_by", "nest", "unnest", "rowwise", "pivot_longer", "pivot_wider")
# Groups that there may be, however many steps each drop the last.
MAYBE = ("", "")


@dataclass
class Step:
    """One verb: its data, its arguments in Python, and the columns that they make."""

    verb: str
    data: Code
    found: dict[str, ast.expr] = field(default_factory=dict)
    dots: list[tuple[str | None, ast.expr]] = field(default_factory=list)
    made: dict[str, Kind] = field(default_factory=dict)
    is_known: bool = True  # Whether `made` is all of them.
    is_aligned: bool = True  # Whether pandas would place each value as R does.

    @property
    def parts(self) -> dict[str, Kind] | None:
        """The columns so far."""
        own = self.data.kind.parts
        if own is None or not self.is_known:
            return None
        both = {**own, **{name: _in_column(kind) for name, kind in self.made.items()}}
        return {n: k for n, k in both.items() if self.made.get(n, k).shape is not Shape.NULL}


def _in_column(kind: Kind) -> Kind:
    element = Element.NUMBER if kind.element is Element.INTEGER else kind.element
    return Kind(element=element, is_complete=kind.is_complete)


def result_of(step: Step, function: str) -> Kind:
    """The kind of the result of R's `function`."""
    kind, verb = step.data.kind, step.verb
    if verb == "pull":
        return Kind(Shape.ARRAY)
    is_tibble = (kind.is_tibble or verb in _MAKING_TIBBLES) and verb != "column_to_rownames"
    is_counted = verb in ("summarise", "reframe", "count", "tally", "gather") or "rowname" in verb
    is_numbered = is_tibble or is_counted or bool(kind.rows and kind.rows.are_numbers)
    return Kind(
        Shape.FRAME,
        rows=Rows(is_numbered and verb != "column_to_rownames"),
        parts=kind.parts if function in ROW_VERBS else _parts(step),
        is_tibble=is_tibble,
        groups=_groups(step),
    )


def _groups(step: Step) -> tuple[str, ...]:
    groups, verb = step.data.kind.groups or (), step.verb
    if verb == "rowwise":
        return MAYBE
    if verb == "group_by":
        return tuple(step.made) if step.is_known and not step.found else MAYBE
    if (verb == "ungroup" and not step.dots) or verb == "reframe":
        return ()
    if verb in ("summarise", "tally"):
        setting = python.literal(step.found.get("_groups", python.constant("drop_last")))
        if setting == "drop" or (setting == "drop_last" and all(groups)):
            return groups[:-1] if setting != "drop" else ()
    is_kept = verb in ("mutate", "count") or verb.rstrip("_") in ROW_VERBS
    return groups if is_kept or not groups else MAYBE


def _parts(step: Step) -> dict[str, Kind] | None:
    """All the columns of the result, in order, if they can be told."""
    parts, groups, verb = step.parts, step.data.kind.groups or (), step.verb
    trees = [tree for _, tree in step.dots]
    if verb in ("summarise", "count", "transmute") and step.is_known and all(groups):
        names = dict.fromkeys([*groups, *step.made])
        own = {
            n: _in_column(step.made[n]) if n in step.made else (parts or {}).get(n, UNKNOWN)
            for n in names
        }
        if set(step.found) - {"_groups", "sort"} or (verb == "count" and "n" in own):
            return None
        if any(each.shape is Shape.NULL for each in step.made.values()):
            return None
        return (
            own | {"n": Kind(element=Element.NUMBER, is_complete=True)} if verb == "count" else own
        )
    if verb in ("mutate", "group_by", "ungroup", "rowwise"):
        return None if {"_before", "_after"} & set(step.found) else parts
    labels = [label for label, _ in step.dots]
    if verb == "select" and not groups and not any(labels):
        if names_kept := plain_names(trees):
            return {name: (parts or {}).get(name, UNKNOWN) for name in names_kept}
        if parts and (removed := removed_names(trees)):
            return {name: kind for name, kind in parts.items() if name not in removed}
    if verb == "rename" and parts and len(olds := plain_names(trees) or []) == len(labels):
        new = dict(zip(olds, map(str, labels), strict=True))
        return {new.get(name, name): kind for name, kind in parts.items()}
    return None
