"""ANOVA tables of every kind under broom's column names."""

import re

import pandas as pd

from regress.errors import ArgumentError
from regress.printing.containers import label_text
from regress.results.labelled import AnovaTable
from regress.tables.tidy import numbered

_NAMES = {
    "Df": "df",
    "Res.Df": "df.residual",
    "RSS": "rss",
    "Sum Sq": "sumsq",
    "Sum of Sq": "sumsq",
    "Mean Sq": "meansq",
    "F": "statistic",
    "F value": "statistic",
    "Chisq": "statistic",
}


def _tidy_name(label: str) -> str:
    if label.startswith("Pr("):
        return "p.value"
    return _NAMES.get(label, label.replace(" ", "."))


def _renamed(table: AnovaTable) -> pd.DataFrame:
    """The columns of the table as a plain frame."""
    return numbered(pd.DataFrame(table).rename(columns=_tidy_name))


def tidy_anova(table: AnovaTable) -> pd.DataFrame:
    """One row for each term, model or hypothesis."""
    frame = _renamed(table)
    terms = [label_text(label).strip() for label in table.index]
    # Compared models are numbered in the rows, and spelled out only in the heading.
    models = re.findall(r"(?m)^Model +\d+: (.*(?:\n +.*)*)", table.heading)
    if len(models) == len(terms):
        terms = [re.sub(r" *\n +", " ", formula) for formula in models]
    frame.insert(0, "term", terms)
    return frame


def glance_anova(table: AnovaTable) -> pd.DataFrame:
    """The residuals of the last model that was tested."""
    frame = _renamed(table).rename(columns={"rss": "deviance"})
    if not {"deviance", "df.residual"} <= set(frame.columns):
        raise ArgumentError("glance() takes a comparison of models, not the table of one.")
    tested = frame[frame["statistic"].notna()] if "statistic" in frame else frame.iloc[1:]
    return numbered(tested[["deviance", "df.residual"]])
