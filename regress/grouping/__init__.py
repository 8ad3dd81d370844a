"""Tables of counts, and statistics by group. Some take formulas, so they stand above design/."""

from regress.grouping.aggregation import aggregate
from regress.grouping.counting import as_table, table, xtabs
from regress.grouping.flat_tables import ftable
from regress.grouping.margins import addmargins, margin_table, marginSums, prop_table, proportions
from regress.grouping.splitting import by, split, tapply

__all__ = [
    "addmargins",
    "aggregate",
    "as_table",
    "by",
    "ftable",
    "marginSums",
    "margin_table",
    "prop_table",
    "proportions",
    "split",
    "table",
    "tapply",
    "xtabs",
]
