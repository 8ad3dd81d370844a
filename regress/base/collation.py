"""The order of text in an English locale, whatever the machine's own."""

import unicodedata
from collections.abc import Iterable

_PUNCTUATION = "\t\n\v\f\r _-–—,;:!¡?¿.·'‘’\"“”«»()[]{}§¶@*/\\&#%`´^°©®+±÷×<=>¬|~−≤≥¤¢$£¥€"
_RANK = {character: rank for rank, character in enumerate(_PUNCTUATION)}
# Acute, grave, breve, circumflex, caron, ring, diaeresis, double acute, tilde, dot, stroke,
# cedilla, ogonek, macron.
_ACCENTS = "\u0301\u0300\u0306\u0302\u030c\u030a\u0308\u030b\u0303\u0307\u0338\u0327\u0328\u0304"
# Letters that sort as a plain letter with an accent, though Unicode does not decompose them.
_SPELLED_OUT = str.maketrans(
    {
        "ß": "s\u036fs",
        "æ": "a\u036fe",
        "Æ": "A\u036fE",
        "œ": "o\u036fe",
        "Œ": "O\u036fE",
        "ø": "o\u0338",
        "Ø": "O\u0338",
        "ł": "l\u0335",
        "Ł": "L\u0335",
        "đ": "d\u0335",
        "Đ": "D\u0335",
        "ð": "d\u036f",
        "Ð": "D\u036f",
    }
)


def collation_key(text: str) -> tuple[str, tuple[int, ...], str, str]:
    """Compare by letters, then by accents, then with lower case first."""
    if text.isascii():
        return text.translate(_ASCII_WEIGHTS), (), text.swapcase(), text
    letters, accents = "", []
    for character in unicodedata.normalize("NFKD", text.translate(_SPELLED_OUT)):
        if unicodedata.combining(character):
            accents.append(_ACCENTS.find(character) + 1 or ord(character))
        else:
            letters += character
            accents.append(0)
    marks = tuple(accents) if any(accents) else ()
    return "".join(map(_weight, letters)), marks, letters.swapcase(), text


def _weight(character: str) -> str:
    """Two characters that sort as this one does: punctuation, other symbols, digits, letters."""
    if character in _RANK:
        return "0" + chr(_RANK[character])
    return ("2" if character.isalnum() else "1") + character.lower()[0]


_ASCII_WEIGHTS = {code: _weight(chr(code)) for code in range(128)}


def sort_text(texts: Iterable[str]) -> list[str]:
    """R's ``sort`` of a character vector."""
    return sorted(texts, key=collation_key)
