"""Column names as R's ``make.names(unique = TRUE)`` gives them."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import count

_RESERVED = re.compile(
    "if|else|repeat|while|function|for|in|next|break|TRUE|FALSE|NULL|Inf|NaN"
    "|NA(_(integer|real|character|complex)_)?"
)


def make_names(names: Sequence[str]) -> list[str]:
    """Syntactic and distinct names. One that needs no repair has the first claim to its name."""
    repaired = [_syntactic(name) for name in names]
    taken = set(repaired)
    suffixes: dict[str, count[int]] = {}
    for position in sorted(range(len(names)), key=lambda each: repaired[each] != names[each]):
        name = repaired[position]
        if name in suffixes:
            numbered = (f"{name}.{number}" for number in suffixes[name])
            repaired[position] = next(each for each in numbered if each not in taken)
            taken.add(repaired[position])
        else:
            suffixes[name] = count(1)
    return repaired


def _syntactic(name: str) -> str:
    if not (name[:1].isalpha() or re.match(r"\.(?![0-9])", name)):
        name = "X" + name
    name = "".join(each if _is_allowed(each) else "." for each in name)
    return name + "." if _RESERVED.fullmatch(name) else name


def _is_allowed(character: str) -> bool:
    # Many scripts write their vowels as marks.
    category = unicodedata.category(character)
    return character in "._" or category[0] in "LM" or category == "Nd"
