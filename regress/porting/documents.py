"""R Markdown and Quarto: all the chunks are ported as one script, which is then cut into cells.

The script keeps the document's line numbers, and has a marker where each cell of code begins.
"""

import re
from bisect import bisect_right
from dataclasses import dataclass, field, replace
from datetime import date
from typing import TYPE_CHECKING, Any

from regress.errors import FormulaError, RegressError
from regress.language.constructs import Assign
from regress.language.scripts import parse_script
from regress.language.syntax import Call
from regress.language.tokens import string_constant
from regress.porting import python
from regress.porting.chunks import Computed, Part, read_document
from regress.porting.python import Code
from regress.porting.registry import formals, required, translates
from regress.porting.script import Port, port
from regress.porting.search_path import word
from regress.porting.translator import Problem

if TYPE_CHECKING:
    from regress.porting.translator import Translator

# The function, in the script, for a paragraph with inline code.
PROSE = ".prose"
_MARK = ".prose.marker"
_INLINE = re.compile(r"(?<!`)`(?:r|\{r\})[ #]([^`]+)`")
_ELSEWHERE = ("child", "ref.label", "ref-label", "code", "file")
_DIVIDING = re.compile(r"\b(?:mfrow|mfcol)\s*=\s*c\(([^)]*)\)")


@dataclass(frozen=True)
class Cell:
    """Markdown or Python. `hidden` may hold "input" and "output"."""

    text: str
    is_code: bool = False
    hidden: tuple[str, ...] = ()
    may_fail: bool = False


@dataclass(frozen=True)
class Document:
    """A ported document: its cells, and its code as one R `script` with the `port` of that."""

    cells: list[Cell]
    script: str
    port: Port


@dataclass
class _Script:
    """The R code by its line in the document, and the cells, of which those of code are empty."""

    marker: str
    lines: dict[int, str] = field(default_factory=dict)
    cells: list[tuple[int, Cell]] = field(default_factory=list)
    prose: dict[int, str] = field(default_factory=dict)
    problems: list[Problem] = field(default_factory=list)

    def add_code(self, start: int, lines: list[str], cell: Cell) -> None:
        self.lines.update(enumerate(lines, start))
        self.cells.append((start, cell))


@translates(PROSE)
def _prose(t: "Translator", call: Call) -> Code:
    codes = [t.value(each.value) for each in call.arguments if each.value]
    parts = [each.tree for each in codes if each.is_visible]
    return Code(python.call(python.imported("prose", "regress.rules"), *parts), is_visible=False)


@translates(_MARK)
def _mark(t: "Translator", call: Call) -> Code:
    t.emit(python.comment(word(required(call, formals(call, "text")[0], "text"))))
    return python.NOTHING


def port_document(text: str) -> Document:
    """Translate the chunks and the inline code of an .Rmd or .qmd file. Nothing is run."""
    header, parts = read_document(text)
    script = _Script("# cell" + "~" * max(map(len, re.findall("~+", text + "~"))) + "~")
    if title := _title(header):
        script.cells.append((0, Cell(title)))
    if isinstance(parameters := header.get("params"), dict):
        script.add_code(1, [script.marker, f"params <- {_in_r(parameters)}"], Cell("", True))
    for part in parts:
        if part.options is not None:
            _add_chunk(script, part, part.options)
        else:
            _add_prose(script, part)
    source = "\n".join(script.lines.get(i + 1, "") for i in range(max(script.lines, default=0)))
    ported = port(source + "\n")
    own = (
        replace(each, source=script.prose.get(each.line, each.source)) for each in ported.problems
    )
    problems = sorted([*own, *script.problems], key=lambda each: each.line)
    return Document(_cells(script, ported), source, replace(ported, problems=tuple(problems)))


def _title(header: dict[str, Any]) -> str:
    """The title, subtitle, authors and date. One that R would compute is left out."""
    found = []
    for key, lead in (("title", "# "), ("subtitle", "## "), ("author", ""), ("date", "")):
        given = header.get(key)
        items = given if isinstance(given, list) else [given]
        names = [each.get("name") if isinstance(each, dict) else each for each in items]
        words = ", ".join(str(n) for n in names if isinstance(n, str | int | float | date))
        if words and not _INLINE.search(words) and words not in ("today", "now", "last-modified"):
            found.append(lead + " ".join(words.split()))
    return "\n\n".join(found)


def _in_r(value: Any, depth: int = 0) -> str:
    """A parameter of the header as R code."""
    if depth > 2:
        raise RegressError("the params of the YAML header are nested too deeply.")
    if isinstance(value, dict) and depth == 1 and "value" in value:
        return _in_r(value["value"], 2 if isinstance(value["value"], dict) else 1)
    if isinstance(value, dict):
        named = (f"{_in_r(str(key))} = {_in_r(each, depth + 1)}" for key, each in value.items())
        return f"list({', '.join(named)})"
    if isinstance(value, list):
        return f"c({', '.join(_in_r(each, depth + 1) for each in value)})"
    if isinstance(value, Computed):
        return " ".join(value.text.split("\n"))
    if value is None or isinstance(value, bool):
        return {None: "NULL", True: "TRUE", False: "FALSE"}[value]
    return repr(value) if isinstance(value, int | float) else string_constant(str(value)).text


