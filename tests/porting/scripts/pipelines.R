library(tidymodels)
set.seed(2)
observed <- gss %>% specify(response = hours) %>% calculate(stat = "mean")
observed
null <- gss %>%
  specify(response = hours) %>%
  hypothesize(null = "point", mu = 40) %>%
  generate(reps = 200, type = "bootstrap") %>%
  calculate(stat = "mean")
null %>% get_p_value(obs_stat = observed, direction = "two-sided")
null %>% summarise(se = sd(stat), above = mean(stat >= observed$stat))
slopes <- gss |> filter(age < 60) |> specify(hours ~ age) |> generate(reps = 50, type = "bootstrap") |> fit()
slopes |> filter(term == "age") |> ungroup() |> summarise(low = quantile(estimate, 0.025))
slopes |> summarise(k = n()) |> head(2)
gss %>% specify(response = age) %>% generate(reps = 3, type = "bootstrap") %>% summarise(m = mean(age))
gss %>% observe(response = age, explanatory = college, stat = "diff in means", order = c("degree", "no degree"))
model <- linear_reg() %>% set_engine("lm") %>% fit(hours ~ age + college, data = gss)
tidy(model) %>% filter(p.value < 0.5) %>% select(term, estimate)
glance(model) %>% select(r.squared, AIC)
glance(model)$r.squared
tidy(model)[2, 2]
augment(model$fit) %>% arrange(desc(.cooksd)) %>% select(.fitted, .resid) %>% slice(1:2)
predict(model, new_data = tibble(age = 30, college = "degree"))
tidy(model, conf.int = TRUE) %>% mutate(across(where(is.numeric), \(x) round(x, 2))) %>% knitr::kable()
library(ISLR2)
lm_spec <- linear_reg() %>% set_mode("regression") %>% set_engine("lm")
lm_spec
lm_fit <- lm_spec %>% fit(medv ~ lstat, data = Boston)
lm_fit
lm_fit %>% pluck("fit") %>% summary()
tidy(lm_fit)
predict(lm_fit, new_data = Boston, type = "conf_int") %>% head(3)
bind_cols(predict(lm_fit, new_data = Boston), Boston) %>% select(medv, .pred) %>% head(3)
augment(lm_fit, new_data = Boston) %>% rmse(truth = medv, estimate = .pred)
augment(lm_fit, new_data = Boston) %>% group_by(chas) %>% rsq(medv, .pred)
lr_fit <- logistic_reg() %>% set_engine("glm") %>% fit(Direction ~ Lag1 + Lag2, data = Smarket %>% filter(Year != 2005))
Smarket_test <- Smarket %>% filter(Year == 2005)
augment(lr_fit, new_data = Smarket_test) %>% conf_mat(truth = Direction, estimate = .pred_class)
augment(lr_fit, new_data = Smarket_test) %>% roc_auc(truth = Direction, .pred_Down)
scores <- metric_set(accuracy, sens)
augment(lr_fit, new_data = Smarket_test) %>% scores(truth = Direction, estimate = .pred_class)
predict(lr_fit, new_data = tibble(Lag1 = c(1.2, 1.5), Lag2 = c(1.1, -0.8)), type = "prob")
set.seed(1)
Auto_split <- initial_split(Auto, strata = mpg, prop = 0.5)
Auto_split
Auto_train <- training(Auto_split)
Auto_train %>% filter(mpg > 43) %>% select(mpg, name)
testing(initial_split(Carseats)) %>% select(Sales) %>% head(3)
wf <- workflow() %>% add_model(lm_spec) %>% add_formula(mpg ~ horsepower)
folds <- vfold_cv(Auto_train, v = 5)
wf %>% fit_resamples(folds) %>% collect_metrics()
wf %>% fit_resamples(resamples = folds) %>% collect_metrics(summarize = FALSE) %>% filter(.metric == "rmse") %>% summarise(m = mean(.estimate))
last_fit(wf, Auto_split) %>% collect_metrics()
wf %>% fit(data = Auto_train) %>% extract_fit_engine() %>% anova() %>% tidy()
