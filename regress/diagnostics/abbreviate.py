"""Short, distinct names, as R's ``abbreviate`` makes them."""

import unicodedata
from collections import Counter
from collections.abc import Callable, Sequence


def abbreviate(names: Sequence[str], length: int = 4) -> list[str]:
    """Each name cut to `length` characters, or to as few more as keep it distinct."""
    short: dict[str, str] = {}
    clashing = list(names)
    for size in range(length, max(map(len, names), default=0) + length + 1):
        short.update({name: _shortened(name, size) for name in clashing})
        uses = Counter(short.values())
        clashing = [name for name in short if uses[short[name]] > 1]
        if not clashing:
            break
    return [short[name] for name in names]


def _is_vowel(character: str) -> bool:
    return unicodedata.normalize("NFD", character)[0] in "aeiouø"


# What goes first: the kind of character, and whether it must end a word.
_ROUNDS: tuple[tuple[Callable[[str], bool], bool], ...] = (
    (_is_vowel, True),
    (_is_vowel, False),
    (str.islower, True),
    (str.islower, False),
    (lambda character: character != " ", False),
)


def _shortened(name: str, length: int) -> str:
    """Characters go from the right, but each word keeps its first. Spaces do not count."""
    kept = list(name.strip())
    excess = len(kept) - kept.count(" ") - length
    for is_dropped, at_end in _ROUNDS:
        for i in range(len(kept) - 1, 0, -1):
            ends_word = kept[i + 1 : i + 2] in ([], [" "])
            if excess > 0 and kept[i - 1] != " " and is_dropped(kept[i]) and ends_word >= at_end:
                del kept[i]
                excess -= 1
    return "".join(kept).replace(" ", "") if len(kept) > length else "".join(kept)
