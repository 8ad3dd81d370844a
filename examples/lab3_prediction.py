"""Lab 3. Building, checking and choosing models: house values, car seats and fuel economy."""

import matplotlib.pyplot as plt

from regress import *

Boston = data("Boston", package="ISLR2")
Carseats = data("Carseats")
Auto = data("Auto")

# 1. Boston: how do house values fall as the share of poorer households rises?
print(summary(Boston[["medv", "lstat", "rm"]]))
simple = lm("medv ~ lstat", data=Boston)
print(simple)
print(predict(simple, {"lstat": [4, 12, 25]}, interval="prediction"))
plot("medv ~ lstat", data=Boston)
abline(simple, col="red", lwd=2)

# 2. Use every predictor. Which ones overlap, and which two could go?
everything = lm("medv ~ .", data=Boston)
print(summary(everything))
print(round(vif(everything), 2))
smaller = update(everything, "~ . - age - indus")
print(anova(smaller, everything))
show(AIC(smaller, everything))

# 3. Does an extra room add as much in a poor tract as in a rich one?
print(coef(summary(lm("medv ~ lstat * rm", data=Boston))))

# 4. Check the smaller model: curvature, unequal variance, outliers and leverage.
plot(smaller)
print(ncvTest(smaller))
print(shapiro_test(residuals(smaller)))
print(outlierTest(smaller))
print(hatvalues(smaller).sort_values(ascending=False).head(3))
show(sum(abs(rstudent(smaller)) > 3))

# 5. Carseats: shelf position is a factor. How is it coded, and does it change the price slope?
print(summary(Carseats["ShelveLoc"]))
print(contrasts(Carseats["ShelveLoc"]))
seats = lm("Sales ~ Price * ShelveLoc + Advertising + US", data=Carseats)
print(anova(seats))
Carseats["ShelveLoc"] = relevel(Carseats["ShelveLoc"], ref="Medium")
print(summary(lm("Sales ~ Price + ShelveLoc + Advertising", data=Carseats)))

# 6. Auto: what degree of polynomial in horsepower does mpg need?
line = lm("mpg ~ horsepower", data=Auto)
curve = lm("mpg ~ horsepower + I(horsepower^2)", data=Auto)
quintic = lm("mpg ~ poly(horsepower, 5)", data=Auto)
print(anova(line, curve, quintic))
print(round(coef(summary(quintic)), 4))

# 7. Answer again by prediction: train on half of the cars, and also leave out one car at a time.
set_seed(7)
train = sample(len(Auto), len(Auto) / 2)
training = Auto.iloc[train - 1]
testing = Auto.drop(training.index)
for degree in range(1, 5):
    half = lm("mpg ~ poly(horsepower, degree)", data=training)
    whole = lm("mpg ~ poly(horsepower, degree)", data=Auto)
    test_error = mean((testing["mpg"] - predict(half, testing)) ** 2)
    loo_error = mean((residuals(whole) / (1 - hatvalues(whole))) ** 2)
    print(f"degree {degree}: test MSE {test_error:.3f}, leave-one-out MSE {loo_error:.3f}")

# 8. Choose predictors: stepwise by AIC for the cars, and the best subset by BIC for Boston.
start = lm(
    "mpg ~ cylinders + horsepower + weight + acceleration + year + factor(origin)", data=Auto
)
chosen = step(start)
print(coef(chosen))
subsets = regsubsets("medv ~ .", data=Boston, nvmax=12)
sizes = summary(subsets)
show(sizes["adjr2"].round(3))
best = sizes["bic"].argmin() + 1
show(best)
print(coef(subsets, best))

plt.show()
