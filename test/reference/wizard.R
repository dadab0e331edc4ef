# Made-up tables for the wizard's browser tests, and R's answers to the questions that the tests ask of them.
# Run from the project's root: Rscript test/reference/wizard.R
suppressMessages({ library(sandwich); library(lmtest); library(car) })
set.seed(20260105)

serial <- function(date) as.numeric(date) + 25569
robust <- function(fit) vcovHC(fit, type = "HC3")
# The joint test under se=robust: HC3, drawn towards the classical shape by Ledoit and Wolf's share, at most a half.
steadied_f <- function(fit, names) {
  q <- length(names); bread <- summary(fit)$cov.unscaled
  white <- solve(chol(bread[names, names]))
  pieces <- (model.matrix(fit) * resid(fit) / (1 - hatvalues(fit))) %*% bread[, names] %*% white
  S <- crossprod(pieces); target <- diag(mean(diag(S)), q)
  drawn <- min(0.5, (sum(rowSums(pieces^2)^2) - sum(S^2) / nobs(fit)) / sum((S - target)^2))
  b <- drop(coef(fit)[names] %*% white)
  drop(b %*% solve((1 - drawn) * S + drawn * target, b)) / q
}
# Estimate, standard error and 95% interval, under the names that the add-in gives the terms.
terms <- function(fit, v, wanted, df = df.residual(fit)) {
  lapply(wanted, function(name) {
    b <- coef(fit)[[name]]
    se <- sqrt(v[name, name])
    c(b, se, b + qt(c(0.025, 0.975), df) * se)
  })
}
# The same under CR2, where each term has its own degrees of freedom.
clustered_terms <- function(fit, cluster, wanted) {
  v <- clubSandwich::vcovCR(fit, cluster, "CR2")
  lapply(wanted, function(name) terms(fit, v, list(name), clubSandwich::coef_test(fit, v, coefs = name)$df_Satt)[[1]])
}

# What each term adds to R², averaged over every order of entry, as a share of R².
shapley <- function(fit) {
  labels <- attr(stats::terms(fit), "term.labels"); k <- length(labels)
  r2 <- function(some) summary(update(fit, reformulate(c("1", some), ".")))$r.squared
  sapply(labels, simplify = FALSE, function(own) {
    others <- setdiff(labels, own)
    gains <- sapply(0:(k - 1), function(size) mean(combn(others, size, function(some) r2(c(some, own)) - r2(some))))
    mean(gains) / r2(labels)
  })
}

# A fit to the log of an amount, turned back by Duan's smearing.
in_units <- function(fit, rows) exp(predict(fit, rows)) * mean(exp(resid(fit)))
# Each row's prediction from a fit without its fold, row i being in fold i mod 10.
unseen <- function(fit, data, predicted) {
  fold <- (seq_len(nrow(data)) - 1) %% 10
  unsplit(lapply(0:9, function(out) predicted(update(fit, data = data[fold != out, ]), data[fold == out, ])), fold)
}

# Weekly sales of 12 stores. The last two weeks are to be forecast; six stores ran a pilot from week 37.
stores <- expand.grid(week = 1:56, Store = 101:112)
n <- nrow(stores)
day <- as.Date("2024-01-01") + 7 * (stores$week - 1)
quarter <- factor(quarters(day))
stores <- with(stores, data.frame(
  Week = serial(day), Store, Price = round(4 * exp(rnorm(n, 0, 0.1)), 2),
  Promotion = ifelse(runif(n) < 0.25, "Yes", "No"),
  Arm = ifelse(Store %% 2 == 0, "Trial", "Usual"), Phase = ifelse(week >= 37, "After", "Before"), week
))
stores$Units <- with(stores, round(900 * exp(
  -1.5 * log(Price / 4) + 0.2 * (Promotion == "Yes") + c(0, 0.05, 0.15, -0.1)[quarter] + rnorm(12, 0, 0.2)[Store - 100] +
    0.1 * (Arm == "Trial" & Phase == "After") + rnorm(n, 0, 0.08)
)))
stores$Units[stores$week > 54] <- NA
known <- !is.na(stores$Units)
fit <- lm(log(Units) ~ log(Price) + Promotion + quarter + factor(Store), cbind(stores, quarter))
elasticity <- list(
  terms = clustered_terms(fit, stores$Store[known], list("ln(Price)" = "log(Price)", "Promotion: Yes" = "PromotionYes")),
  forecasts = unname(exp(predict(fit, cbind(stores, quarter)[!known, ])) * mean(exp(resid(fit))))
)
fit <- lm(log(Units) ~ I(Arm == "Trial") * I(Phase == "After") + Price + Promotion + week, stores)
pilot <- clustered_terms(fit, stores$Store[known], list(lift = tail(names(coef(fit)), 1)))$lift
stores$week <- NULL

