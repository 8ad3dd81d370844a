"""Which terms a table or plot has, in what order and under what names."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from regress.arguments import checked_count, one_text
from regress.errors import ArgumentError, did_you_mean, listing
from regress.tables.modelsummary.get_estimates import Column

# A colon that is in no brackets and no ``::``.
_JOINT = re.compile(r"(?<!:):(?!:)(?![^()]*\))")


def lined_up(
    columns: Sequence[Column], coef_map: Any, coef_omit: Any, coef_rename: Any, joint: str = ":"
) -> list[pd.DataFrame]:
    """Each model's estimates on the same labelled rows. By default `joint` replaces colons."""
    spreads = {term for column in columns for term in column.spreads}
    found = dict.fromkeys(term for column in columns for term in column.estimates.index)
    terms = _not_omitted(sorted(found, key=spreads.__contains__), coef_omit)
    is_renamed = coef_rename is not None and coef_rename is not False
    if coef_map is not None and is_renamed:
        raise ArgumentError("coef_map renames terms too, so give it or coef_rename, not both.")
    if coef_map is not None:
        wanted = pairs("coef_map", coef_map)
        plain = {_plain(term): term for term in terms}
        labels = {plain[_plain(old)]: new for old, new in wanted.items() if _plain(old) in plain}
        if not labels:
            first = next(iter(wanted), "")
            raise ArgumentError(
                f"coef_map names no term of the models.{did_you_mean(first, terms)}"
            )
    elif is_renamed:
        labels = dict(zip(terms, _renamed([*map(_plain, terms)], coef_rename), strict=True))
    else:
        joined = set().union(*(column.interactions for column in columns))
        labels = {t: _plain(_JOINT.sub(joint, t) if t in joined else t) for t in terms}
    if not labels:
        raise ArgumentError("no terms are left to show.")
    return [_relabelled(column, labels) for column in columns]


def pairs(name: str, given: Any) -> dict[str, str]:
    """Old names and new ones. A list keeps the names that it holds."""
    if _is_named(given):
        return {str(old): str(new) for old, new in given.items()}
    return {text: text for text in texts(name, given)}


def _is_named(given: Any) -> bool:
    is_series = isinstance(given, pd.Series)
    return given.index.inferred_type == "string" if is_series else isinstance(given, Mapping)


def texts(name: str, given: Any) -> list[str]:
    """One string or several, as a list; None is none."""
    if given is None:
        return []
    several = given.values() if isinstance(given, Mapping) else given
    return [
        one_text(name, each) for each in (several if pd.api.types.is_list_like(given) else [given])
    ]


def pattern(name: str, given: Any) -> re.Pattern[str]:
    """A regular expression."""
    try:
        return given if isinstance(given, re.Pattern) else re.compile(one_text(name, given))
    except re.error as error:
        raise ArgumentError(f"{name} is not a valid regular expression: {error}.") from None


def _plain(term: str) -> str:
    return term.replace("`", "")


def _not_omitted(terms: list[str], omit: Any) -> list[str]:
    if omit is None:
        return terms
    if np.asarray(omit).dtype.kind not in "iuf":
        if np.size(omit) > 1:
            raise ArgumentError('coef_omit takes one pattern; join several with |, as in "wt|hp".')
        search = pattern("coef_omit", omit).search
        return [term for term in terms if not search(_plain(term))]
    signed = np.ravel(omit)
    places = {checked_count("coef_omit", abs(each), 1, len(terms)) for each in signed.tolist()}
    if (keeps := bool((signed < 0).any())) and (signed > 0).any():
        raise ArgumentError("coef_omit takes positions to omit or negative ones to keep, not both.")
    return [term for place, term in enumerate(terms, 1) if (place in places) == keeps]


def _renamed(terms: list[str], rename: Any) -> list[str]:
    if rename is True:
        raise ArgumentError('columns have no labels here; write coef_rename={"wt": "Weight"}.')
    given = rename(terms) if callable(rename) else rename
    if _is_named(given):
        new = {_plain(old): name for old, name in pairs("coef_rename", given).items()}
        return [
            new.get(term, ":".join(new.get(part, part) for part in _JOINT.split(term)))
            for term in terms
        ]
    names = texts("coef_rename", given)
    if len(names) != len(terms):
        raise ArgumentError(
            f"coef_rename must be a dict, or a name for each of the {len(terms)} terms "
            f"({listing(terms)}), not {len(names)}."
        )
    return names


def _relabelled(column: Column, labels: dict[str, str]) -> pd.DataFrame:
    table = column.estimates[column.estimates.index.isin(labels)].rename(index=labels)
    if twice := [label for label, count in Counter(table.index).items() if count > 1]:
        raise ArgumentError(f"model {column.name} would have two terms named {listing(twice)}.")
    return table.reindex(list(dict.fromkeys(labels.values())))
