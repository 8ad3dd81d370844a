"""Tables of tests for mixed models: ``anova``, ``drop1`` and car's ``Anova``."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from regress.arguments import flag
from regress.dispatch import not_applicable
from regress.distributions import pchisq, pf
from regress.errors import ArgumentError, choose
from regress.fitting.model import Model
from regress.inference import anova as shared
from regress.inference.car_anova import aliasing_error, checked_type, hypotheses, wald_statistics
from regress.inference.lrtest import nested_models
from regress.language.deparser import deparse
from regress.language.scope import ArgumentText
from regress.models.linear.lm import LinearModel
from regress.models.mixed.degrees import Approximation
from regress.models.mixed.model import MixedModel
from regress.results.labelled import AnovaTable
from regress.selection.drop1_add1 import deletions
from regress.selection.search import Request, Search


def anova(
    object: MixedModel,
    *others: Any,
    refit: bool = True,
    model_names: Sequence[str] | None = None,
    test: str = "Chisq",
) -> AnovaTable:
    """One model's sequential F values, or likelihood-ratio tests between several."""
    choose("test", test, ("Chisq", "LRT"))  # Two names for the only test.
    if not others:
        return _sequential(object)
    models: list[Model] = shared.comparable([object, *others], "anova", Model)
    if not all(isinstance(each, MixedModel | LinearModel) for each in models):
        raise ArgumentError("anova() compares a mixed model with others from lmer() or lm().")
    names = [str(ArgumentText(shared.anova, i, model)) for i, model in enumerate(models)]
    if model_names is not None:
        names = list(map(str, np.atleast_1d(model_names)))
        if len(names) != len(models):
            raise ArgumentError(
                f"model_names must have a name for each of the {len(models)} models."
            )
    if len(set(names)) < len(names) or any(name.startswith("..") for name in names):
        names = [f"MODEL{i + 1}" for i in range(len(models))]
    if flag("refit", refit):
        models = [each.by_likelihood if isinstance(each, MixedModel) else each for each in models]
    elif not _have_one_criterion(models):
        raise ArgumentError(
            "REML criteria can be compared only between REML fits with the same fixed effects. "
            "Leave refit=False out."
        )
    ranked = sorted(zip(names, models, strict=True), key=lambda pair: pair[1].logLik().df)
    return _comparison(dict(ranked), object)


def _have_one_criterion(models: Sequence[Model]) -> bool:
    """A REML criterion is the likelihood of what the fixed effects leave, so it depends on them."""
    return len({m.kept_names if getattr(m, "is_reml", False) else None for m in models}) == 1


def lrtest(object: MixedModel, *others: Any) -> AnovaTable:
    """As for any model. REML fits must share their fixed effects."""
    models = nested_models(object, others, "lrtest")
    if not _have_one_criterion(models):
        reason = " by REML, beside one with other fixed effects; anova() refits them"
        raise not_applicable("lrtest", object, reason)
    return Model.lrtest(*models)


def _sequential(model: MixedModel) -> AnovaTable:
    effects = np.linalg.solve(model.covariance.root, model.fixef().to_numpy())
    assign, size = np.array(model.design.assign, int)[model.kept], len(model.terms.terms) + 1
    counts, sums = np.bincount(assign, None, size)[1:], np.bincount(assign, effects**2, size)[1:]
    labels = [label for label, n in zip(model.terms.labels, counts, strict=True) if n]
    counts, sums = counts[counts > 0], sums[counts > 0]
    columns = {"npar": counts, "Sum Sq": sums, "Mean Sq": sums / counts}
    columns["F value"] = sums / counts / model.point.variance
    return AnovaTable.build(columns, labels, "Analysis of Variance Table")


def _comparison(models: dict[str, Model], first: MixedModel) -> AnovaTable:
    likelihoods = np.array([float(each.logLik()) for each in models.values()])
    counts = np.array([each.logLik().df for each in models.values()], int)
    statistics = np.maximum(2 * np.diff(likelihoods, prepend=np.nan), 0)
    df = np.diff(counts, prepend=np.nan)
    columns = {
        "npar": counts,
        "AIC": [each.AIC() for each in models.values()],
        "BIC": [each.BIC() for each in models.values()],
        "logLik": likelihoods,
        "-2*log(L)": -2 * likelihoods,
        "Chisq": statistics,
        "Df": df,
        "Pr(>Chisq)": pchisq(statistics, np.where(df > 0, df, np.nan), lower_tail=False),
    }
    given = (name for name in ("data", "subset") if name in first.call.arguments)
    lines = [f"{name.title()}: {deparse(first.call.argument_node(name))}" for name in given]
    lines += ["Models:", *(f"{name}: {each.formula().text}" for name, each in models.items())]
    return AnovaTable.build(columns, list(models), "\n".join(lines))


def by_likelihood(model: MixedModel, request: Request) -> Search:
    """A search among the fixed terms, whose REML criteria could not be compared."""
    return Search(model.by_likelihood, request)


def drop1(
    object: MixedModel, scope: Any = None, scale: float = 0, test: str | None = "none", k: float = 2
) -> AnovaTable:
    """What the fit by maximum likelihood loses without each fixed term."""
    table = deletions(by_likelihood(object, Request("drop1", (), scale, k, test)), scope)
    names = {"Df": "npar", "Pr(>Chi)": "Pr(Chi)"}
    columns = {names.get(str(name), str(name)): each.to_numpy() for name, each in table.items()}
    return AnovaTable.build(columns, list(table.index), table.heading)


def Anova(mod: MixedModel, type: int | str = "II", test_statistic: str = "Chisq") -> AnovaTable:
    """Wald tests of each fixed term; "F" has Kenward and Roger's degrees of freedom."""
    kind, test = checked_type(mod, type), choose("test_statistic", test_statistic, ("Chisq", "F"))
    if mod.aliased_names:
        raise aliasing_error(mod, "Wald tests need a model without them.")
    if test == "Chisq":
        labels, statistics, df = wald_statistics(mod, kind, mod.vcov().to_numpy())
        p_values = pchisq(statistics, df, lower_tail=False)
        columns, title = {"Chisq": statistics, "Df": df, "Pr(>Chisq)": p_values}, "chisquare tests"
    else:
        approximation, rows = Approximation.kenward_roger(mod), {}
        root, identity = approximation.root, np.eye(mod.rank)
        covariance = root @ approximation.adjusted @ root.T
        for label, tested, ignored in hypotheses(mod, kind):
            # The part of the term's coefficients that those of the terms above it do not predict.
            slopes = np.linalg.solve(
                covariance[np.ix_(ignored, ignored)], covariance[np.ix_(ignored, tested)]
            )
            f, residual_df, _ = approximation.f_test(
                mod, identity[tested] - slopes.T @ identity[ignored]
            )
            rows[label] = (
                f,
                len(tested),
                residual_df,
                pf(f, len(tested), residual_df, lower_tail=False),
            )
        columns = dict(
            zip(("F", "Df", "Df.res", "Pr(>F)"), zip(*rows.values(), strict=True), strict=True)
        )
        labels, title = list(rows), "F tests with Kenward-Roger df"
    heading = f"Analysis of Deviance Table (Type {kind} Wald {title})\n\n"
    return AnovaTable.build(columns, labels, heading + shared.response_heading(mod))
