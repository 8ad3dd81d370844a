# The idioms of students' homework.
rm(list = ls(all = TRUE))
options(scipen = 999, warn = -1)
suppressPackageStartupMessages(library(MASS))
if (!require("car")) install.packages("car")
op <- options(digits = 4); pi; options(op); pi
oldpar <- par(mfrow = c(1, 2)); par(oldpar)
data <- read.csv("grades.csv", header = T)
str(data)
data$sex[data$sex == ""] <- NA
data
mean(data$score); mean(data$score, na.rm = T)
sum(data$score > 3); sum(data$score > 3, na.rm = TRUE)
data[data$score > 3, c("id", "score")]
data$pass <- ifelse(data$score >= 4, "yes", ifelse(data$score >= 3, "maybe", "no"))
table(data$pass)
data$bmi = data$weight / 1.8^2
data$big <- data$weight > 75
summary(data$big)
data$cat[data$weight < 75] <- "light"
data$cat[data$weight >= 75] <- "heavy"
data$cat
colnames(data)[2] <- "grp"
sapply(data, is.numeric)
cor(data[, sapply(data, is.numeric)], use = "complete.obs")
attach(data)
fit <- lm(score ~ weight)
fit
weight
tapply(score, grp, mean, na.rm = TRUE)
fit2 <- update(fit, . ~ . + id)
fit2
detach(data)
with(data, cor(score, weight, use = "complete"))
with(data, lm(score ~ weight))
fit$residuals; fit$df.residual; fit$fitted[1:2]; fit$model
fit[[1]]; summary(fit)[[4]]; summary(fit)["r.squared"]; fit["coefficients"]
coefficients(fit)[[2]] * 10
lm(data[, 3] ~ data[, 4])
lm(mpg ~ wt, data = subset(mtcars, cyl == 4))
lm(mpg ~ wt, data = mtcars[mtcars$cyl != 4 & mtcars$am == 1, ])
lm(mpg ~ wt, data = na.omit(mtcars[-c(1, 2), 1:6]), weights = 1 / hp)
lm(formula = mpg ~ wt, data = mtcars, x = TRUE, y = TRUE)$coef
glm(am ~ wt, binomial("probit"), mtcars)$deviance
t.test(mtcars$mpg[mtcars$am == 0], mtcars[mtcars$am == 1, "mpg"], alt = "less", conf = .9)
t.test(mtcars$mpg ~ mtcars$am)$conf.int[1:2]
cor.test(~ mpg + wt, mtcars)$estimate
chisq.test(table(mtcars$cyl, mtcars$am))
shapiro.test(fit$residuals)
shapiro.test(resid(lm(mpg ~ wt, data = mtcars)))
res <- data.frame()
for (k in c(4, 6)) res <- rbind(res, c(k, mean(mtcars$mpg[mtcars$cyl == k])))
names(res) <- c("cyl", "mpg"); res
res2 <- data.frame(name = character(), r2 = numeric(), stringsAsFactors = FALSE)
for (v in c("wt", "hp")) res2[nrow(res2) + 1, ] <- list(v, cor(mtcars$mpg, mtcars[[v]])^2)
res2
res3 <- data.frame(matrix(nrow = 2, ncol = 2))
for (i in 1:2) for (j in 1:2) res3[i, j] <- i / j
res3
M <- matrix(nrow = 2, ncol = 3); M[1, ] <- 1:3; M[2, 2] <- 0.5; M
acc <- numeric(); for (i in 1:3) acc[i] <- i / 2; acc
acc <- NULL; for (i in 1:3) acc <- append(acc, i^2); acc
sse <- function(b, x, y) sum((y - b[1] - b[2] * x)^2)
sse(c(1, 2), cars$speed, cars$dist)
print(paste("n =", nrow(cars), "p =", ncol(cars)))
cat(sprintf("%5.1f\n", colMeans(cars)), sep = "")
print(summary(fit), digits = 3)
print(head(cars, 2), row.names = FALSE)
signif(summary(fit)$coef[, 1:2], 2)
cbind(Estimate = coef(fit), confint(fit))
data.frame(obs = cars$dist, fitted(lm(dist ~ speed, cars)))[1:2, ]
a <- anova(lm(dist ~ speed, cars)); a$"Sum Sq"; a[["Mean Sq"]][2]; a[1, 2] / sum(a[, 2]); a$Df
a["Residuals", "Df"]
which(mtcars$mpg > 32); rownames(mtcars)[mtcars$mpg > 32]
mtcars["Valiant", ]; mtcars["Valiant", "mpg"]
unlist(mtcars[1, 1:3]); as.numeric(mtcars[1, 1:3])
mtcars[1, 1:3] * 2
mean(mtcars[, 1]); sum(mtcars[1:2, 1:2])
split(mtcars$mpg, mtcars$am)$`1`
sapply(split(mtcars, mtcars$cyl), function(d) coef(lm(mpg ~ wt, d)))
x <- c(5, 3, 8); x[order(x)]; x[x > 10]; rev(x)[1]; x[-length(x)]; sum(x[x > 10])
(x - min(x)) / diff(range(x))
n <- 10; 1:n - 1; 1:(n / 2); n %% 3 == 1
if (x[1] > 4 && x[2] < 4) { print("yes") } else { print("no") }
ci <- predict(lm(dist ~ speed, cars), list(speed = 10), interval = "pred"); ci[, "upr"] - ci[, "lwr"]; ci[3]
local({ y <- 2; y * 3 })
nchar(names(cars)); toupper(letters[1:2]); file.path("a", "b")
apply(cars, 1, function(r) r["dist"] / r["speed"])[1:3]
apply(as.matrix(cars), 2, "quantile", probs = .5)
outer(1:2, 1:2, "+"); outer(1:2, 1:2, FUN = `*`)
scale(cars)[1:2, ]
cars$sp <- scale(cars$speed); head(cars, 2); coef(lm(dist ~ sp, cars))
boxplot(len ~ dose, ToothGrowth)$out
h <- hist(cars$dist, plot = FALSE); h$counts
bp <- barplot(table(mtcars$cyl)); text(bp, 1, 1:3)
curve(dnorm, -3, 3); curve(x^2, add = TRUE)
plot(dist ~ speed, cars); lines(lowess(cars$speed, cars$dist)); abline(h = mean(cars$dist))
vif(lm(mpg ~ wt + hp, mtcars)); sqrt(vif(lm(mpg ~ wt + hp, mtcars))) > 2
stepAIC(lm(mpg ~ wt + hp + qsec, mtcars), direction = "both")
step(lm(mpg ~ 1, mtcars), scope = list(lower = ~ 1, upper = formula(lm(mpg ~ wt + hp, mtcars))), direction = "forward", trace = FALSE)
full <- lm(mpg ~ wt + hp, mtcars); step(lm(mpg ~ 1, mtcars), scope = list(upper = full), trace = 0)$call
studres(full)[1:2]; stdres(full)[1:2]
