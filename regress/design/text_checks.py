"""Text columns that R would silently make into the wrong factor."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from regress.errors import DataError, listing

# The possessive "++" and "*+" keep the time linear in the length of a value.
_PLAIN_NUMBER = re.compile(r"\s*[-+]?(\d++\.?\d*|\.\d+)([eE][-+]?\d+)?\s*")
# Also numbers as spreadsheets show them: "$12", "1,5", "1 200", "7%", "(30)", "<0.5".
_DRESSED_NUMBER = re.compile(r"[\s(<>+\-−$€£¥]*[.,]?\d[\d.,'\s]*+[%$€£¥)]?\s*")
# A number with its unit: "39.1 mm", "20°C", "3 kg/m2".
_MEASUREMENT = re.compile(r"\s*[-+−]?[.,]?\d[\d.,'\s]*+((?:°|[^\W\d])[\w°/^.]{0,11})\s*")
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
# "2020-01-31", "1/31/20", "31 Jan 2020" or "Jan 31, 2020", perhaps with a time of day.
_DATE = re.compile(
    rf"\s*(?:\d{{4}}([-/.])\d\d?\1\d\d?"
    rf"|(?:\d\d?([-/.])\d\d?\2|\d\d?[- ]{_MONTH}[- ]|{_MONTH} \d\d?,? )(?:\d\d){{1,2}})"
    r"(?:[ T]\d\d?:\d\d.*|\s*)",
    re.IGNORECASE,
)
# What spreadsheets, SAS, Stata and people write for no value.
_MISSING_MARK = re.compile(
    r"#(N/A|NV|DIV/0!|VALUE!|REF!|NAME\?|NUM!|NULL!)|[.?]|N/A|n/a|nan|NaN|NULL"
)
_MANY_LEVELS = 10


def check_text(name: str, levels: Sequence[str], rows: int) -> None:
    """Refuse a text variable whose distinct values are these, unless they make a sound factor."""
    if len(levels) > _MANY_LEVELS or (len(levels) >= 4 and 2 * len(levels) > rows):
        # A sample of the values tells as much, and keeps the refusal quick.
        sample = levels[:: len(levels) // 2000 + 1]
        _refuse_dates(name, levels, sample)
        _refuse_numbers(name, levels, sample)
    refuse_missing_marks(name, levels, f"factor({name})")
    _refuse_twins(name, levels)


def refuse_missing_marks(name: str, levels: Iterable[str], as_factor: str) -> None:
    """Refuse a level such as ``#N/A``. `as_factor` is how to say that it is a group after all."""
    if marks := [level for level in levels if _MISSING_MARK.fullmatch(level.strip())]:
        raise DataError(
            f"{name} has {listing(marks)} among its values, which would become a level. If that "
            f"marks a missing value, read the file with na_strings={['NA', '', *marks]}. "
            f"If it is a group, write {as_factor}."
        )


def _refuse_dates(name: str, levels: Sequence[str], sample: Sequence[str]) -> None:
    dates = [value for value in sample if _DATE.fullmatch(value)]
    if 2 * len(dates) > len(sample):
        raise DataError(
            f"{name} holds dates as text ({listing(dates, 3)}), and would become a factor with "
            f"{len(levels):,} levels. Convert it with pd.to_datetime(), or write as.Date({name}). "
            f"If a factor is meant, write factor({name})."
        )


def _count_numbers(values: Sequence[str]) -> int:
    """How many are numbers. Only one unit counts, since "1a", "1b" and "1c" are labels."""
    others = [v for v in values if not (_PLAIN_NUMBER.fullmatch(v) or _DRESSED_NUMBER.fullmatch(v))]
    units = Counter(found[1] for value in others if (found := _MEASUREMENT.fullmatch(value)))
    return len(values) - len(others) + max(units.values(), default=0)


def _refuse_numbers(name: str, levels: Sequence[str], sample: Sequence[str]) -> None:
    if 2 * _count_numbers(sample) <= len(sample):
        return
    strays = listing(level for level in levels if not _PLAIN_NUMBER.fullmatch(level))
    cause = (
        f"because of {strays}" if strays else f"though it holds only numbers ({listing(levels, 3)})"
    )
    raise DataError(
        f"{name} is text, {cause}, and would become a factor with {len(levels):,} levels. "
        "Mend the values and convert it with pd.to_numeric(), or name the marks of missing "
        f"values in na_strings= when the file is read. If a factor is meant, write factor({name})."
    )


def _plain_case(level: str) -> str:
    return level.strip().casefold()


def _refuse_twins(name: str, levels: Sequence[str]) -> None:
    spellings = defaultdict(list)
    for level in levels:
        plain = _plain_case(unicodedata.normalize("NFKC", level))
        spellings[plain.removesuffix(".") or plain].append(level)
    for twins in spellings.values():
        if len(twins) > 1:
            difference, remedy = _difference(*twins[:2])
            raise DataError(
                f"{name} has levels that differ only by {difference}: {listing(twins)}. "
                f"Merge them, as with {remedy}. If they are different groups, write factor({name})."
            )


def _difference(one: str, other: str) -> tuple[str, str]:
    """What sets two spellings of a level apart, and the pandas call that removes it."""
    one, other = _plain_case(one), _plain_case(other)
    if one == other:
        return "letter case or outer blanks", ".str.strip().str.lower()"
    if one.endswith(".") != other.endswith("."):
        return "a full stop", '.str.removesuffix(".")'
    return "how their letters are encoded", '.str.normalize("NFKC")'