# Salaries, with one person paid far below the rest.
n <- 240
pay <- data.frame(
  Name = paste("Person", sprintf("%03d", 1:n)), Gender = sample(c("Female", "Male"), n, TRUE, c(0.42, 0.58)),
  Grade = sample(1:4, n, TRUE), Department = sample(c("Finance", "Operations", "Sales"), n, TRUE, c(0.2, 0.5, 0.3)),
  Experience = round(runif(n, 0, 25), 1)
)
pay$Salary <- with(pay, 100 * round(400 * exp(
  0.15 * Grade + 0.012 * Experience - 0.06 * (Gender == "Female") + 0.08 * (Department == "Finance") + rnorm(n, 0, 0.06) -
    0.3 * (1:n == 77)
)))
coded <- transform(pay, Gender = relevel(factor(Gender), "Male"), Department = relevel(factor(Department), "Operations"))
# The wizard takes the log by itself.
fit <- lm(log(Salary) ~ Gender + Department + Experience, coded)
plain <- list(
  terms = terms(fit, robust(fit), list(
    Intercept = "(Intercept)", "Gender: Female" = "GenderFemale", "Department: Finance" = "DepartmentFinance",
    "Department: Sales" = "DepartmentSales", Experience = "Experience"
  )),
  r2 = 1 - sum((pay$Salary - unseen(fit, coded, in_units))^2) / sum((pay$Salary - mean(pay$Salary))^2),
  shares = shapley(fit),
  departmentF = steadied_f(fit, c("DepartmentFinance", "DepartmentSales"))
)
fit <- lm(log(Salary) ~ Gender + factor(Grade) + Department + Experience, coded)
gap <- terms(fit, robust(fit), list(gap = "GenderFemale"))$gap
# A woman's expected pay is a man's with the same job and experience.
expected <- in_units(fit, transform(coded, Gender = "Male"))
budget <- function(allowed) sum(pmax(0, (1 - allowed) * expected - pay$Salary)[pay$Gender == "Female"])
lowest <- which.min(resid(fit))
wider <- update(fit, . ~ . + Gender:Experience)
review <- list(
  gap = gap, percent = 100 * (exp(gap[-2]) - 1), lowest = pay$Name[lowest], expected = expected[[lowest]],
  budgets = c(budget(0.05), budget(0)), raw = expm1(coef(lm(log(Salary) ~ Gender, coded))[["GenderFemale"]]),
  differs = terms(wider, robust(wider), list(differs = "GenderFemale:Experience"))$differs
)
fit <- lm(log(Salary) ~ factor(Grade) + Department + Experience, coded)
worth <- sort(setNames(in_units(fit, coded), pay$Name), decreasing = TRUE)
worth <- list(names = names(worth)[1:20], values = unname(worth[1:20]))
side_by_side <- function(rows) {
  fits <- lapply(list(Salary ~ Experience, Salary ~ Experience + Gender, Salary ~ Experience + Gender + Department), lm, coded[rows, ])
  term <- function(fit, name) terms(fit, robust(fit), list(name))[[1]]
  list(experience = lapply(fits, term, "Experience"), gender = term(fits[[2]], "GenderFemale"))
}
specifications <- list(first200 = side_by_side(1:200), all = side_by_side(1:n))

# Eighteen months of costs, and every figure of the Analysis ToolPak's regression output.
costs <- data.frame(Month = serial(seq(as.Date("2024-01-01"), by = "month", length.out = 18)), Volume = round(runif(18, 800, 2000)))
costs$Cost <- round(12000 + 7.5 * costs$Volume + rnorm(18, 0, 600))
fit <- lm(Cost ~ Volume, costs)
s <- summary(fit)
a <- anova(fit)
toolPak <- list(
  "Multiple R" = sqrt(s$r.squared), "R Square" = s$r.squared, "Adjusted R Square" = s$adj.r.squared,
  "Standard Error" = s$sigma, Observations = 18,
  Regression = unname(unlist(a[1, ])), Residual = unname(unlist(a[2, 1:3])), Total = c(17, sum(a$`Sum Sq`)),
  # The ToolPak gives each interval twice.
  Intercept = unname(c(coef(s)[1, ], rep(confint(fit)[1, ], 2))), Volume = unname(c(coef(s)[2, ], rep(confint(fit)[2, ], 2)))
)

