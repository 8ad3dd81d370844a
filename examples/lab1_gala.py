"""Lab 1. What decides how many plant species a Galapagos island has? F-tests and intervals."""

import numpy as np

from regress import *

gala = data("gala")

# 1. Fit the five geographic predictors. Is any of them useful?
show(gala.head(6))
full = lm("Species ~ Area + Elevation + Nearest + Scruz + Adjacent", data=gala)
print(summary(full))
null = lm("Species ~ 1", data=gala)
print(anova(null, full))

# 2. Work the same test by hand, from the two residual sums of squares.
rss0 = deviance(null)
rss1 = deviance(full)
df0 = df_residual(null)
df1 = df_residual(full)
f = ((rss0 - rss1) / (df0 - df1)) / (rss1 / df1)
show([rss0, rss1])
show(f)
show(pf(f, df0 - df1, df1, lower_tail=False))

# 3. Can both distances go? For one predictor, check that F is the square of t.
near = update(full, ". ~ . - Nearest - Scruz")
print(anova(near, full))
print(anova(update(full, ". ~ . - Area"), full))
show(coef(summary(full)).loc["Area", "t value"] ** 2)

# 4. Do an island's own area and its neighbour's have the same coefficient?
pooled = lm("Species ~ I(Area + Adjacent) + Elevation + Nearest + Scruz", data=gala)
print(anova(pooled, full))

# 5. A colleague expects one more species for every four metres of height. Test that with an
#    offset, then with a t statistic.
fixed = lm("Species ~ Area + offset(0.25 * Elevation) + Nearest + Scruz + Adjacent", data=gala)
print(anova(fixed, full))
se = np.sqrt(diag(vcov(full)))
t = (coef(full)["Elevation"] - 0.25) / se["Elevation"]
show(2 * pt(-abs(t), df1))

# 6. Give intervals for the coefficients, one of them by hand, and for an island not yet surveyed.
print(confint(full))
show(coef(full)["Elevation"] + np.array([-1, 1]) * qt(0.975, df1) * se["Elevation"])
print(confint(full, "Adjacent", level=0.99))
island = {"Area": 15, "Elevation": 400, "Nearest": 5, "Scruz": 60, "Adjacent": 10}
print(predict(full, island, interval="confidence"))
print(predict(full, island, interval="prediction"))

# 7. The F-test assumes normal errors. Test the two distances without that assumption: how often
#    does a shuffled response give a larger F?
distances = lm("Species ~ Nearest + Scruz", data=gala)
observed = summary(distances)["fstatistic"]
print(observed)
set_seed(2024)
shuffled = np.zeros(4000)
for i in range(4000):
    refit = lm("sample(Species) ~ Nearest + Scruz", data=gala)
    shuffled[i] = summary(refit)["fstatistic"]["value"]
show(mean(shuffled > observed["value"]))
show(pf(observed["value"], observed["numdf"], observed["dendf"], lower_tail=False))
print(quantile(shuffled, [0.5, 0.9, 0.95, 0.99]))
