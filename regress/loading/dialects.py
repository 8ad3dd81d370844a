"""R's ways of quoting, commenting and separating, in the form that csv and pandas read."""

import csv
import io
import re
from typing import Any, NamedTuple


class Dialect(NamedTuple):
    """One separator, at most one quote, and whether blanks before a cell are passed over."""

    sep: str
    quote: str
    skips_blanks: bool

    def options(self) -> dict[str, Any]:
        """The arguments that ``csv.reader`` and ``pd.read_csv`` share."""
        return {
            "delimiter": self.sep,
            "quotechar": self.quote or None,
            "quoting": csv.QUOTE_MINIMAL if self.quote else csv.QUOTE_NONE,
            "skipinitialspace": self.skips_blanks,
        }


def standardised(
    lines: list[str], skip: int, sep: str, quotes: str, comment: str, strip_white: bool
) -> tuple[list[str], Dialect]:
    """The lines without comments and with one kind of quote. Each keeps its number.

    An empty `sep` stands for any run of blanks. A quote counts only if it encloses a whole cell,
    so the apostrophe of O'Brien is text.
    """
    dialect = Dialect(sep or " ", quotes[:1], strip_white or not sep)
    text = "".join(lines[skip:])
    is_padded = not strip_white and f" {dialect.quote}" in text
    if sep and len(quotes) < 2 and not (comment and comment in text) and not is_padded:
        return lines, dialect

    edge = re.escape(sep or " \t") + "\n"
    padding = " *+" if sep.strip(" ") else ""
    # Between blanks R escapes a quote with a backslash, and between separators by doubling it.
    inside = "(?:[^{0}]++|{0}{0})*+" if sep else r"(?:[^{0}\\]++|\\{0}?)*+"
    quoted = "|".join(f"{{0}}{inside}{{0}}".format(re.escape(quote)) for quote in quotes)
    cell = (
        rf"(?<![^{edge}])({padding})({quoted or '(?!)'})(?={padding}[{edge}{re.escape(comment)}])"
    )
    remark = rf"|{re.escape(comment)}.*" if comment else ""
    tab = "" if sep else "|\t"

    def rewritten(found: re.Match[str]) -> str:
        if found[2] is None:
            return " " * (found[0] == "\t")
        quote, content = found[2][0], found[2][1:-1]
        content = found[1] + content.replace(quote * 2 if sep else "\\" + quote, quote)
        return dialect.quote + content.replace(dialect.quote, dialect.quote * 2) + dialect.quote

    body = io.StringIO(re.sub(cell + remark + tab, rewritten, text)).readlines()
    return lines[:skip] + (body if sep else [line.strip() + "\n" for line in body]), dialect
