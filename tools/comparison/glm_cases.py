"""Random generalised linear models, on the terms and options of the linear ones."""

from tools.comparison.cases import Case, Writer, both, head

# The family, and a response that suits it. In these {x} is a numeric column.
_BINARY = ("I({x}>{middle})", "factor({x}>{middle})", "as.numeric({x}<{middle})")
_COUNTS = ("round(20*abs({x})/{top})",)
_SHARES = ("cbind(round(9*abs({x})/{top}),12-round(9*abs({x})/{top}))",)
_AMOUNTS = ("I(abs({x})+{top}/9)",)
_FAMILIES = (
    *[("binomial", _BINARY + _SHARES)] * 4,
    *((f'binomial(link="{link}")', _BINARY + _SHARES) for link in ("probit", "cloglog", "cauchit")),
    ("quasibinomial", _BINARY + _SHARES),
    *((family, _COUNTS) for family in ("poisson", '"poisson"', 'poisson("sqrt")', "quasipoisson")),
    *((family, _AMOUNTS) for family in ("gaussian", 'gaussian("log")', "Gamma", 'Gamma("log")')),
    *((family, _AMOUNTS) for family in ('inverse_gaussian("log")', 'quasi("log","mu")')),
)
_VERBS = (
    *map(both, ("m", "vcov(m)", "logLik(m)", "BIC(m)", "anova(m)", "confint(m)", "deviance(m)")),
    *map(both, ('anova(m, test="Rao")', "drop1(m)", 'drop1(m, test="Chisq")', "extractAIC(m)")),
    both("confint_default(m)", "confint.default(m)"),
    both('anova(update(m, ". ~ 1"), m)', "anova(update(m, . ~ 1), m)"),
    *map(head, ("fitted(m)", "residuals(m)", "hatvalues(m)", "rstandard(m)", "rstudent(m)")),
    *(head(f'residuals(m, type="{kind}")') for kind in ("pearson", "working", "response")),
    *(head("dfbetas(m)"), head("cooks_distance(m)", "cooks.distance(m)"), head("weights(m)")),
)
_PREDICTIONS = (
    both("predict(m, d.head(4))", "predict(m, head(d, 4))"),
    both(
        'predict(m, d.tail(3), type="response", se_fit=True)',
        'predict(m, tail(d, 3), type = "response", se.fit = TRUE)',
    ),
)


def random_glm_case(name: str) -> Case:
    """The case that this name seeds."""
    writer = Writer(name)
    family, responses = writer.random.choice(_FAMILIES)
    column = writer.frame[writer.response]
    left = writer.random.choice(responses).format(
        x=writer.response, middle=f"{column.mean():.3g}", top=f"{column.abs().max():.2g}"
    )
    formula, arguments = f"{left}~{writer.right_side()}", writer.arguments()
    python, r = ("".join(f", {each[side]}" for each in arguments) for side in (0, 1))
    lines = [
        *writer.options(),
        (
            f'm = glm("{formula}", {family}, d{python})',
            f"m <- glm({formula}, {family.replace('_', '.')}, d{r})",
        ),
        both("summary(m)"),
        *writer.random.sample(_VERBS + _PREDICTIONS * (2 * writer.is_replayed), 3),
    ]
    return Case(name, writer.data_set, *map(tuple, zip(*lines, strict=True)))
