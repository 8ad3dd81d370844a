"""Random formulas, options and verbs over the bundled data, written in Python and in R."""

import json
import random
from dataclasses import dataclass
from functools import cache

import pandas as pd

from regress import data

DATA_SETS = (
    *("gala", "savings", "prostate", "teengamb", "sat", "fruitfly", "hips", "chredlin", "chmiss"),
    *("seatpos", "coagulation", "oatvar", "rats", "pulp", "sexab", "cheddar", "worldcup", "psid"),
    *("mtcars", "iris", "airquality", "ToothGrowth", "warpbreaks", "trees", "swiss", "esoph"),
    *("CO2", "npk", "ChickWeight", "stackloss", "longley", "attitude", "rock", "penguins"),
    *("Cars93", "crabs", "birthwt", "cats", "whiteside", "survey", "quine", "cabbages"),
    *("Auto", "Carseats", "Hitters", "Credit", "Prestige", "Salaries", "Moore", "Davis", "gss"),
)

# In these, {x} and {z} are numeric columns, {g} is a factor and {level} one of its levels.
_NUMERIC = (
    *["{x}"] * 16,
    *(
        "I({x}^2)",
        "I({x}/1000)",
        "I(1e5*{x})",
        "I({x}+{z})",
        "I({x}*{z})",
        "I(-{x})",
        "exp({x}/{top})",
    ),
    *("abs({x}-{middle})", "pmax({x}-{middle},0)", "pmin({x},{middle})", "sin({x})", "I({x}%%3)"),
    *(
        "I({x}%/%2)",
        "I({x}>{middle})",
        "I({x}>{middle}&{z}!=0)",
        "round({x})",
    ),
    *(
        "ifelse({x}<{middle},'low','high')",
        "ifelse({x}<{middle},0,{x})",
        "scale({x})",
        "poly({x},2)",
    ),
    *("poly({x},degree=3)", "poly({x},2,raw=TRUE)", "poly({x},{z},degree=2)", "bs({x},df=4)"),
    *(
        "bs({x},degree=1,knots={middle})",
        "bs({x},6)",
        "ns({x},2)",
        "ns({x},df=4)",
        "cbind({x},{z})",
    ),
    *("cut({x},c(-Inf,{middle},Inf))", "offset({x}/{top})", "scale({x},scale=FALSE)"),
)
_POSITIVE = ("log({x})", "sqrt({x})", "I(1/{x})", "log({x},2)", "log10({x})", "I({x}^-0.5)")
# R would compute these afresh on new data, so they never meet predict() with newdata.
_NOT_REPLAYED_BY_R = (
    "I({x}-mean({x}))",
    "cut({x},3)",
    "I({x}>median({x}))",
    "I(scale({x})^2)",
    "polym({x},{z},degree=2)",
)
_FACTOR = (
    *["{g}"] * 10,
    *("factor({g})", "as.factor({g})", "ordered({g})", "I({g}=='{level}')", "as.character({g})"),
    *("I({g}%in%c('{level}','none'))", "relevel(factor({g},ordered=FALSE),ref='{level}')"),
)
_CODED_FACTOR = (
    "C({g},contr.sum)",
    "C({g},helmert)",
    "C({g},contr.treatment,base=2)",
    "as.numeric({g})",
)
_RESPONSES = (*["{x}"] * 8, "{x}/1000", "I({x}*1000)", "{x}^2", "-{x}", "scale({x})", "{x}-{z}")
_CONTRASTS = ("contr.sum", "contr.helmert", "contr.poly", "contr.SAS", "contr.treatment")


def both(python: str, r: str | None = None) -> tuple[str, str]:
    """A line in Python and in R."""
    return python, r or python


def head(python: str, r: str | None = None) -> tuple[str, str]:
    """The same for the first rows of a result."""
    return f"{python}.head(7)", f"head({r or python}, 7)"


