# Lab 5. Predicting diabetes, and judging the predictions.
# Pima.tr has 200 women of Pima heritage, and Pima.te another 332 to test on.
library(MASS)
library(boot)
library(glmnet)
data(Pima.tr)
data(Pima.te)

# 1. Logistic regression. How do the odds change with each unit of glucose?
full <- glm(type ~ ., family = binomial, data = Pima.tr)
small <- glm(type ~ glu + bmi + ped + age, family = binomial, data = Pima.tr)
summary(small)
anova(small, full, test = "Chisq")
round(exp(confint.default(small)), 3)

# 2. The error on the rows that a model was fitted to flatters it.
# Cross-validation estimates the error on new rows, and here a test set can check that estimate.
wrong <- function(y, p) mean(abs(y - p) > 0.5)
wrong(small$y, fitted(small))
set.seed(5)
cv.glm(Pima.tr, small, wrong, K = 10)$delta
cv.glm(Pima.tr, full, wrong, K = 10)$delta
risk <- predict(small, Pima.te, type = "response")
table(predicted = ifelse(risk > 0.5, "Yes", "No"), observed = Pima.te$type)

# 3. The bootstrap needs no formula for a standard error. Does it agree with the summary?
slopes <- function(d, rows) {
  coef(glm(type ~ glu + bmi + ped + age, family = binomial, data = d, subset = rows))
}
set.seed(6)
resampled <- boot(Pima.tr, slopes, R = 299)
resampled
boot.ci(resampled, conf = 0.9, type = c("norm", "perc"), index = 4)
plot(resampled, index = 4)

# 4. The lasso shrinks the slopes, and sets some to zero. Cross-validation says how far to go.
# A tight threshold makes the digits those of the solution.
x <- model.matrix(type ~ ., Pima.tr)[, -1]
set.seed(7)
lasso <- cv.glmnet(x, Pima.tr$type, family = "binomial", control = list(thresh = 1e-14))
plot(lasso)
round(c(lasso$lambda.min, lasso$lambda.1se), 4)
round(coef(lasso, s = "lambda.1se"), 3)
new_x <- model.matrix(type ~ ., Pima.te)[, -1]
guess <- predict(lasso, new_x, s = "lambda.1se", type = "class")
mean(guess != Pima.te$type)
