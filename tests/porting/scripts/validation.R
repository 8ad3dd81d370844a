# Attached data, simulation in functions, and prediction from a search of subsets.
library(MASS)
library(leaps)
attach(cats)
heart.fit <- lm(Hwt ~ Bwt)
heart.fit
is.big <- Bwt > 3
guess.sex <- rep("F", length(Sex))
guess.sex[is.big] <- "M"
table(guess.sex, Sex)
t.test(Hwt[is.big], Hwt[!is.big])
head(cbind(Bwt, is.big)[is.big, ], 2)
detach(cats)

set.seed(11)
held.out <- sample(nrow(swiss), 12)
swiss.train <- swiss[-held.out, ]
wanted <- Fertility ~ Education + Catholic
lm(wanted, data = swiss.train)
loss <- function(seen, said) sqrt(mean((seen - said)^2))
fits <- list(few = lm(wanted, swiss.train), all = lm(Fertility ~ ., swiss.train))
sapply(fits, function(m) loss(swiss$Fertility[held.out], predict(m, swiss[held.out, ])))

predict.regsubsets <- function(search, rows, size) {
  b <- coef(search, size)
  model.matrix(as.formula(search$call[[2]]), rows)[, names(b)] %*% b
}
search <- regsubsets(Fertility ~ ., swiss.train)
losses <- matrix(NA, 3, 2, dimnames = list(NULL, c("train", "test")))
for (size in 1:3) {
  # the same model on both parts
  losses[size, ] <- c(loss(swiss.train$Fertility, predict(search, swiss.train, size)), # seen
                      loss(swiss[held.out, 1], predict(search, swiss[held.out, ], size)))
}
losses

draw <- function(x, slope = 2, noise = 1) {
  y <- slope * x + rnorm(length(x), sd = noise)
  data.frame(x, y)
}
slopes <- numeric(20)
for (i in seq_along(slopes)) slopes[i] <- coef(lm(y ~ x, draw(1:8, no = 3)))[2]
quantile(slopes)
check <- function(model, quiet = FALSE) {
  if (!quiet) shapiro.test(resid(model))$p.value
}
check(heart.fit)
check(heart.fit, TRUE)

# R refits to the data as they now are.
tall <- lm(Volume ~ Girth, trees)
trees$Volume <- log(trees$Volume)
update(tall, . ~ . + Height)
library(faraway)
faraway::vif(lm(breaks ~ wool + tension, warpbreaks))

turned <- prcomp(swiss[, 1:2])
turned$rotation <- abs(turned$rotation)
turned$rotation
library(boot)
boot(swiss$Education, function(x, i) median(x[i]), R = 20)

for (k in 2:3) women$band <- cut(women$height, k)
dim(women)[2] * dim(women)[1]
lm(Hwt ~ Sex, MASS::cats)
tall$call$formula
slope <- coef(tall)[2]
attributes(slope) <- NULL
knitr::kable(data.frame(slope), col.names = "$\\beta_1$")

straightness <- function(e) {
  old <- options(digits = 3)
  on.exit(options(old))
  points <- qqnorm(e) # drawn too
  print(cor(points$x, points$y))
}
straightness(resid(tall))
.Machine$double.eps
