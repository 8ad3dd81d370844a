"""R's rules for brackets and operators, for the lines of a port where Python's would differ."""

from regress.results.display import PlainList
from regress.rules.columns import column
from regress.rules.constants import LETTERS, letters, month_abb, month_name
from regress.rules.wrapper import R

__all__ = ["LETTERS", "PlainList", "R", "column", "letters", "month_abb", "month_name"]
