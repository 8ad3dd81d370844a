# Lab 2. What predicts a penguin's body mass? Tidy tables, the bootstrap and a permutation test.
library(palmerpenguins)
library(broom)
library(infer)
library(knitr)

# 1. Keep the birds that were measured in full, and look at them.
birds <- na.omit(as.data.frame(palmerpenguins::penguins))
nrow(birds)
summary(birds[c("species", "body_mass_g", "flipper_length_mm", "bill_depth_mm")])
plot(body_mass_g ~ bill_depth_mm, data = birds, col = species, pch = 19)
pooled <- lm(body_mass_g ~ bill_depth_mm, data = birds)
abline(pooled)

# 2. Deeper bills seem to go with lighter birds. Does that hold within a species?
kable(tidy(pooled), digits = 2)
within <- lm(body_mass_g ~ bill_depth_mm + species, data = birds)
summary(within)
kable(tidy(within, conf.int = TRUE), digits = 2, caption = "Body mass within species")

# 3. How well does the model fit, and which birds does it miss most?
kable(glance(within)[c("r.squared", "sigma", "AIC", "nobs")], digits = 2)
rows <- augment(within)
worst <- head(rows[order(-abs(rows$.resid)), ], 3)
kable(worst[c("species", "body_mass_g", ".fitted", ".resid", ".cooksd")], digits = 3)
plot(within, which = 1:2)

# 4. Bootstrap the coefficients, and compare the intervals with those of step 2.
observed <- birds |> specify(body_mass_g ~ bill_depth_mm + species) |> fit()
set.seed(333)
boot <- birds |>
  specify(body_mass_g ~ bill_depth_mm + species) |>
  generate(reps = 1000, type = "bootstrap") |>
  fit()
intervals <- get_confidence_interval(boot, level = 0.95, point_estimate = observed)
kable(intervals, digits = 1)
visualize(boot) + shade_confidence_interval(intervals)

# 5. Do Adelie penguins differ in mass between Biscoe and Dream? Shuffle the islands to find out.
adelie <- droplevels(subset(birds, species == "Adelie" & island != "Torgersen"))
difference <- adelie |>
  specify(body_mass_g ~ island) |>
  calculate(stat = "diff in means", order = c("Biscoe", "Dream"))
set.seed(333)
null <- adelie |>
  specify(body_mass_g ~ island) |>
  hypothesize(null = "independence") |>
  generate(reps = 1000, type = "permute") |>
  calculate(stat = "diff in means", order = c("Biscoe", "Dream"))
kable(difference, digits = 2)
kable(get_p_value(null, obs_stat = difference, direction = "two-sided"))
visualize(null) + shade_p_value(difference, direction = "two-sided")

# 6. Does the t-test agree?
t.test(body_mass_g ~ island, data = adelie)
