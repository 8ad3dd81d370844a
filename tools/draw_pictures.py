"""Redraw the pictures of docs/plots.md: python tools/draw_pictures.py."""

from pathlib import Path

import matplotlib.pyplot as plt

import regress as rg

IMAGES = Path(__file__).parent.parent / "docs" / "images"


def three_panels():
    """A row of three Axes."""
    return plt.subplots(1, 3, figsize=(11, 3.4), layout="constrained")[1]


def main():
    """Draw each picture and save it."""
    cars, savings = rg.data("cars"), rg.data("savings")
    model = rg.lm("sr ~ pop15 + pop75 + dpi + ddpi", savings)

    scatter = three_panels()
    rg.plot("dist ~ speed", cars, ax=scatter[0])
    rg.abline(rg.lm("dist ~ speed", cars), col="red", ax=scatter[0])
    rg.plot("breaks ~ tension", rg.data("warpbreaks"), ax=scatter[1])
    rg.plot_fit(rg.lm("dist ~ poly(speed, 2)", cars), ax=scatter[2])

    checks = three_panels()
    rg.qqline(rg.residuals(model), ax=rg.qqnorm(rg.residuals(model), ax=checks[0]))
    rg.halfnorm(rg.hatvalues(model), labs=savings.index, ylab="Leverages", ax=checks[1])
    rg.boxcox(model, [0.25 * step for step in range(1, 8)], ax=checks[2])

    terms = three_panels()
    rg.termplot(model, terms="pop15", partial_resid=True, se=True, ax=terms[0])
    rg.avPlots(model, "pop15", ax=terms[1])
    rg.confidenceEllipse(model, ["pop15", "pop75"], ax=terms[2])

    amounts, waiting = three_panels(), rg.data("faithful")["waiting"]
    rg.hist(waiting, probability=True, ax=amounts[0])
    rg.lines(rg.density(waiting), col="red", ax=amounts[0])
    rg.boxplot("len ~ supp", rg.data("ToothGrowth"), ax=amounts[1])
    rg.barplot(rg.data("VADeaths"), beside=True, legend_text=True, ylim=[0, 130], ax=amounts[2])

    figures = {"scatter": scatter[0].figure, "checks": checks[0].figure, "terms": terms[0].figure}
    figures["distributions"] = amounts[0].figure
    for name, figure in {"diagnostics": rg.plot(model), **figures}.items():
        figure.savefig(IMAGES / f"{name}.png", dpi=80, metadata={"Software": None})


if __name__ == "__main__":
    main()
