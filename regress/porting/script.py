"""A whole script: each statement is ported, or stays as a comment with the reason."""

import ast
from dataclasses import dataclass, field
from itertools import accumulate, count

from regress.errors import ArgumentError
from regress.language.scope import R_ROWS
from regress.language.scripts import parse_script
from regress.language.syntax import Node
from regress.porting import calls, layout, names, python, search_path, statements
from regress.porting.kinds import Kind, Shape
from regress.porting.parameters import Parameters
from regress.porting.python import UnportableError
from regress.porting.translator import Problem, Translator
from regress.porting.variables import assigned_in

# Python's own parser takes 200 brackets within each other, and 100 levels of indentation.
MAX_DEPTH = 90
_PASSES, _LONG = 4, 100_000
_TOO_DEEP = f"its Python would be nested more than {MAX_DEPTH} deep"


@dataclass(frozen=True)
class Statement:
    """One top-level statement of the script, and what became of it.

    `lines` are its lines in the script. `python_lines` are those of its code in the port, which
    are none if it needs no code or was not ported; `code` is their text. Both count from 1.
    """

    lines: range
    source: str
    reason: str | None
    python_lines: range
    code: str


@dataclass(frozen=True, repr=False)
class Port:
    """A ported script. It prints as its `text`.

    `problems` are what is left to do by hand, each with a `line`, its `source` and the `reason`.
    """

    text: str
    statements: tuple[Statement, ...]
    problems: tuple[Problem, ...]

    def __repr__(self) -> str:
        return self.text.rstrip("\n")


@dataclass
class Piece:
    """The Python for one statement: the comments before it, its own, and any added later."""

    node: Node
    before: list[ast.stmt]
    own: list[ast.stmt] = field(default_factory=list)
    later: list[ast.stmt] = field(default_factory=list)
    reason: str | None = None
    problems: list[Problem] = field(default_factory=list)


def port(text: str) -> Port:
    """Translate an R script to Python, as ``regress port`` does. The script is not run.

    Parameters
    ----------
    text : str
        The R code.

    Returns
    -------
    Port
        Its `text` is the Python, and its `problems` list the statements that stay as comments.

    Examples
    --------
    >>> port("fit <- lm(dist ~ speed, cars); coef(fit)[2]")
    \"\"\"Ported from R by regress.\"\"\"
    <BLANKLINE>
    from regress import coef, data, lm, show
    <BLANKLINE>
    cars = data("cars")
    fit = lm("dist ~ speed", cars)
    show(coef(fit).iloc[[1]])
    """
    if not isinstance(text, str):
        raise ArgumentError(f"text must be R code in a str, not a {type(text).__name__}.")
    script = parse_script(text)
    # Further passes only make the Python plainer, which is not worth the time for a huge script.
    t = Translator(script, Parameters(frozenset()) if len(text) > _LONG else None)
    pieces = _pieces(t)
    for number in count(1):
        if (known := t.parameters.next_pass()) is None:
            break
        t = Translator(script, known if number < _PASSES else Parameters(frozenset()))
        pieces = _pieces(t)
    last = pieces[-1].node.span if pieces else None
    ending = statements.gap(script.source[last.end if last else 0 :], _ends_in_code(pieces))
    if t.draws:
        shown = python.method(python.module("matplotlib.pyplot", "plt"), "show")
        ending += [python.comment(""), ast.Expr(shown)]
    return _assembled(t, pieces, ending)


def _pieces(t: Translator) -> list[Piece]:
    pieces: list[Piece] = []
    position = 0
    for node in t.script.statements:
        assert node.span is not None
        between = t.script.source[position : node.span.start]
        pieces.append(Piece(node, statements.gap(between, _ends_in_code(pieces))))
        _translate(t, pieces[-1])
        position = node.span.end
    return pieces


def _ends_in_code(pieces: list[Piece]) -> bool:
    """Whether a comment on the same line has a Python statement to stand behind."""
    return bool(pieces and pieces[-1].own and not python.is_comment(pieces[-1].own[-1]))


