"""Ported from R by regress."""

import matplotlib.pyplot as plt
import numpy as np
from regress import (
    anova,
    binomial,
    boot,
    boot_ci,
    c,
    coef,
    confint_default,
    cv_glm,
    cv_glmnet,
    data,
    fitted,
    glm,
    ifelse,
    mean,
    model_matrix,
    plot,
    predict,
    round_,
    set_seed,
    show,
    summary,
    table,
)
from regress.rules import R

# R's spelling of these names, for formulas and printed text.
R_NAMES = {"Pima_tr": "Pima.tr", "Pima_te": "Pima.te"}

# Lab 5. Predicting diabetes, and judging the predictions.
# Pima.tr has 200 women of Pima heritage, and Pima.te another 332 to test on.
Pima_tr = data("Pima.tr")
Pima_te = data("Pima.te")

# 1. Logistic regression. How do the odds change with each unit of glucose?
full = glm("type ~ .", family=binomial, data=Pima_tr)
small = glm("type ~ glu + bmi + ped + age", family=binomial, data=Pima_tr)
print(summary(small))
show(anova(small, full, test="Chisq"))
show(round_(np.exp(confint_default(small)), 3))


# 2. The error on the rows that a model was fitted to flatters it.
# Cross-validation estimates the error on new rows, and here a test set can check that estimate.
def wrong(y, p):
    return mean(R(np.abs(R(y) - p)) > 0.5)


show(wrong(small["y"], fitted(small)))
set_seed(5)
show(cv_glm(Pima_tr, small, wrong, K=10)["delta"])
show(cv_glm(Pima_tr, full, wrong, K=10)["delta"])
risk = predict(small, Pima_te, type="response")
show(table(predicted=ifelse(risk > 0.5, "Yes", "No"), observed=Pima_te["type"]))


# 3. The bootstrap needs no formula for a standard error. Does it agree with the summary?
def slopes(d, rows):
    return coef(
        glm("type ~ glu + bmi + ped + age", family=binomial, data=d, subset="rows")
    )


set_seed(6)
resampled = boot(Pima_tr, slopes, R=299)
print(resampled)
print(boot_ci(resampled, conf=0.9, type=["norm", "perc"], index=4))
plot(resampled, index=4)

# 4. The lasso shrinks the slopes, and sets some to zero. Cross-validation says how far to go.
# A tight threshold makes the digits those of the solution.
x = R(model_matrix("type ~ .", Pima_tr))[:, -1]
set_seed(7)
lasso = cv_glmnet(x, Pima_tr["type"], family="binomial", control={"thresh": 1e-14})
plot(lasso)
show(round_(c(lasso["lambda.min"], lasso["lambda.1se"]), 4))
show(round_(coef(lasso, s="lambda.1se"), 3))
new_x = R(model_matrix("type ~ .", Pima_te))[:, -1]
guess = predict(lasso, new_x, s="lambda.1se", type="class")
show(mean(R(guess) != Pima_te["type"]))

plt.show()