_FOR_SEVERAL_RESPONSES = (
    *map(both, ("m", "coef(m)", "anova(m)", "vcov(m)", "confint(m)", "sigma(m)", "deviance(m)")),
    *(head("residuals(m)"), head("fitted(m)"), both("formula(m)"), both("nobs(m)")),
    both('anova(update(m, ". ~ 1"), m)', "anova(update(m, . ~ 1), m)"),
)
_VERBS = (
    *_FOR_SEVERAL_RESPONSES,
    *map(both, ("sumary(m)", "logLik(m)", "AIC(m)", "BIC(m)", "coef(summary(m))")),
    both("summary(m, correlation=True)", "summary(m, correlation = TRUE)"),
    both("confint(m, level=0.9)"),
    both('update(m, "log(abs(.) + 1) ~ . - 1")', "update(m, log(abs(.) + 1) ~ . - 1)"),
    both('anova(m, update(m, ". ~ 1"), test="Chisq")', 'anova(m, update(m, . ~ 1), test="Chisq")'),
    head("model_matrix(m)", "model.matrix(m)"),
    head('residuals(m, type="pearson")'),
    head('predict(m, interval="confidence")'),
    head('predict(m, type="terms")'),
    head('residuals(m, type="partial")'),
    ("predict(m, se_fit=True)", "predict(m, se.fit = TRUE)"),
)
_PREDICTIONS = (
    both("predict(m, d.head(1), se_fit=True)", "predict(m, head(d, 1), se.fit = TRUE)"),
    both("predict(m, d.head(4))", "predict(m, head(d, 4))"),
    both("predict(m, d.tail(3), se_fit=True)", "predict(m, tail(d, 3), se.fit = TRUE)"),
    both('predict(m, d.head(3), interval="pred")', 'predict(m, head(d, 3), interval = "pred")'),
    both('predict(m, d.head(3), type="terms")', 'predict(m, head(d, 3), type = "terms")'),
)
_DIAGNOSTICS = (
    *map(head, ("hatvalues(m)", "rstandard(m)", "rstudent(m)", "dffits(m)", "covratio(m)")),
    *(head("dfbeta(m)"), head("dfbetas(m)"), head("cooks_distance(m)", "cooks.distance(m)")),
    both("summary(influence_measures(m))", "summary(influence.measures(m))"),
    *map(both, ("drop1(m)", 'drop1(m, test="F")', "extractAIC(m)", "step(m)", "step(m, k=4)")),
)


@dataclass(frozen=True)
class Case:
    """The same lines in both languages."""

    name: str
    data_set: str
    python: tuple[str, ...]
    r: tuple[str, ...]


@cache
def _columns(name: str) -> tuple[pd.DataFrame, list[str], list[str]]:
    frame = data(name)
    numeric = [c for c in frame if frame[c].dtype.kind in "fi" and frame[c].nunique() > 6]
    factors = [c for c in frame if frame[c].dtype == "category" and 1 < frame[c].nunique() < 9]
    return frame, numeric, factors


