"""Python's spelling of the script's names, and the imports that the port needs.

Both are settled last, so that a variable is renamed only if it would hide something in use.
"""

import ast
import keyword
import sys
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator

from regress.language.scope import R_ROWS

_NAME_FIELDS: dict[type[ast.AST], str] = {
    ast.Name: "id",
    ast.arg: "arg",
    ast.keyword: "arg",
    ast.FunctionDef: "name",
    ast.ExceptHandler: "name",
}
# The dict in which regress finds R's spelling, for formulas and for printed text.
TABLE = "R_NAMES"


class Spelling:
    """The Python name for each mark in some statements."""

    def __init__(self, statements: Iterable[ast.stmt]) -> None:
        self.nodes = [node for each in statements for node in ast.walk(each) if _marks_of(node)]
        marks = dict.fromkeys(mark for node in self.nodes for mark in _marks_of(node))
        self.names = {mark: mark.rpartition(":")[2].split()[-1] for mark in marks if mark[0] == "@"}
        self._tell_modules_apart()
        taken = {*self.names.values(), *keyword.kwlist, TABLE, R_ROWS}
        variables = [mark for mark in marks if mark[0] == "$"]
        # Names that need no change choose first.
        for mark in sorted(variables, key=lambda mark: _identifier(mark[1:]) != mark[1:]):
            name = _identifier(mark[1:])
            while name in taken:
                name += "_"
            taken.add(name)
            self.names[mark] = name

    def _tell_modules_apart(self) -> None:
        """Two modules may have one name, as regress and plotnine do. Python's own keeps it."""
        seen = set()
        for mark in sorted(
            self.names, key=lambda mark: not mark.startswith(("@builtins", "@regress"))
        ):
            while self.names[mark] in seen:
                self.names[mark] += "_"
            seen.add(self.names[mark])

    def apply(self) -> None:
        """Replace the marks."""
        for node in self.nodes:
            if isinstance(node, ast.Global | ast.Nonlocal):
                node.names = [self.names.get(name, name) for name in node.names]
            elif isinstance(node, ast.Constant):
                node.value, node.kind = self.names.get(str(node.kind), node.value), None
            else:
                field = _NAME_FIELDS[type(node)]
                setattr(node, field, self.names.get(getattr(node, field), getattr(node, field)))

    def imports(self) -> str:
        """The import statements, in isort's order."""
        members, modules = defaultdict(list), []
        for mark, name in self.names.items():
            home, _, own = mark[1:].partition(":")
            if mark[0] == "@" and not home:
                path = own.split()[0]
                modules.append((path, f"import {path}" + f" as {name}" * (name != path)))
            elif mark[0] == "@" and home != "builtins":
                members[home].append(own + f" as {name}" * (name != own))
        lines = sorted(modules) + [
            (home, f"from {home} import {', '.join(sorted(members[home], key=_import_order))}")
            for home in sorted(members)
        ]
        groups = (
            [
                line
                for path, line in lines
                if (path.partition(".")[0] in sys.stdlib_module_names) == is_own
            ]
            for is_own in (True, False)
        )
        return "\n\n".join("\n".join(group) for group in groups if group)

    def r_names(self, quoted: dict[str, str]) -> dict[str, str]:
        """R's spelling of those of the `quoted` marks and keywords whose Python name differs."""
        variables = {
            each for m, name in self.names.items() if m[0] == "$" for each in (m[1:], name)
        }
        table = {}
        for mark, name in quoted.items():
            python = self.names.get(mark, name if mark[0] in "$@" else mark)
            # A function or keyword must not make a formula take one variable for another.
            if python != name and (mark[0] == "$" or not {python, name} & variables):
                table[python] = name
        return table


def name_as_text(name: ast.Name) -> ast.Constant:
    """A string that will hold the Python name of a variable."""
    return ast.Constant("", name.id)


def _marks_of(node: ast.AST) -> Iterator[str] | list[str]:
    if isinstance(node, ast.Global | ast.Nonlocal):
        return node.names
    field = "kind" if isinstance(node, ast.Constant) else _NAME_FIELDS.get(type(node))
    name = field and getattr(node, field, None)
    return [name] if name and name[0] in "$@" else []


def _identifier(name: str) -> str:
    # A temporary is "stem\0place", and Python compares names in this normal form.
    text = unicodedata.normalize("NFKC", name.partition("\0")[0])
    text = "".join(each if f"_{each}".isidentifier() else "_" for each in text)
    text = text.lstrip("_") or "dot"
    return text if text.isidentifier() else f"x{text}"


def _import_order(name: str) -> tuple[int, str]:
    is_constant = len(name) > 1 and name.isupper()
    return 0 if is_constant else 1 if name[0].isupper() else 2, name.lower()
