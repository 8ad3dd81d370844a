"""R's rules for brackets and operators, for the lines of a port where Python's would differ."""

from regress.results.display import NamedList, PlainList
from regress.rules.constants import LETTERS, letters, month_abb, month_name
from regress.rules.paragraphs import prose
from regress.rules.wrapper import R

__all__ = ["LETTERS", "NamedList", "PlainList", "R", "letters", "month_abb", "month_name", "prose"]
