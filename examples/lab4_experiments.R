# Lab 4. A blocked and a factorial experiment, through to comparisons of means.
library(faraway)
library(car)
library(emmeans)

# Part A. Eight varieties of oats, each sown once in each of five blocks.
data(oatvar)

# 1. Look at the mean yields. Do the varieties rank alike in every block?
tapply(oatvar$yield, oatvar$block, mean)
tapply(oatvar$yield, oatvar$variety, mean)
interaction.plot(oatvar$variety, oatvar$block, oatvar$yield)

# 2. Test the varieties, with and without the blocks. How many times as many plots would the same
#    precision have needed without blocking?
blocked <- aov(yield ~ block + variety, data = oatvar)
summary(blocked)
unblocked <- aov(yield ~ variety, data = oatvar)
summary(unblocked)
sigma(unblocked)^2 / sigma(blocked)^2

# 3. Check the errors, then tabulate the means with the standard error of a difference.
qqnorm(residuals(blocked))
qqline(residuals(blocked))
shapiro.test(residuals(blocked))
model.tables(blocked, "means", se = TRUE)

# 4. Which varieties differ? Find Tukey's margin by hand, and list the pairs that exceed it.
qtukey(0.95, 8, df.residual(blocked)) * sigma(blocked) / sqrt(5)
tukey <- TukeyHSD(blocked, "variety")
tukey$variety[tukey$variety[, "p adj"] < 0.05, ]
plot(tukey)

# 5. Variety 1 is the one now grown. Compare each of the others with it.
contrast(emmeans(blocked, ~ variety), "trt.vs.ctrl", ref = 1)

# Part B. Breaks in weaving, for two wools at three tensions, with nine looms in each cell.
data(warpbreaks)

# 6. The spread grows with the mean. Which power of the response does Box-Cox suggest?
leveneTest(breaks ~ wool * tension, data = warpbreaks)
raw <- lm(breaks ~ wool * tension, data = warpbreaks)
profile <- MASS::boxcox(raw, lambda = seq(-1, 1, by = 0.25), plotit = FALSE)
profile$x[which.max(profile$y)]

# 7. On the log scale, does the effect of tension depend on the wool?
logged <- lm(log(breaks) ~ wool * tension, data = warpbreaks)
anova(logged)
interaction.plot(warpbreaks$tension, warpbreaks$wool, log(warpbreaks$breaks))

# 8. Compare the tensions within each wool, as ratios of breaks, and test one planned contrast.
means <- emmeans(logged, ~ tension | wool, type = "response")
means
pairs(means)
confint(contrast(means, list("low vs rest" = c(1, -0.5, -0.5))))

# 9. Suppose that the first four looms had failed. The order of the terms now matters to anova(),
#    so test each factor after the other.
unbalanced <- update(logged, subset = -(1:4))
anova(unbalanced)
Anova(unbalanced)
