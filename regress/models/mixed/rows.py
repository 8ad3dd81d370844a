"""What a mixed model gives for each row: predictions, simulated responses and leverage."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from regress.arguments import check_in_memory, checked_count, flag
from regress.base.factors import respelled
from regress.base.values import Coded, Floats, Positions, as_text
from regress.design.blocks import DesignRows
from regress.design.formulas import Formula, as_formula, is_formula
from regress.design.frame import ModelFrame, new_frame
from regress.design.rows import Rows
from regress.design.table import Table
from regress.errors import ArgumentError, DataError, choose, listing
from regress.inference.predict import doubtful_rows
from regress.language.deparser import deparse
from regress.language.syntax import Call, Node, Symbol
from regress.models.mixed.bars import parts_of
from regress.models.mixed.model import MixedModel
from regress.models.mixed.random_terms import RandomTerm
from regress.results.display import NamedList
from regress.results.labelled import NamedVector
from regress.rng.continuous import rnorm
from regress.rng.stream import seeded


class _Place(NamedTuple):
    """One term on some rows. The code is -1 for a new level; a row that is unknown has NaN."""

    values: Floats
    codes: Positions


def _chosen(model: MixedModel, re_form: Any) -> list[bool]:
    """Which terms `re_form` has."""
    if re_form is None:
        return [True] * len(model.random)
    if not is_formula(re_form):
        if np.ndim(re_form) or not pd.isna(re_form):
            raise ArgumentError(
                're_form takes None for all the random terms, NA or "~0" for none, or a formula '
                f'such as "~ (1 | g)", not {re_form!r:.80}.'
            )
        re_form = "~0"
    right = as_formula("~0" if re_form == "NA" else re_form).right
    if deparse(right) in ("0", "1"):
        return [False] * len(model.random)
    wanted = [bar.key for bar in parts_of(Formula(None, right)).bars]
    own = [term.bar.key for term in model.random]
    if not set(wanted) <= set(own):
        raise ArgumentError(
            f"re_form must repeat random terms as they stand in {model.formula().text}."
        )
    return [key in wanted for key in own]


def _labels(model: MixedModel, node: Node, table: Table) -> Any:
    """A grouping variable on new rows, where it may well have other levels."""
    match node:
        case Call("factor" | "as.factor", (argument,)) if argument.value:
            return _labels(model, argument.value, table)
        case Symbol(name) if name in table:
            return table[name]
        case Symbol(name):
            raise DataError(
                f"newdata has no column {name!r}. To predict for a typical group, without "
                'random effects, pass re_form="~0".'
            )
    return model.random_recipe.evaluate(node, table)


def _place(model: MixedModel, term: RandomTerm, table: Table, allows_new: bool) -> _Place:
    effects = term.bar.effects
    variables = {
        i: model.random_recipe.evaluate(effects.variables[i], table) for i in effects.predictors
    }
    values = DesignRows(term.design, ModelFrame(effects, variables, Rows(table.index))).matrix()
    texts = []
    for node, known in zip(term.bar.groups, term.labels, strict=True):
        text = as_text(value := _labels(model, node, table))
        texts.append(text if isinstance(value, Coded) else respelled(text, known))
    cells = [text.codes_in(known) for text, known in zip(texts, term.labels, strict=True)]
    codes = pd.MultiIndex.from_arrays(term.cells.T).get_indexer(pd.MultiIndex.from_arrays(cells))
    if not allows_new:
        is_missing = np.any([text.values < 0 for text in texts], axis=0)
        values[is_missing] = np.nan
        if len(new := np.flatnonzero((codes < 0) & ~is_missing)):
            names = (":".join(text.levels[text.values[i]] for text in texts) for i in new)
            raise DataError(
                f"newdata has new levels of {term.name}: {listing(dict.fromkeys(names))}. Pass "
                "allow_new_levels=True to predict for them as for a typical group."
            )
    return _Place(values, codes)


def _error_variances(model: MixedModel, x: Floats, z: Any) -> Floats:
    """The variance of each prediction's error, in units of σ²."""
    point = model.point
    scaled = z @ point.scaling
    fixed = (x @ model.setup.plain.inverse - scaled @ point.spherical_x) @ point.inverse
    return np.asarray(point.root.diagonal_blocks(scaled.T, 1)[:, 0, 0] + np.sum(fixed**2, axis=1))


