"""Lab 4. A blocked and a factorial experiment, through to comparisons of means."""

import matplotlib.pyplot as plt
import numpy as np

from regress import *

# Part A. Eight varieties of oats, each sown once in each of five blocks.
oatvar = data("oatvar")

# 1. Look at the mean yields. Do the varieties rank alike in every block?
show(oatvar.groupby("block", observed=True)["yield"].mean())
show(oatvar.groupby("variety", observed=True)["yield"].mean())
interaction_plot(oatvar["variety"], oatvar["block"], oatvar["yield"])

# 2. Test the varieties, with and without the blocks. How many times as many plots would the same
#    precision have needed without blocking?
blocked = aov("yield ~ block + variety", data=oatvar)
print(summary(blocked))
unblocked = aov("yield ~ variety", data=oatvar)
print(summary(unblocked))
show(sigma(unblocked) ** 2 / sigma(blocked) ** 2)

# 3. Check the errors, then tabulate the means with the standard error of a difference.
qqnorm(residuals(blocked))
qqline(residuals(blocked))
print(shapiro_test(residuals(blocked)))
print(model_tables(blocked, "means", se=True))

# 4. Which varieties differ? Find Tukey's margin by hand, and list the pairs that exceed it.
show(qtukey(0.95, 8, df_residual(blocked)) * sigma(blocked) / np.sqrt(5))
tukey = TukeyHSD(blocked, "variety")
print(tukey["variety"][tukey["variety"]["p adj"] < 0.05])
plot(tukey)

# 5. Variety 1 is the one now grown. Compare each of the others with it.
print(contrast(emmeans(blocked, "~ variety"), "trt.vs.ctrl", ref=1))

# Part B. Breaks in weaving, for two wools at three tensions, with nine looms in each cell.
warpbreaks = data("warpbreaks")

# 6. The spread grows with the mean. Which power of the response does Box-Cox suggest?
print(leveneTest("breaks ~ wool * tension", data=warpbreaks))
raw = lm("breaks ~ wool * tension", data=warpbreaks)
profile = boxcox(raw, lambda_=np.linspace(-1, 1, 9), plotit=False)
show(profile["x"][profile["y"].argmax()])

# 7. On the log scale, does the effect of tension depend on the wool?
logged = lm("log(breaks) ~ wool * tension", data=warpbreaks)
print(anova(logged))
interaction_plot(warpbreaks["tension"], warpbreaks["wool"], np.log(warpbreaks["breaks"]))

# 8. Compare the tensions within each wool, as ratios of breaks, and test one planned contrast.
means = emmeans(logged, "~ tension | wool", type="response")
print(means)
print(pairs(means))
print(confint(contrast(means, {"low vs rest": [1, -0.5, -0.5]})))

# 9. Suppose that the first four looms had failed. The order of the terms now matters to anova(),
#    so test each factor after the other.
unbalanced = update(logged, subset="-(1:4)")
print(anova(unbalanced))
print(Anova(unbalanced))

plt.show()