def _translate(t: Translator, piece: Piece) -> None:
    node, scope, path = piece.node, t.scopes[0], t.search_path
    assert node.span is not None
    t.line, t.assigned_now = t.line_of(node.span.start), set(assigned_in(node))
    t.block, t.later, t.spoiled, t.problems = piece.own, piece.later, [], {}
    t.steps_left = 1000 + 40 * (node.span.end - node.span.start)
    try:
        search_path.adopt(t, node)
        t.emit(*statements.inner_comments(t, node))
        statements.statement(t, node, statements.display)
        _check_depth(piece.own)
    except Exception as error:  # A fault in one rule must not cost the rest of the script.
        piece.reason = _reason(error)
        if calls.may_draw(t, node):
            piece.reason += "; until the next seed, random numbers may differ from R's"
        t.problems.clear()
        t.sound.clear()
        piece.own[:] = t.refuse(node.span, piece.reason)
        unported = Kind(Shape.UNPORTED, line=t.line)
        for name in (*t.assigned_now, *t.spoiled, *calls.assigned_by_calls(t, node)):
            scope.kinds[name] = unported
        for name in path.pending:
            del path.found[name]
    else:
        piece.own[:0] = [
            python.assign(python.variable(n), tree) for n, tree in path.pending.items()
        ]
    path.pending.clear()
    piece.problems = list(t.problems.values())


def _reason(error: Exception) -> str:
    if isinstance(error, UnportableError):
        return str(error)
    if isinstance(error, RecursionError):
        return _TOO_DEEP
    return f"regress failed to translate it ({type(error).__name__}: {error})"


def _check_depth(made: list[ast.stmt]) -> None:
    level: list[ast.AST] = list(made)
    for _ in range(MAX_DEPTH):
        level = [child for node in level for child in ast.iter_child_nodes(node)]
        if not level:
            return
    raise UnportableError(_TOO_DEEP)


def _assembled(t: Translator, pieces: list[Piece], ending: list[ast.stmt]) -> Port:
    body = [each for piece in pieces for each in (*piece.before, *piece.own, *piece.later)] + ending
    for_formulas: list[ast.stmt] = [ast.Expr(ast.Name(mark)) for mark in sorted(t.imports)]
    spelling = names.Spelling([*body, *for_formulas])
    if t.quotes_all:
        t.quoted.update(
            {mark: mark[1:] for mark in spelling.names if mark[0] == "$" and "\0" not in mark}
        )
    table = spelling.r_names(t.quoted)
    spelling.apply()
    # With a docstring first, no comment of the script can name the file's encoding.
    header = ['"""Ported from R by regress."""', spelling.imports()]
    if t.fits_columns:
        header.append(f"# A model with no data= numbers its rows from 1, as in R.\n{R_ROWS} = True")
    if table:
        header.append(
            "# R's spelling of these names, for formulas and printed text.\n"
            f"{names.TABLE} = {ast.unparse(python.constant(table))}"
        )
    header_text = "\n\n".join(header)
    text = layout.formatted(f"{header_text}\n\n{layout.unparsed(body)}\n")
    made, lines = ast.parse(text).body, text.split("\n")
    counts = [sum(not python.is_comment(each) for each in (*p.own, *p.later)) for p in pieces]
    starts = accumulate(counts, initial=len(ast.parse(header_text).body))
    records = []
    for piece, start, size in zip(pieces, starts, counts, strict=False):
        span, own = piece.node.span, made[start : start + size]
        assert span is not None
        place = range(own[0].lineno, (own[-1].end_lineno or 0) + 1) if own else range(0)
        code = "\n".join(lines[number - 1] for number in place)
        r_lines = range(t.line_of(span.start), t.line_of(span.end - 1) + 1)
        records.append(
            Statement(r_lines, span.source[span.start : span.end], piece.reason, place, code)
        )
    return Port(text, tuple(records), tuple(each for piece in pieces for each in piece.problems))
