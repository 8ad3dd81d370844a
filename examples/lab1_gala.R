# Lab 1. What decides how many plant species a Galapagos island has? F-tests and intervals.
library(faraway)
data(gala)

# 1. Fit the five geographic predictors. Is any of them useful?
head(gala)
full <- lm(Species ~ Area + Elevation + Nearest + Scruz + Adjacent, data = gala)
summary(full)
null <- lm(Species ~ 1, data = gala)
anova(null, full)

# 2. Work the same test by hand, from the two residual sums of squares.
rss0 <- deviance(null)
rss1 <- deviance(full)
df0 <- df.residual(null)
df1 <- df.residual(full)
f <- ((rss0 - rss1) / (df0 - df1)) / (rss1 / df1)
c(rss0, rss1)
f
pf(f, df0 - df1, df1, lower.tail = FALSE)

# 3. Can both distances go? For one predictor, check that F is the square of t.
near <- update(full, . ~ . - Nearest - Scruz)
anova(near, full)
anova(update(full, . ~ . - Area), full)
coef(summary(full))["Area", "t value"]^2

# 4. Do an island's own area and its neighbour's have the same coefficient?
pooled <- lm(Species ~ I(Area + Adjacent) + Elevation + Nearest + Scruz, data = gala)
anova(pooled, full)

# 5. A colleague expects one more species for every four metres of height. Test that with an
#    offset, then with a t statistic.
fixed <- lm(Species ~ Area + offset(0.25 * Elevation) + Nearest + Scruz + Adjacent, data = gala)
anova(fixed, full)
se <- sqrt(diag(vcov(full)))
t <- (coef(full)[["Elevation"]] - 0.25) / se[["Elevation"]]
2 * pt(-abs(t), df1)

# 6. Give intervals for the coefficients, one of them by hand, and for an island not yet surveyed.
confint(full)
coef(full)[["Elevation"]] + c(-1, 1) * qt(0.975, df1) * se[["Elevation"]]
confint(full, "Adjacent", level = 0.99)
island <- data.frame(Area = 15, Elevation = 400, Nearest = 5, Scruz = 60, Adjacent = 10)
predict(full, island, interval = "confidence")
predict(full, island, interval = "prediction")

# 7. The F-test assumes normal errors. Test the two distances without that assumption: how often
#    does a shuffled response give a larger F?
distances <- lm(Species ~ Nearest + Scruz, data = gala)
observed <- summary(distances)$fstatistic
observed
set.seed(2024)
shuffled <- numeric(4000)
for (i in 1:4000) {
  refit <- lm(sample(Species) ~ Nearest + Scruz, data = gala)
  shuffled[i] <- summary(refit)$fstatistic["value"]
}
mean(shuffled > observed["value"])
pf(observed[["value"]], observed[["numdf"]], observed[["dendf"]], lower.tail = FALSE)
quantile(shuffled, c(0.5, 0.9, 0.95, 0.99))