# Two hundred products, each with a price response of its own.
products <- expand.grid(Week = 1:10, Product = sprintf("P%03d", 1:200), stringsAsFactors = FALSE)
products$Price <- round(runif(2000, 5, 9), 1)
products$Sold <- round(400 - rep(runif(200, 10, 30), each = 10) * products$Price + rnorm(2000, 0, 8))
slopes <- lapply(split(products, products$Product), function(rows) coef(lm(Sold ~ Price, rows))[["Price"]])

# Who left, and a list of customers to score.
customers <- function(n, prefix) data.frame(
  Customer = paste(prefix, sprintf("%03d", 1:n)), Contract = sample(c("Annual", "Monthly"), n, TRUE, c(0.4, 0.6)),
  Tenure = sample(1:60, n, TRUE), Fee = round(runif(n, 20, 80), 2)
)
churn <- customers(400, "Customer")
churn$Status <- with(churn, ifelse(runif(400) < plogis(-0.6 - 1.2 * (Contract == "Annual") - 0.04 * Tenure + 0.03 * Fee), "Left", "Stayed"))
prospects <- customers(12, "Prospect")[c("Fee", "Customer", "Tenure", "Contract")]
fit <- glm(Status == "Left" ~ I(Contract == "Annual") + Tenure + Fee, binomial, churn, control = list(epsilon = 1e-14))
left <- churn$Status == "Left"
chances <- unseen(fit, churn, function(fit, rows) predict(fit, rows, type = "response"))
leaving <- list(
  gains = cumsum(left[order(-chances)])[1:10 * 40], likeliest = churn$Customer[which.max(fitted(fit))], highest = max(fitted(fit)),
  fromThirty = c(sum(chances >= 0.3), sum(left[chances >= 0.3])),
  terms = terms(fit, vcovHC(fit, type = "HC1"), list("Contract: Annual" = names(coef(fit))[2], Tenure = "Tenure", Fee = "Fee"), Inf),
  scores = unname(predict(fit, prospects, type = "response"))
)

# Two years of spending on two channels, with weeks of none. Each carries over and levels off.
n <- 104
adverts <- data.frame(
  Week = serial(as.Date("2023-01-02") + 7 * (1:n - 1)),
  TV = round(rlnorm(n, 5, 0.5)) * (runif(n) < 0.6), Search = round(rlnorm(n, 4, 0.6)) * (runif(n) < 0.8)
)
response <- function(spent, rate, half) { carried <- as.numeric(stats::filter(spent, rate, "recursive")); carried / (carried + half) }
shaped <- with(adverts, cbind(TV = response(TV, 0.5, 200), Search = response(Search, 0.2, 60)))
adverts$Sales <- round(drop(3000 + shaped %*% c(900, 500)) + rnorm(n, 0, 50))
spending <- list(
  truth = as.list(colSums(shaped) * c(900, 500)),
  atTrueShapes = as.list(colSums(shaped) * coef(lm(adverts$Sales ~ shaped))[-1])
)

# Ten years of growing, seasonal months. The last is held back, and forecast by Box and Jenkins's airline model.
travellers <- round(ts(200 * exp(0.008 * 1:120 + 0.2 * sin(2 * pi * 1:120 / 12) + cumsum(rnorm(120, 0, 0.01)) + rnorm(120, 0, 0.01)), frequency = 12))
travel <- data.frame(Month = serial(seq(as.Date("2016-01-01"), by = "month", length.out = 108)), Travellers = travellers[1:108])
airline <- arima(log(head(travellers, 108)), c(0, 1, 1), list(order = c(0, 1, 1), period = 12))
ahead <- list(months = exp(as.numeric(predict(airline, 12)$pred)), heldBack = sum(travellers[109:120]))

source("test/reference/write.R")
write_reference(
  list(
    tables = list(stores = stores, pay = pay, costs = costs, products = products, churn = churn, prospects = prospects, adverts = adverts, travel = travel),
    plain = plain, elasticity = elasticity, review = review, toolPak = toolPak, pilot = pilot, slopes = slopes,
    specifications = specifications, leaving = leaving, worth = worth, spending = spending, ahead = ahead
  ),
  "wizard", digits = NA, dataframe = "columns"
)
