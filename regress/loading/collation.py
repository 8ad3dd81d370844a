"""The order in which R sorts text in an English locale."""

import unicodedata

_SIGNS = "\t\n _-,;:!?.'\"()[]{}@*/\\&#%`^+<=>|~$"


def collation_key(text: str) -> tuple[list[tuple[int, int]], str, str]:
    """Sorts by signs, digits and letters; then by accents; then lower case before upper."""
    folded = unicodedata.normalize("NFKD", text.casefold())
    bare = [_rank(each) for each in folded if not unicodedata.combining(each)]
    return bare, folded, text.swapcase()


def _rank(character: str) -> tuple[int, int]:
    if character in _SIGNS:
        return 0, _SIGNS.index(character)
    return 1 + character.isalnum(), ord(character)
