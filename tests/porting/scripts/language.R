# R's own rules: indexing, recycling, NA, copies, scope and names that Python lacks.
x <- c(a = 1, b = 2, c = 3)
y <- x
y["b"] <- 20
x; y
y[["c"]]
y[-1]
y[c(TRUE, FALSE, TRUE)]
y["d"] <- 4
y
v <- 1:10
v[v %% 2 == 0]
v[c(TRUE, FALSE)]
v[12]
v[0]
v[-(1:3)]
v[length(v)]
v[2] <- 2.5
v
v[13] <- 1
v
1:6 + c(10, 20)
(1:3) * 2 - 1
-2^2
2^-1
5 %/% 2; -5 %% 3
1:3^2
2^62
100000
1e5 + 1
123456789 * 1000
1/0
TRUE + TRUE
(v > 3) + (v > 5)
!c(TRUE, NA)
NA > 1
sum(c(1, NA) > 0)
m <- matrix(1:6, 2, dimnames = list(c("a", "b"), c("x", "y", "z")))
m["a", ]
m[, "y"]
m["b", "z"]
m[, 2, drop = FALSE]
m[m > 2]
m[cbind(1:2, 2:3)]
m * c(1, 10)
m / 1:3
m[5]
m2 <- m
m2[m2 > 4] <- 0
m2[1, ] <- c(9, 8, 7)
m2; m
m2
t(m) %*% c(1, 2)
1:3 %*% 1:3
1:2 %o% 1:3
dimnames(m)
lst <- list(alpha = 1, beta = "two", gamma = 1:3)
lst$al
lst[["gamma"]][2]
lst$delta <- TRUE
lst$alpha <- NULL
names(lst)
lst
length(lst)
is.null(lst$zeta)
lst[1:2]
lst$gamma[2] <- 10L
lst[[2]]
u <- list(1, "a")
u
list(1, 2)
e <- list()
for (i in 1:2) e[[i]] <- i^2
unlist(e)
d <- data.frame(id = 1:5, g = c("a", "b", "a", "b", "c"), z = c(1.5, NA, 3, 4, 5), stringsAsFactors = TRUE)
d2 <- d
d2$z[2] <- 0
d2$w <- d2$z * 2
d; d2
d[d$z > 2, ]
d[which(d$z > 2), "id"]
d[c(1, 1, 2), ]
d[2, 3]
d[["g"]]
d[, 2]
d[3]
d[-1, -1]
d$z[-1] - d$z[-5]
d[6, ] <- list(6L, "a", 9)
d
d[d$g == "a", "z"] <- -1
d$k <- c(1, 2)
d$id <- NULL
d
levels(d$g)[1] <- "A"
d$g
d$g[1]
as.integer(d$g)
rownames(d) <- letters[1:6]
d["c", "z"]
d$z * d$k
d[order(-d$z), ][1:2, ]
d[, c("z", "k")] * 2
d[, c("z", "k")] > 1
within(d, q <- z + k)
g <- function(a, b = a * 2) a + b
g(1); g(b = 1, 2); g(1, 5)
fact <- function(n) if (n <= 1) 1 else n * fact(n - 1)
fact(10)
fact(25)
counter <- 0
bump <- function() { counter <<- counter + 1; invisible(counter) }
bump(); bump()
counter
make <- function(k) function(x) x^k
sq <- make(2)
sq(4); make(3)(2)
z <- 5
h <- function() { z <- z + 1; z }
h(); z
change <- function(v) { v[1] <- 100; v }
w <- c(1, 2)
change(w); w
wrap <- function(x, ...) mean(x, ...)
wrap(c(1, NA, 3), na.rm = TRUE)
i <- 0
while (TRUE) { i <- i + 1; if (i %% 2 == 0) next; if (i > 5) break; print(i) }
repeat { i <- i - 3; if (i < 0) break }
i
for (k in 3:1) cat(k, "")
cat("\n")
for (nm in names(x)) cat(nm, "=", x[nm], "\n")
for (val in x) print(val)
s <- if (i > 0) "pos" else "neg"
s
if (i > 0) "a" else if (i == 0) "b" else "c"
kind <- function(k) switch(k, a = , b = "first", c = { 3 }, stop("unknown"))
kind("a"); kind("c")
r <- tryCatch(kind("z"), error = function(e) "failed")
r
lambda <- 2; `my var` <- 3; class <- "k"; in. <- 1; a.b <- 1; a_b <- 2; None <- 4
lambda * `my var` + a.b + a_b + None + in.
c <- 3; t <- 2; df <- 10; data <- cars; mean <- mean(c(c, t))
pt(t, df); mean; t(1:2); df(1, 2, df)
lm(dist ~ I(speed^lambda), data = data)
10 -> q; q
(a <- b <- 2)
print(a <- 3)
sapply(1:3, \(i) i * a)
mapply(function(p, q) p + q, 1:3, 4:6)
do.call(rbind, lapply(1:2, function(i) data.frame(i = i, sq = i^2)))
sapply(list(a = 1:3, b = 4:6), `[`, 2)
cars |> subset(speed > 24) |> nrow()
library(magrittr)
cars %>% lm(dist ~ speed, data = .) %>% summary %>% coef
cars %>% lm(dist ~ speed, data = .)
nchar("héllo \"x\"")
print(pi, digits = 3)
print("a", quote = FALSE)
round(2.567, 1); round(-0.5)
seq(10, 1, by = -3); seq_len(0); rev(seq(2, 6, 2))
is.na(c(1, NA)); any(v > 3, na.rm = TRUE); isTRUE(NA)
nested <- function(d) { k <- 2; sapply(1:2, function(j) coef(lm(dist ~ I(speed^(k + j)), d))[[2]]) }
nested(cars)
ff <- factor(c("lo", "hi", "lo"), levels = c("lo", "hi"))
ff[2] <- "lo"; ff
ff == "lo"
tw <- warpbreaks
contrasts(tw$tension) <- contr.sum(3)
lm(breaks ~ tension, tw)
contrasts(tw$tension)
arr <- array(1:12, c(2, 3, 2))
arr[1, 2, 2]; arr[, , 1]
tb <- table(tw$wool, tw$tension)
tb["A", ]; tb[, 1:2]; tb / sum(tb)
table(tw$tension)["M"]
table(tw$tension)[2:3]
x[x > 5]
log(100, 10); log(8, base = 2); exp(1); log(27, 3)
choose(5, 2); factorial(5); plogis(0); xor(TRUE, FALSE)
