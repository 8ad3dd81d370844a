"""Text columns that R would silently make into the wrong factor."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence

from regress.errors import DataError, listing

_PLAIN_NUMBER = re.compile(r"\s*[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?\s*")
# Also numbers as spreadsheets show them: "$12", "1,5", "1 200", "7%", "(30)", "<0.5".
_DRESSED_NUMBER = re.compile(r"[\s(<>+\-−$€£¥]*[.,]?\d[\d.,'\s]*[%$€£¥)]?\s*")
_MANY_LEVELS = 10


def check_text(name: str, levels: Sequence[str], rows: int) -> None:
    """Refuse a text variable whose distinct values are these, unless they make a sound factor."""
    _refuse_numbers(name, levels, rows)
    _refuse_twins(name, levels)


def _refuse_numbers(name: str, levels: Sequence[str], rows: int) -> None:
    if len(levels) <= _MANY_LEVELS and (len(levels) < 4 or 2 * len(levels) <= rows):
        return
    # A sample of the values tells as much, and keeps the refusal quick.
    sample = levels[:: len(levels) // 2000 + 1]
    numeric = sum(bool(_PLAIN_NUMBER.fullmatch(v) or _DRESSED_NUMBER.fullmatch(v)) for v in sample)
    if 2 * numeric <= len(sample):
        return
    strays = listing(level for level in levels if not _PLAIN_NUMBER.fullmatch(level))
    cause = (
        f"because of {strays}" if strays else f"though it holds only numbers ({listing(levels, 3)})"
    )
    raise DataError(
        f"{name} is text, {cause}, and would become a factor with {len(levels):,} levels. "
        "Mend the values and convert it with pd.to_numeric(), or name the marks of missing "
        f"values in read_csv(na_strings=...). If a factor is meant, write factor({name})."
    )


def _refuse_twins(name: str, levels: Sequence[str]) -> None:
    spellings = defaultdict(list)
    for level in levels:
        spellings[unicodedata.normalize("NFKC", level).strip().casefold()].append(level)
    for twins in spellings.values():
        if len(twins) > 1:
            raise DataError(
                f"{name} has levels that differ only by letter case or outer blanks: "
                f"{listing(twins)}. Merge them, as with .str.strip().str.lower(). "
                f"If they are different groups, write factor({name})."
            )
