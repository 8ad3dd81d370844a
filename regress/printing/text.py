"""Text as R's console shows it: display width, padding and escapes."""

import unicodedata
from collections.abc import Iterable

_ESCAPES = dict(zip("\\\n\t\r\a\b\f\v\0", "\\ntrabfv0", strict=True))


def text_width(text: str) -> int:
    """The columns that `text` takes on a terminal."""
    if text.isascii():
        return len(text)
    return sum(
        0 if unicodedata.combining(c) else 1 + (unicodedata.east_asian_width(c) in "WF")
        for c in text
    )


def pad(text: str, width: int, right: bool = False) -> str:
    """`text` filled with blanks to `width`, and set to the right if asked."""
    blanks = " " * (width - text_width(text))
    return blanks + text if right else text + blanks


def justify(texts: Iterable[str], right: bool = False) -> list[str]:
    """R's ``format`` of a character vector: all padded to the widest."""
    texts = list(texts)
    if "".join(texts).isascii():
        width = max(map(len, texts), default=0)
        return [text.rjust(width) if right else text.ljust(width) for text in texts]
    width = max(map(text_width, texts))
    return [pad(text, width, right) for text in texts]


def escape(text: str, quote: str = "") -> str:
    """`text` with backslashes and control characters written out, inside `quote` marks."""
    if "\\" in text or not text.isprintable():
        text = "".join(map(_escape_character, text))
    return quote + text.replace(quote, "\\" + quote) + quote if quote else text


def _escape_character(character: str) -> str:
    if character in _ESCAPES:
        return "\\" + _ESCAPES[character]
    if unicodedata.category(character) not in ("Cc", "Cs"):
        return character
    code = ord(character)
    return f"\\{code:03o}" if code < 128 else f"\\u{code:04x}"