def predict(
    object: MixedModel,
    newdata: Any = None,
    *,
    re_form: Any = None,
    random_only: bool = False,
    type: str = "link",
    allow_new_levels: bool = False,
    se_fit: bool = False,
) -> Any:
    """The fixed effects plus the random terms of `re_form` (lme4's ``predict``)."""
    model, setup = object, object.setup
    choose("type", type, ("link", "response"))  # The link is the identity.
    chosen, allows_new = _chosen(model, re_form), flag("allow_new_levels", allow_new_levels)
    if newdata is None:
        x, offset = setup.x, setup.rows.offset()
        places = [_Place(term.values, term.codes) for term in model.random]
    else:
        check_in_memory("predict", newdata)
        rows, table = (
            DesignRows(model.design, new_frame(model.recipe, newdata)),
            Table(newdata, "newdata"),
        )
        doubtful_rows(model, rows)
        x = rows.matrix()[:, model.kept]
        offset = 0.0 if rows.frame.offset is None else rows.frame.offset
        places = [
            _place(model, term, table, allows_new)
            if is_chosen
            else _Place(np.zeros((len(x), term.width)), np.full(len(x), -1))
            for term, is_chosen in zip(model.random, chosen, strict=True)
        ]
    if flag("random_only", random_only):
        x, offset = np.zeros(x.shape), 0.0
    parts = zip(model.random, places, chosen, strict=True)
    z = setup.joined([t.columns(v @ t.basis * is_in, codes) for t, (v, codes), is_in in parts])
    point = model.point
    values = x @ model.fixef().to_numpy() + offset + z @ (point.scaling @ point.spherical)

    def labelled(per_row: Floats) -> Any:
        return model.by_row(per_row) if newdata is None else NamedVector(per_row, table.index)

    if not flag("se_fit", se_fit):
        return labelled(values)
    errors = np.sqrt(point.variance * _error_variances(model, x, z))
    return NamedList({"fit": labelled(values), "se.fit": labelled(errors)})


def simulate(
    object: MixedModel,
    nsim: int = 1,
    seed: int | None = None,
    use_u: bool = False,
    re_form: Any = "~0",
) -> pd.DataFrame:
    """New responses. The terms of `re_form`, or with `use_u` all, keep their predicted effects."""
    model, rows, nsim = object, object.setup.rows, checked_count("nsim", nsim, 1)
    if flag("use_u", use_u):
        if re_form != "~0":
            raise ArgumentError("give use_u or re_form, not both.")
        re_form = None
    if rows.count < rows.row_count:
        raise DataError("rows of weight zero have no variance to simulate; fit without them.")
    chosen = _chosen(model, re_form)
    drawn = [t for t, is_kept in enumerate(chosen) if not is_kept]
    sizes = [model.random[t].count * model.random[t].width for t in drawn]
    with seeded(seed):
        spherical = rnorm(sum(sizes) * nsim).reshape(nsim, sum(sizes))
        noise = rnorm(rows.count * nsim).reshape(nsim, -1)
    noise /= 1 if rows.weights is None else np.sqrt(rows.weights)
    for t, draws in zip(drawn, np.split(spherical, np.cumsum(sizes, dtype=int), 1), strict=False):
        term = model.random[t]
        noise += (term.columns(term.values @ model.lowers[t], term.codes) @ draws.T).T
    means = model.without_gaps(predict(model, re_form=re_form)).to_numpy()
    names = [f"sim_{i + 1}" for i in range(nsim)]
    return pd.DataFrame(model.by_row((means + model.sigma() * noise).T, names))


def _leverage(model: MixedModel) -> Floats:
    setup = model.setup
    return _error_variances(model, setup.rows.weighted(setup.x), setup.layout.z)


def hatvalues(model: MixedModel) -> Any:
    """How far each fitted value follows its own response, at the estimated variances."""
    return model.by_row(_leverage(model))


def rstudent(model: MixedModel) -> Any:
    """As in lme4, each residual over its standard error, with no row left out of σ."""
    return model.by_row(model.pearson_residuals / model.sigma() / np.sqrt(1 - _leverage(model)))


def cooks_distance(model: MixedModel) -> Any:
    """Cook's distance, from the leverages and the number of fixed effects."""
    leverage = _leverage(model)
    left_out = model.pearson_residuals / (1 - leverage)
    return model.by_row(left_out**2 * leverage / (model.point.variance * max(model.rank, 1)))
