"""An R Markdown or Quarto document, read into its prose and its chunks."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import takewhile
from typing import Any

import yaml

from regress.errors import FormulaError, RegressError
from regress.language.constructs import Invoke, Qualified
from regress.language.deparser import deparse
from regress.language.scripts import parse_script
from regress.language.syntax import Argument, Call, Constant, Member, Node, Symbol, walk

_CHUNK = re.compile(r"([\t >]*)(`{3,})\s*\{(\w+)[ ,]*(.*)\}\s*")
_FENCE = re.compile(r"[\t >]*(`{3,}|~{3,})[^`]*")
_LABEL = re.compile(r"""^(?:"[^"]*"|'[^']*'|[^=,]*)\s*(?:,|$)""")
_FLAGS = {"TRUE": True, "T": True, "FALSE": False, "F": False}


@dataclass(frozen=True)
class Computed:
    """An option or a parameter whose value is R code."""

    text: str


@dataclass(frozen=True)
class Part:
    """Lines from `start`, counted from 1. A chunk has an `engine`, and starts at its fence."""

    start: int
    lines: list[str]
    engine: str | None = None
    options: dict[str, Any] | None = None


class _Loader(yaml.SafeLoader):
    """R's tags, such as ``!r`` and ``!expr``, mark code."""


_Loader.add_multi_constructor("!", lambda _loader, _tag, node: Computed(str(node.value)))


def _from_yaml(lines: list[str], start: int) -> dict[str, Any]:
    try:
        found = yaml.load("\n".join(lines), _Loader)
    except (yaml.YAMLError, RecursionError, ValueError) as error:
        problem = getattr(error, "problem", None) or "it cannot be read"
        raise RegressError(f"the YAML from line {start} is not valid: {problem}.") from None
    return found if isinstance(found, dict) else {}


def read_document(text: str) -> tuple[dict[str, Any], list[Part]]:
    """The YAML header, and the parts after it. Each chunk has the options in force for it."""
    lines = re.split(r"\r\n?|\n", text.removeprefix("\ufeff"))
    first = next((i for i, line in enumerate(lines) if line.strip()), 0)
    ends = (i for i in range(first + 1, len(lines)) if lines[i].rstrip() in ("---", "..."))
    end = next(ends, None) if lines[first].rstrip() == "---" else None
    header = {} if end is None else _from_yaml(lines[first + 1 : end], first + 1)
    defaults = dict(execute) if isinstance(execute := header.get("execute"), dict) else {}
    return header, list(_parts(lines, 0 if end is None else end + 1, defaults))


def _parts(lines: list[str], at: int, defaults: dict[str, Any]) -> Iterator[Part]:
    """Paragraphs with the empty lines after them, fenced text, and chunks."""
    while at < len(lines):
        chunk, fence = _CHUNK.fullmatch(lines[at]), _FENCE.fullmatch(lines[at])
        end = _end_of(lines, at, fence and fence[1])
        if chunk:
            if end == len(lines) or _CHUNK.fullmatch(lines[end]):
                raise RegressError(f"the chunk that starts on line {at + 1} is not closed.")
            body = [line.removeprefix(chunk[1]) for line in lines[at + 1 : end]]
            options = defaults | _in_header(chunk[4], at + 1) | _in_comments(body, at + 2)
            yield Part(at + 1, body, chunk[3].lower(), options)
            if options.get("eval") is not False:
                defaults = defaults | _new_defaults("\n".join(body))
        else:
            yield Part(at + 1, lines[at : end + bool(fence)], "text" if fence else None)
        at = end + bool(fence)


def _end_of(lines: list[str], at: int, fence: str | None) -> int:
    """The closing fence, or the line after a paragraph."""
    for i in range(at + 1, len(lines)):
        line = lines[i]
        if fence is None:
            if _FENCE.fullmatch(line) or (line.strip() and not lines[i - 1].strip()):
                return i
        elif re.fullmatch(rf"[\t >]*{fence}+\s*", line) or (
            _CHUNK.fullmatch(lines[at]) and _CHUNK.fullmatch(line)
        ):
            return i
    return len(lines)


def _options(given: tuple[Argument, ...]) -> dict[str, Any]:
    options: dict[str, Any] = {}
    for each in given:
        match each.value:
            case Symbol(name) | Constant(_, name) if name in _FLAGS:
                options[str(each.name)] = _FLAGS[name]
            case Constant(value):
                options[str(each.name)] = value
            case None:
                pass
            case other:
                options[str(each.name)] = Computed(deparse(other))
    return options


def _in_header(text: str, line: int) -> dict[str, Any]:
    try:
        (call,) = parse_script(f"options({_LABEL.sub('', text)})").statements
    except (FormulaError, ValueError):
        call = None
    if not isinstance(call, Call):
        raise RegressError(f"the options of the chunk on line {line} are not valid R.")
    return _options(call.arguments)


def _in_comments(body: list[str], start: int) -> dict[str, Any]:
    """The options on the ``#|`` lines, in YAML or as in a header."""
    own = [line[3:] for line in takewhile(lambda line: line.startswith("#| "), body)]
    if own and re.match(r"[\w.-]+\s*[=,]", own[0]):
        return _in_header(" ".join(own), start)
    return _from_yaml(own, start)


def _new_defaults(code: str) -> dict[str, Any]:
    """What ``knitr::opts_chunk$set()`` lays down for later chunks."""
    try:
        statements = parse_script(code).statements if "opts_chunk" in code else ()
    except FormulaError:
        return {}  # The port of the whole reports it, at its line.
    calls = (each for whole in statements for each in walk(whole) if isinstance(each, Invoke))
    setting = [each for each in calls if _is_setter(each.function)]
    return _options(tuple(argument for each in setting for argument in each.arguments))


def _is_setter(function: Node) -> bool:
    match function:
        case Member(Symbol("opts_chunk") | Qualified("knitr", "opts_chunk"), "set"):
            return True
    return False
