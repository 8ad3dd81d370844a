# Lab 3. Building, checking and choosing models: house values, car seats and fuel economy.
library(ISLR2)
library(car)
library(leaps)

# 1. Boston: how do house values fall as the share of poorer households rises?
summary(Boston[c("medv", "lstat", "rm")])
simple <- lm(medv ~ lstat, data = Boston)
simple
predict(simple, data.frame(lstat = c(4, 12, 25)), interval = "prediction")
plot(medv ~ lstat, data = Boston)
abline(simple, col = "red", lwd = 2)

# 2. Use every predictor. Which ones overlap, and which two could go?
everything <- lm(medv ~ ., data = Boston)
summary(everything)
round(vif(everything), 2)
smaller <- update(everything, ~ . - age - indus)
anova(smaller, everything)
AIC(smaller, everything)

# 3. Does an extra room add as much in a poor tract as in a rich one?
coef(summary(lm(medv ~ lstat * rm, data = Boston)))

# 4. Check the smaller model: curvature, unequal variance, outliers and leverage.
plot(smaller)
ncvTest(smaller)
shapiro.test(residuals(smaller))
outlierTest(smaller)
head(sort(hatvalues(smaller), decreasing = TRUE), 3)
sum(abs(rstudent(smaller)) > 3)

# 5. Carseats: shelf position is a factor. How is it coded, and does it change the price slope?
summary(Carseats$ShelveLoc)
contrasts(Carseats$ShelveLoc)
seats <- lm(Sales ~ Price * ShelveLoc + Advertising + US, data = Carseats)
anova(seats)
Carseats$ShelveLoc <- relevel(Carseats$ShelveLoc, ref = "Medium")
summary(lm(Sales ~ Price + ShelveLoc + Advertising, data = Carseats))

# 6. Auto: what degree of polynomial in horsepower does mpg need?
line <- lm(mpg ~ horsepower, data = Auto)
curve <- lm(mpg ~ horsepower + I(horsepower^2), data = Auto)
quintic <- lm(mpg ~ poly(horsepower, 5), data = Auto)
anova(line, curve, quintic)
round(coef(summary(quintic)), 4)

# 7. Answer again by prediction: train on half of the cars, and also leave out one car at a time.
set.seed(7)
train <- sample(nrow(Auto), nrow(Auto) / 2)
training <- Auto[train, ]
testing <- Auto[-train, ]
for (degree in 1:4) {
  half <- lm(mpg ~ poly(horsepower, degree), data = training)
  whole <- lm(mpg ~ poly(horsepower, degree), data = Auto)
  test_error <- mean((testing$mpg - predict(half, testing))^2)
  loo_error <- mean((residuals(whole) / (1 - hatvalues(whole)))^2)
  cat(sprintf("degree %d: test MSE %.3f, leave-one-out MSE %.3f\n", degree, test_error, loo_error))
}

# 8. Choose predictors: stepwise by AIC for the cars, and the best subset by BIC for Boston.
start <- lm(mpg ~ cylinders + horsepower + weight + acceleration + year + factor(origin),
            data = Auto)
chosen <- step(start)
coef(chosen)
subsets <- regsubsets(medv ~ ., data = Boston, nvmax = 12)
sizes <- summary(subsets)
round(sizes$adjr2, 3)
best <- which.min(sizes$bic)
best
coef(subsets, best)
