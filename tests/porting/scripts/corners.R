# Where Python's own numbers, labels and brackets part from R's.
none <- 0
3 / none
none / none
ratio <- function(p, q) p / q
ratio(1, 0)
is_big <- cars$dist > 500
sum(is_big & cars$speed > 9) / sum(is_big)
counts <- table(factor(is_big, c(FALSE, TRUE)), cars$speed > 9)
counts[2, 2] / sum(counts[2, ])
sqrt(-1)
log(-2:2)

t(head(cars, 3))
as.matrix(head(cars, 2))
fit <- lm(dist ~ speed, cars)
resid(fit)["5"]
resid(fit)[["7"]]
predict(fit, interval = "confidence")["5", ]
for (name in c("wt", "hp")) print(lm(mpg ~ get(name), mtcars))

full <- glm(am ~ wt, family = binomial(link = probit), data = mtcars)
full$call
null <- update(full, . ~ 1)
1 - logLik(full) / logLik(null)
G <- 2 * (logLik(full) - logLik(null))
1 - pchisq(G, df = 1)
round(-logLik(full), 2)
as.numeric(G)
nobs(fit)

# With no data, the rows are named by the response or else numbered.
slow <- cars[order(-cars$dist), ]
loose <- lm(slow$dist ~ slow$speed)
which.max(resid(loose))
slow$e <- resid(loose)
head(slow, 3)
attach(mtcars)
both <- lm(mpg ~ wt + hp)
head(hatvalues(update(both, . ~ . - hp)), 3)
e <- resid(lm(mpg ~ hp, mtcars))
head(fitted(lm(e ~ wt)), 3)
head(fitted(lm(wt ~ e)), 3)