class Writer:
    """Draws the parts of one case."""

    def __init__(self, name: str) -> None:
        self.random = random.Random(name)
        self.data_set = self.random.choice(DATA_SETS)
        self.frame, numeric, self.factors = _columns(self.data_set)
        self.response = self.random.choice(numeric)
        self.numeric = [column for column in numeric if column != self.response]
        self.is_replayed = True

    def chance(self, probability: float) -> bool:
        """Whether an event of this probability happens."""
        return self.random.random() < probability

    def numeric_term(self, templates: tuple[str, ...], x: str) -> str:
        """One of the templates, filled in for column `x`."""
        column = self.frame[x]
        z = self.random.choice(
            [other for other in self.numeric if other != x] or [f"sqrt(abs({x}))"]
        )
        template = self.random.choice(templates + _POSITIVE * bool(column.min() > 0))
        self.is_replayed &= template not in _NOT_REPLAYED_BY_R
        return template.format(
            x=x, z=z, middle=f"{column.mean():.3g}", top=f"{column.abs().max():.2g}"
        )

    def variable(self, column: str) -> str:
        """A term made from one column."""
        if column in self.numeric:
            return self.numeric_term(_NUMERIC + _NOT_REPLAYED_BY_R, column)
        level = self.random.choice(list(self.frame[column].dropna().unique()))
        return self.random.choice(_FACTOR + _CODED_FACTOR).format(g=column, level=level)

    def right_side(self) -> str:
        """Up to four terms, joined at random."""
        pool = self.numeric + self.factors
        if len(self.frame.columns) <= min(9, len(pool) + 1) and self.chance(0.1):
            return self.random.choice([".", f".-{pool[0]}", f".+{self.variable(pool[-1])}"])
        columns = self.random.sample(pool, min(len(pool), self.random.randint(1, 4)))
        parts = [self.variable(column) for column in columns]
        while len(parts) > 1:
            place = self.random.randrange(len(parts) - 1)
            operator = self.random.choice([*"++++++**:/", "%in%"])
            joined = operator.join(parts[place : place + 2])
            shape = self.random.choice(["{}"] * 6 + ["({})", "({})^2"])
            parts[place : place + 2] = [shape.format(joined)]
        return self.random.choice(["{}"] * 10 + ["{}-1", "0+{}"]).format(parts[0])

    def arguments(self) -> list[tuple[str, str]]:
        """Each as Python and as R."""
        expressions = {}
        x = self.random.choice(self.numeric or [self.response])
        middle = f"{self.frame[x].quantile(0.3):.4g}"
        if self.chance(0.2):
            few = f"1:{self.random.randint(3, 9)}"
            expressions["subset"] = self.random.choice(["-c(2,5)", f"{x}>{middle}", "-(1:4)", few])
        if self.chance(0.2) and self.numeric:
            weights = [f"1/(1+abs({x}))", f"{x}^2+1", f"as.numeric({x}>{middle})"]
            expressions["weights"] = self.random.choice(weights)
        if self.chance(0.05) and self.numeric:
            expressions["offset"] = f"{x}/100"
        if self.chance(0.15):
            expressions["na_action"] = "na.exclude"
        return [(f'{k}="{v}"', f"{k.replace('_', '.')} = {v}") for k, v in expressions.items()]

    def options(self) -> list[tuple[str, str]]:
        """Calls of ``options``, each as Python and as R."""
        choices = []
        if self.chance(0.1):
            choices.append(both(f"digits={self.random.choice([3, 4, 5, 6, 8])}"))
        if self.chance(0.1):
            choices.append(both(f"width={self.random.randint(40, 120)}"))
        if self.chance(0.05):
            choices.append(both(f"scipen={self.random.choice([-1, 2, 6])}"))
        if self.chance(0.05):
            choices.append(both("show_signif_stars=False", "show.signif.stars = FALSE"))
        if self.chance(0.1):
            pair = json.dumps([self.random.choice(_CONTRASTS), "contr.poly"])
            choices.append(both(f"contrasts={pair}", f"contrasts = c({pair[1:-1]})"))
        return [(f"options({python})", f"options({r})") for python, r in choices]


def random_case(name: str, with_diagnostics: bool) -> Case:
    """The case that this name seeds."""
    writer = Writer(name)
    several = len(writer.numeric) > 2 and writer.chance(0.04)
    left = writer.numeric_term(_RESPONSES, writer.response)
    if several:
        left = f"cbind({writer.response},{writer.numeric.pop()})"
    formula, arguments = f"{left}~{writer.right_side()}", writer.arguments()
    plain = [g for g in writer.factors if g in formula.replace("~", "+").split("+")]
    if plain and writer.chance(0.2):
        coding = writer.random.choice(_CONTRASTS)
        arguments.append(
            (
                f'contrasts={{"{plain[0]}": "{coding}"}}',
                f'contrasts = list({plain[0]} = "{coding}")',
            )
        )
    python, r = ("".join(f", {each[side]}" for each in arguments) for side in (0, 1))
    verbs = _VERBS + _PREDICTIONS * (2 * writer.is_replayed) + _DIAGNOSTICS * with_diagnostics
    lines = [
        *writer.options(),
        (f'm = lm("{formula}", d{python})', f"m <- lm({formula}, d{r})"),
        both("summary(m)"),
        *writer.random.sample(_FOR_SEVERAL_RESPONSES if several else verbs, 3),
    ]
    return Case(name, writer.data_set, *map(tuple, zip(*lines, strict=True)))
