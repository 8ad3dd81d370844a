"""R source text as a list of tokens."""

import math
import re
from typing import NamedTuple

from regress.errors import FormulaError
from regress.language.syntax import CONSTANT_WORDS, NAME_PATTERN, Constant, Span
from regress.printing.numbers import number_label
from regress.printing.text import escape

_TOKEN = re.compile(
    rf"""(?P<blank>\s+)
      | (?P<comment>\#[^\n]*)
      | (?P<raw>[rR](?P<quote>["'])(?P<dashes>-*+)
          (?:\(.*?\)(?=(?P=dashes)(?P=quote))|\[.*?\](?=(?P=dashes)(?P=quote))
            |\{{.*?\}}(?=(?P=dashes)(?P=quote)))(?P=dashes)(?P=quote))
      | (?P<number>(?:0[xX][0-9a-fA-F]{{1,16}}|(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]+)?)L?)
      | (?P<name>{NAME_PATTERN})
      | (?P<quoted>`(?:[^`\\]|\\.)++`)
      | (?P<string>"(?:[^"\\]|\\.)*+"|'(?:[^'\\]|\\.)*+')
      | (?P<operator>%[^%\n]*%|<<?-|->>?|:::?|\|>|\|\||&&|\*\*|[<>=!:]=|_(?!\w)
          |[-+*/^:~!<>&|$=,()\[\]{{}};@?\\])
      | (?P<other>.)""",
    re.VERBOSE | re.DOTALL,
)
_ESCAPE = re.compile(
    r"\\(?:(?P<hex>x[0-9a-fA-F]{1,2}|u\{?[0-9a-fA-F]{1,4}\}?|U\{?0{0,3}[0-9a-fA-F]{1,5}\}?)"
    r"|(?P<octal>[0-7]{1,3})|(?P<c>.))",
    re.DOTALL,
)
_ESCAPED = dict(zip("ntrabfv\\\"'` \n", "\n\t\r\a\b\f\v\\\"'` \n", strict=True))
_WORD_VALUES = {"TRUE": True, "FALSE": False, "NULL": None, "Inf": math.inf}
_STRAY = {
    **dict.fromkeys("\"'`", "this quote is never closed."),
    **dict.fromkeys("“”‘’", "curly quotes are not R; write straight ones."),
    **dict.fromkeys("−–—", "this dash is not R's minus sign; write -."),
    **dict.fromkeys("∼˜", "this is not R's tilde; write ~."),
    "%": "unexpected '%'; the remainder is %% in R.",
    "_": "a name that starts with _ needs backticks.",
}


class Token(NamedTuple):
    """A name, a backticked name, a constant, an operator, a comment or the end."""

    kind: str
    text: str
    span: Span
    constant: Constant | None = None
    starts_line: bool = False


def tokenize(source: str, place: type[Span] = Span) -> list[Token]:
    """The tokens of `source`, closed by one of the kind ``end``."""
    tokens, starts_line = [], True
    for found in _TOKEN.finditer(source):
        kind, text = str(found.lastgroup), found[0]
        if kind == "blank":
            starts_line = starts_line or "\n" in text
            continue
        span, constant = place(source, *found.span()), None
        if kind == "other":
            raise FormulaError(_STRAY.get(text, f"unexpected {text!r}.") + span.picture())
        if kind in ("number", "string", "raw") or text in CONSTANT_WORDS:
            kind, constant = "constant", _constant(kind, text, span)
        elif kind == "quoted":
            text = _unquote(text, span)
        elif text == "**":
            text = "^"
        tokens.append(Token(kind, text, span, constant, starts_line))
        starts_line = False
    return [*tokens, Token("end", "", place(source, len(source), len(source)), None, True)]


def number_constant(value: float, span: Span | None = None) -> Constant:
    """A number, written as R writes it in a label."""
    return Constant(float(value), number_label(value), span=span)


def string_constant(value: str, span: Span | None = None) -> Constant:
    """A string, written in double quotes."""
    return Constant(value, escape(value, '"'), span=span)


def _constant(kind: str, text: str, span: Span) -> Constant:
    if kind == "string":
        return string_constant(_unquote(text, span), span)
    if kind == "raw":
        fence = len(text) - len(text[2:].lstrip("-"))
        return string_constant(text[fence + 1 : -fence], span)
    if kind == "name":
        return Constant(_WORD_VALUES.get(text, math.nan), text, span=span)
    digits = text.removesuffix("L")
    value = float(int(digits, 16)) if digits[:2] in ("0x", "0X") else float(digits)
    if text.endswith("L") and value.is_integer() and value < 2**31:
        return Constant(int(value), f"{int(value)}L", span=span)
    return number_constant(value, span)


def _unquote(text: str, span: Span) -> str:
    def character(found: re.Match[str]) -> str:
        if found["c"] is None:
            digits = found["octal"] or found["hex"].strip("xuU{}")
            return chr(int(digits, 8 if found["octal"] else 16))
        if found["c"] not in _ESCAPED:
            advice = "Write / in a path, and \\\\ for a backslash."
            raise FormulaError(
                f"{found[0]} is not an escape that R knows. {advice}{span.picture()}"
            )
        return _ESCAPED[found["c"]]

    return _ESCAPE.sub(character, text[1:-1])