def _add_prose(script: _Script, part: Part) -> None:
    text = "\n".join(part.lines)
    pieces = _INLINE.split(text.strip()) if part.engine is None else [text]
    if len(pieces) == 1:
        script.cells.append((part.start, Cell(text)))
        return
    try:
        for i, piece in enumerate(pieces):
            pieces[i] = _one_line(piece) if i % 2 else piece and string_constant(piece).text
    except (FormulaError, ValueError):
        script.problems.append(Problem(part.start, text, "its inline code is not one line of R"))
        script.cells.append((part.start, Cell(text)))
        return
    # A paragraph may have but one line, so its marker is a statement.
    mark = f"{_MARK}({string_constant(script.marker).text})"
    call = f"{mark}; {PROSE}({', '.join(filter(None, pieces))})"
    script.prose[part.start] = text
    script.add_code(part.start, [call], Cell(text, True, ("input",)))


def _one_line(code: str) -> str:
    """One expression, less any comment after it. Prose may have wrapped it anywhere."""
    line = code.replace("\n", " ")
    (statement,) = parse_script(line).statements
    assert statement.span is not None
    own = line[statement.span.start : statement.span.end]
    # Among the arguments, x = 1 would be a name and a value.
    return f"invisible({{{own}}})" if isinstance(statement, Assign) else own


def _add_chunk(script: _Script, part: Part, options: dict[str, Any]) -> None:
    code, runs, reason = "\n".join(part.lines), options.get("eval", True), None
    if part.engine != "r":
        reason = f"the chunk is in {part.engine}, not R"
    elif borrowed := next((each for each in _ELSEWHERE if each in options), None):
        reason = f"the chunk takes its code from elsewhere, by {borrowed}"
    elif not isinstance(runs, bool):
        reason = "whether the chunk runs is computed"
    if reason or not runs:
        if reason and runs is not False:
            script.problems.append(Problem(part.start, code, reason))
        fence = "`" * max(3, *(len(each) + 1 for each in re.findall("`+", code + "`")))
        note = (
            f"NOT PORTED: {reason}." if reason and runs else "Shown but not run, in the original:"
        )
        script.cells.append(
            (part.start, Cell(f"*{note}*\n\n{fence}{part.engine}\n{code}\n{fence}\n"))
        )
        return
    is_out = options.get("include") is False
    is_quiet = options.get("results") in ("hide", False) or options.get("output") is False
    hidden = ("input",) * (is_out or options.get("echo") is False) + ("output",) * (
        is_out or is_quiet
    )
    # knitr starts each chunk on an undivided page.
    is_divided = re.sub(r"\s", "", ["1,1", *_DIVIDING.findall(code)][-1]) != "1,1"
    lines = [script.marker, *part.lines, "par(mfrow = c(1, 1))" * is_divided]
    script.add_code(part.start, lines, Cell("", True, hidden, options.get("error") is True))


def _cells(script: _Script, ported: Port) -> list[Cell]:
    """Fill the cells of code from the port, and join neighbouring prose."""
    starts = [start for start, cell in script.cells if cell.is_code]
    for each in ported.statements:
        if bisect_right(starts, each.lines[0]) != bisect_right(starts, each.lines[-1]):
            raise RegressError(f"the statement on line {each.lines[0]} runs on past its chunk.")
    failed = {each.lines[0] for each in ported.statements if each.reason}
    header, *codes = re.split(rf"(?m)^{script.marker}$", without_ending(ported.text))
    own, cells = iter(codes), list[Cell]()
    for start, cell in script.cells:
        code = next(own).strip("\n") if cell.is_code else ""
        if cell.is_code and cell.text and start in failed:
            cell = Cell(cell.text)
        elif cell.is_code:
            cell = replace(cell, text=code)
        if cells and not cell.is_code and not cells[-1].is_code:
            cell = Cell(cells.pop().text.rstrip("\n") + "\n\n" + cell.text)
        cells += [cell] * bool(cell.text.strip())
    first = next((i for i, cell in enumerate(cells) if cell.is_code), None)
    imports = header.partition("\n")[2].strip("\n")
    if first is not None and imports:
        cells.insert(first, Cell(imports, True))
    return [replace(cell, text=cell.text.strip("\n")) for cell in cells]


def without_ending(text: str) -> str:
    """A port less its last ``plt.show()``, as each cell shows its own plots."""
    if not text.endswith("\nplt.show()\n"):
        return text
    return text.removesuffix("plt.show()\n").replace("import matplotlib.pyplot as plt\n", "", 1)
