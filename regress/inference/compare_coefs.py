"""The estimates of several models, side by side."""

import textwrap
from typing import Any, ClassVar

import numpy as np
import pandas as pd

from regress.arguments import checked_count, flag
from regress.dispatch import checked_model, verb
from regress.distributions import pnorm
from regress.fitting.model import Model
from regress.inference.confint import standard_errors
from regress.printing.containers import label_texts
from regress.printing.layout import matrix_text
from regress.printing.numbers import format_numbers, format_p_values
from regress.results.labelled import NamedMatrix
from regress.settings import settings


class ComparedCoefficients(NamedMatrix):
    """A matrix that prints as car's table does. Its slices are ordinary."""

    _metadata: ClassVar[list[str]] = [*pd.DataFrame._metadata, "text"]
    text: str = ""

    def __repr__(self) -> str:
        return self.text


@verb
def compareCoefs(
    model: Model,
    *others: Model,
    se: bool = True,
    zvals: bool = False,
    pvals: bool = False,
    print: bool = True,
    digits: int = 3,
) -> NamedMatrix:
    """The estimates of models, lined up by name (car's ``compareCoefs``).

    Parameters
    ----------
    model, *others : model
    se, zvals, pvals : bool
        Whether to add the standard errors, their ratios to the estimates, and normal p-values.
    print : bool
        Whether the result prints as car's table, or as the plain matrix that it is.
    digits : int

    Returns
    -------
    NamedMatrix

    Examples
    --------
    >>> mtcars = data("mtcars")
    >>> compareCoefs(lm("mpg ~ wt", mtcars), lm("mpg ~ wt + hp", mtcars))["Model 2"].round(2)
    (Intercept)          wt          hp
          37.23       -3.88       -0.03
    """
    models = [checked_model(each, "compareCoefs", Model) for each in (model, *others)]
    estimates = [each.estimates() for each in models]
    names = list(dict.fromkeys(name for each in estimates for name in each.index))
    values, errors = np.full((2, len(names), len(models)), np.nan)
    for j, each in enumerate(estimates):
        places = pd.Index(names).get_indexer(each.index)
        values[places, j], errors[places, j] = each, standard_errors(models[j])
    z = values / errors
    p = 2 * np.reshape(pnorm(-np.abs(z).ravel()), z.shape)
    wanted = (True, flag("se", se), flag("zvals", zvals), flag("pvals", pvals))
    every = {"Model": values, "SE": errors, "z": z, "Pr(>|z|)": p}
    kinds = {kind: part for (kind, part), is_in in zip(every.items(), wanted, strict=True) if is_in}
    columns = {
        f"{kind} {j + 1}": part[:, j] for j in range(len(models)) for kind, part in kinds.items()
    }
    if not flag("print", print):
        return NamedMatrix(columns, names)
    table = ComparedCoefficients(columns, names)
    body = _table(names, kinds, checked_count("digits", digits, 1, 22))
    table.text = f"Calls:\n{_calls(models)}\n\n{body}"
    return table


def _calls(models: list[Model]) -> str:
    numbers = [f"{j + 1}: " * (len(models) > 1) for j in range(len(models))]
    lines = (
        " ".join(f"{number}{model.call!r}".split())
        for number, model in zip(numbers, models, strict=True)
    )
    wrapper = textwrap.TextWrapper(
        settings.width - 5, subsequent_indent="  ", break_on_hyphens=False
    )
    return "\n".join(" \n".join(wrapper.wrap(line)) for line in lines)


def _table(names: list[str], kinds: dict[str, Any], digits: int) -> str:
    labels, rows, count = list[str](), list[list[str]](), kinds["Model"].shape[1]
    p_values = format_p_values(np.ravel(kinds.get("Pr(>|z|)", [])), digits - 1)
    for i, name in enumerate(label_texts(names)):
        # An estimate shares its decimals with its error, and with those of the other models.
        shared = [part[i] for kind, part in kinds.items() if kind in ("Model", "SE")]
        texts = np.reshape(format_numbers(np.ravel(shared), digits), (-1, count)).tolist()
        texts += [format_numbers(np.round(kinds["z"][i], digits), digits)] if "z" in kinds else []
        texts += [p_values[i * count : (i + 1) * count]] if p_values else []
        is_absent = np.isnan(kinds["Model"][i])
        rows += [np.where(is_absent, "", np.char.strip(each)).tolist() for each in texts]
        labels += [name, *list(kinds)[1:]]
        if len(kinds) > 1:
            labels, rows = [*labels, ""], [*rows, [""] * count]
    return matrix_text(
        labels, [f"Model {j + 1}" for j in range(count)], np.transpose(rows).tolist()
    )
