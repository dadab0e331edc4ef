# Expected results of the least-squares functions on a made-up panel of shops.
# Run from the project's root: Rscript test/reference/linear.R
suppressMessages({ library(sandwich); library(lmtest); library(car) })
set.seed(2024)

shops <- expand.grid(Year = 2011:2020, Shop = sprintf("S%02d", 1:12), stringsAsFactors = FALSE)
n <- nrow(shops); id <- match(shops$Shop, unique(shops$Shop))
shops <- within(shops, {
  Area <- c("East", "North", "South", "West")[(id - 1) %/% 3 + 1]
  Format <- sample(c("Kiosk", "Mall", "Street"), n, TRUE)
  Price <- round(runif(n, 3, 9), 2); Spend <- round(rlnorm(n, 6, 0.5)); Promo <- rbinom(n, 1, 0.4); Size <- sample(1:6, n, TRUE)
  Sales <- round(exp(6 - 0.12 * Price + 0.2 * log(Spend) + 0.15 * Promo + 0.1 * (Format == "Mall") + rnorm(12, 0, 0.2)[id] + rnorm(n, 0, 0.03 * Price)))
  Cents <- 100 * Price
})
shops$Price[c(7, 45)] <- NA; shops$Cents[c(7, 45)] <- NA; shops$Format[88] <- NA
shops <- shops[-c(24, 63), ]; shops <- shops[sample(nrow(shops)), ]; rownames(shops) <- NULL
earlier <- function(v, by = 1) v[match(paste(shops$Shop, shops$Year - by), paste(shops$Shop, shops$Year))]
all <- transform(shops, PriceBefore = earlier(Price), SalesBefore = earlier(Sales), Price2Before = earlier(Price, 2), Sales2Before = earlier(Sales, 2))
full <- all[complete.cases(shops), ]
fresh <- data.frame(Shop = c("S03", "S11", "S07"), Format = c("Mall", "Kiosk", "Street"), Price = c(4, 8.5, 6), Spend = c(300, 900, 500), Promo = c(1, 0, 0), Size = c(2, 5, 1))

cases <- list()
# `values` is the result below its header row, from column `from` on. It has every row, and NA where a cell holds no number.
expect <- function(name, fn, formula, more, options, values, from = 2, digits = 9) {
  cases[[name]] <<- list(name = name, fn = fn, formula = formula, more = more, options = options, from = from, digits = digits, values = unname(as.matrix(values)))
}
joint <- function(m, pattern, V = vcov(m), df = df.residual(m)) {
  b <- coef(m)[grep(pattern, names(coef(m)))]; b <- b[!is.na(b)]
  c(drop(b %*% solve(V[names(b), names(b)], b)) / length(b), length(b), df)
}
used <- function(m) all[rownames(model.frame(m)), ]
sandwich_with <- function(m, linked) { S <- estfun(m); B <- bread(m) / nobs(m); B %*% t(S) %*% linked %*% S %*% B * nobs(m) / df.residual(m) }
panel_hac <- function(m, lags) with(used(m), sandwich_with(m, outer(Shop, Shop, "==") * pmax(1 - abs(outer(Year, Year, "-")) / (lags + 1), 0)))
# OLS.DIAGNOSE's statistics and their df1. `before` gives the row before each, and the tests run on weighted residuals.
diagnosed <- function(m, before) {
  root <- if (is.null(weights(m))) 1 else sqrt(weights(m)); e <- resid(m) * root; X <- model.matrix(m); z <- (e - mean(e)) / sqrt(mean((e - mean(e))^2))
  multiplier <- function(aux) c(length(e) * summary(aux)$r.squared, aux$rank - 1)
  curved <- update(m, . ~ . + poly(guess, 3), data = transform(used(m), guess = fitted(m)))
  serial <- lm(e ~ 0 + I(X * root) + ifelse(is.na(before), 0, e[before]))
  rbind(multiplier(lm(e^2 ~ X)), multiplier(lm(e^2 ~ I(X[, rep(1:ncol(X), ncol(X))] * X[, rep(1:ncol(X), each = ncol(X))]))), c((deviance(m) - deviance(curved)) / 2 / sigma(curved)^2, 2),
        c(length(e) * (mean(z^3)^2 / 6 + (mean(z^4) - 3)^2 / 24), 2), c(sum((e - e[before])^2, na.rm = TRUE) / sum(e^2), NA),
        c(length(e) * (1 - deviance(serial) / sum(e^2)), 1))
}

# Every kind of standard error, with and without weights and absorbed shops, on rows with blanks.
for (weighted in c(FALSE, TRUE)) for (absorbed in c(FALSE, TRUE)) {
  m <- lm(if (absorbed) Sales ~ Price + Promo + Format + Shop else Sales ~ Price + Promo + Format, all, weights = if (weighted) Size)
  k <- m$rank; rows <- nobs(m); nested <- if (absorbed) (rows - k) / (rows - k + 11) else 1
  by <- function(groups) vcovCL(m, cluster = used(m)[groups], type = "HC1")
  kinds <- list(
    "se=classical" = list(vcov(m), rows - k), "se=HC0" = list(vcovHC(m, "HC0"), rows - k), "se=HC1" = list(vcovHC(m, "HC1"), rows - k),
    "se=HC2" = list(vcovHC(m, "HC2"), rows - k), "se=HC3" = list(vcovHC(m, "HC3"), rows - k),
    "cluster=Shop; se=HC1" = list(by("Shop") * nested, 11), "cluster=Year; se=HC1" = list(by("Year"), 9),
    "se=HAC; lags=2; time=Year; panel=Shop" = list(panel_hac(m, 2), rows - k)
  )
  shown <- grep("Shop|^\\(I", names(coef(m)), invert = TRUE); if (!absorbed) shown <- c(1, shown)
  setting <- paste0(if (weighted) "weights=Size; ", if (absorbed) "absorb=Shop; ")
  f <- "Sales ~ Price + Promo + Format"
  for (kind in names(kinds)) {
    V <- kinds[[kind]][[1]]; df <- kinds[[kind]][[2]]; options <- paste0(setting, kind); tests <- coeftest(m, V, df)
    expect(paste("table:", options), "TABLE", f, list(), options, cbind(tests[, ], confint(tests))[shown, ], digits = 6)
    both <- joint(m, "Format", V, df)
    if (grepl("HAC", kind)) { eta <- df / sum((1 - abs(-2:2) / 3)^2); both[c(1, 3)] <- c(both[1] * (eta - 1) / eta, eta - 1) }
    expect(paste("joint test beside a dropped column:", options), "FTEST", paste(f, "+ Cents"), list("Format; Cents"), options, t(both), from = 1)
    X <- model.matrix(delete.response(terms(m)), fresh, xlev = m$xlevels); p <- drop(X %*% coef(m))
    # Clusters cannot measure a shop's own level, which gets its classical variance.
    level <- if (absorbed && grepl("cluster=Shop", kind)) sigma(m)^2 / c(tapply(if (weighted) weights(m) else rep(1, rows), used(m)$Shop, sum)[as.character(fresh$Shop)]) else 0
    reach <- qt(0.975, df) * sqrt(rowSums(X %*% V * X) + level + sigma(m)^2 / if (weighted) fresh$Size else 1)
    expect(paste("prediction:", options), "PREDICT", f, list("new rows", "prediction"), options, cbind(p, p - reach, p + reach), from = 1, digits = 7)
  }
  s <- summary(m); setting <- paste0(setting, "se=classical")
  overall <- pf(s$fstatistic[1], s$fstatistic[2], s$fstatistic[3], lower.tail = FALSE)
  within <- if (absorbed) 1 - deviance(m) / deviance(update(m, . ~ Shop, data = used(m)))
  expect(paste("statistics:", setting), "STATS", f, list(), setting, c(rows, 3, rows - k, s$r.squared, s$adj.r.squared, s$sigma, s$fstatistic[1], overall, logLik(m), AIC(m), BIC(m), within), digits = 7)
  by_row <- matrix(NA, nrow(all), 4); by_row[as.integer(names(resid(m))), ] <- cbind(hatvalues(m), rstudent(m), cooks.distance(m), dffits(m))
  expect(paste("influence:", setting), "INFLUENCE", f, list(), setting, by_row, from = 1)
  order <- if (absorbed) Sales ~ Shop + Price + Promo + Format else formula(m)
  sources <- as.matrix(anova(update(m, order))[, 1:4])
  expect(paste("sequential ANOVA:", setting), "ANOVA", f, list(), paste(setting, "; sequential=yes"), rbind(sources, c(colSums(sources[, 1:2]), NA, NA)))
  inflation <- diag(solve(cov.wt(model.matrix(m)[, -1], if (weighted) weights(m) else rep(1, rows), cor = TRUE)$cor))
  expect(paste("VIF:", setting), "VIF", f, list(), setting, inflation[1:4])
  short <- update(m, . ~ . - Promo); rest <- setdiff(names(coef(m))[shown], "Promo")
  expect(paste("omitted variable:", setting), "OMITTED", f, list("Promo"), setting, cbind(coef(m)[rest], coef(short)[rest], coef(short)[rest] - coef(m)[rest], coef(update(short, Promo ~ .))[rest]))
  expect(paste("residual tests:", setting), "DIAGNOSE", f, list(), setting, diagnosed(m, c(NA, seq_len(rows - 1))), digits = 7)
}

m <- lm(Sales ~ Price + Spend, all, weights = Size); f <- "Sales ~ Price + Spend"
for (groups in list(c("Shop", "Year"), c("Area", "Size"), c("Area", "Promo"))) {
  V <- vcovCL(m, cluster = used(m)[groups], type = "HC1", multi0 = FALSE, fix = TRUE)
  options <- paste0("weights=Size; se=HC1; cluster=", toString(groups))
  expect(paste("two ways:", options), "TABLE", f, list(), options, cbind(coef(m), sqrt(diag(V))), digits = 7)
}

series <- "time=Year; panel=Shop"
m <- lm(I(Sales - SalesBefore) ~ PriceBefore + Promo, all)
expect("lags skip gaps and blanks", "TABLE", "diff(Sales) ~ lag(Price) + Promo", list(), paste(series, "; se=HAC; lags=1"), cbind(coef(m), sqrt(diag(panel_hac(m, 1)))))
causes <- function(m, pattern) joint(m, pattern, vcovHC(m, "HC1"))
past <- ~ SalesBefore + Sales2Before + PriceBefore + Price2Before
expect("Granger in a panel", "GRANGER", "Sales ~ Price", list(2), paste(series, "; se=HC1"),
       rbind(causes(lm(update(past, Sales ~ .), all), "Price"), causes(lm(update(past, Price ~ .), all), "Sales")))
m <- lm(Sales ~ Price + Format, all)
expect("residual tests in a panel", "DIAGNOSE", "Sales ~ Price + Format", list(), series, diagnosed(m, with(used(m), match(paste(Shop, Year - 1), paste(Shop, Year)))))

m <- glm(Promo ~ Price, binomial, all, weights = Size, control = list(epsilon = 1e-14))
expect("the effect in a logit averages with its weights", "EFFECTS", "Promo ~ Price", list(), "model=logit; weights=Size; se=robust",
       coef(m)[2] * weighted.mean(dlogis(m$linear.predictors), m$prior.weights), digits = 7)

m <- lm(log(Sales) ~ Format * Price + I(Price^2) + log(Spend) * Promo, all); f <- "ln(Sales) ~ Format*Price + Price^2 + ln(Spend)*Promo"
V <- vcovCL(m, ~Shop, type = "HC1"); d <- used(m)
rows_at <- function(...) colMeans(model.matrix(delete.response(terms(m)), transform(d, ...), xlev = m$xlevels))
G <- rbind(rows_at(Format = "Mall") - rows_at(Format = "Kiosk"), rows_at(Format = "Street") - rows_at(Format = "Kiosk"),
           rows_at(Price = d$Price + 0.5) - rows_at(Price = d$Price - 0.5), rows_at(Spend = d$Spend * exp(1)) - rows_at(Spend = d$Spend), rows_at(Promo = 1) - rows_at(Promo = 0))
effect <- drop(G %*% coef(m)); error <- sqrt(diag(G %*% V %*% t(G)))
expect("effects through squares, logs and interactions", "EFFECTS", f, list(), "cluster=Shop; se=HC1",
       cbind(effect, error, effect / error, 2 * pt(-abs(effect / error), 11), effect + outer(error, qt(c(0.025, 0.975), 11)), 100 * (c(exp(1), exp(1), exp(1), 1.01, exp(1))^effect - 1)), digits = 6)
expect("tests by variable, clustered", "TERMTESTS", f, list(), "cluster=Shop; se=HC1; base=Format: Street",
       t(sapply(c("Format", "Price", "Spend", "Promo", ":Price", ":Promo"), function(pattern) joint(m, pattern, V, 11))))
mix <- deltaMethod(setNames(coef(m), paste0("b", seq_along(coef(m)))), "b4 + b8 - 2*b7 + 1", V)
expect("a combination", "COMBINE", f, list("Price + [Price*Format: Mall] - 2*Promo + 1"), "cluster=Shop; se=HC1", cbind(mix$Estimate, mix$SE))
equal <- linearHypothesis(m, c("FormatMall = FormatStreet", "log(Spend) = 0.25"), white.adjust = "hc3")
expect("equations", "FTEST", f, list("[Format: Mall] = Format: Street, ln(Spend) = 0.25"), "se=HC3", cbind(equal$F[2], 2), from = 1)
p <- exp(predict(m, fresh, interval = "confidence", level = 0.9)) * mean(exp(resid(m)))
expect("a logged outcome in its own units", "PREDICT", f, list("new rows", "confidence"), "level=90%", p, from = 1, digits = 7)
expect("a column set to one value", "PREDICT", f, list("new rows"), "set=Format: Mall, Promo: 1; scale=model", predict(m, transform(fresh, Format = "Mall", Promo = 1)), from = 1)

m <- lm(Sales ~ Area + Shop + Price, all[!is.na(all$Price), ]); without <- function(drop) unlist(anova(update(m, drop), m)[2, c("F", "Df", "Res.Df")])
expect("tests by variable for nested categories", "TERMTESTS", "Sales ~ Area + Shop + Price", list(), "", rbind(c(NA, 0, df.residual(m)), without(. ~ . - Shop), without(. ~ . - Price)))
m <- lm(Sales ~ (Price + Promo) * Area, all, weights = Size)
expect("Chow, weighted and robust", "CHOW", "Sales ~ Price + Promo", list("Area"), "weights=Size; se=HC3", t(joint(m, "Area", vcovHC(m))), from = 1)
expect("Chow, slopes only", "CHOW", "Sales ~ Price + Promo", list("Area"), "weights=Size; slopes=yes", t(joint(m, ":")), from = 1)
each <- sapply(split(all, all$Area), function(g) { m <- lm(Sales ~ Price + Format, g); c(nobs(m), summary(m)$r.squared, rbind(coef(m), sqrt(diag(vcovHC(m))))) })
expect("one model for each group", "BYGROUP", "Sales ~ Price + Format", list("Area"), "se=robust", t(each))

for (f in c("Sales ~ Format:Price", "Sales ~ Area*Format - 1", "Sales ~ Promo + Price:Format + Area:Promo - 1", "Sales ~ Format/Price", "Sales ~ (Price + Spend)*(Format + Promo)")) {
  m <- lm(as.formula(f), all); f <- sub("Format/Price", "Format + Format:Price", f)
  expect(paste("coding of", f), "TABLE", f, list(), "", coef(summary(m))[, 1:2])
}

terms <- c("Price", "Spend", "Promo", "Format", "Area", "Price:Format"); whole <- lm(reformulate(terms, "Sales"), full, weights = Size)
fit_of <- function(chosen) lm(reformulate(chosen, "Sales"), full, weights = Size)
allowed <- function(chosen) !"Price:Format" %in% chosen || base::all(c("Price", "Format") %in% chosen)
lowest <- function(sets) { sets <- Filter(allowed, sets); sets[[which.min(sapply(sets, function(s) deviance(fit_of(s))))]] }
scores <- function(sets) t(sapply(sets, function(s) { m <- fit_of(s); c(summary(m)$r.squared, summary(m)$adj.r.squared, deviance(m) / sigma(whole)^2 - nobs(m) + 2 * m$rank, AIC(m), BIC(m)) }))
paths <- list(
  best = lapply(1:6, function(size) lowest(combn(terms, size, simplify = FALSE))),
  forward = Reduce(function(s, size) lowest(lapply(setdiff(terms, s), c, s)), 1:6, character(), accumulate = TRUE)[-1],
  backward = rev(Reduce(function(s, size) lowest(lapply(s, function(gone) setdiff(s, gone))), 1:5, terms, accumulate = TRUE))
)
for (method in names(paths)) expect(paste("selection:", method), "SELECT", paste("Sales ~", paste(terms, collapse = " + ")), list(), paste0("weights=Size; method=", method), scores(paths[[method]]), from = 3)

curve <- MASS::boxcox(Sales ~ Price + Promo, data = all, lambda = seq(-2, 2, 1e-4), plotit = FALSE)
expect("Box-Cox", "BOXCOX", "Sales ~ Price + Promo", list(), "", t(c(curve$x[which.max(curve$y)], range(curve$x[curve$y > max(curve$y) - qchisq(0.95, 1) / 2]))), from = 1, digits = 3)

tails <- expand.grid(t = c(1e-6, 0.01, 0.9, 1.96, 6, 30), df = c(1, 3, 40, 1e4, 1e6)); tails$p <- 2 * pt(-tails$t, tails$df)
ratios <- expand.grid(f = c(0.2, 1.01, 1.3, 12), df1 = c(2, 19, 900), df2 = c(5, 1e6)); ratios$p <- with(ratios, pf(f, df1, df2, lower.tail = FALSE))
squares <- expand.grid(x = c(0.1, 5, 210, 1200), df = c(1, 2, 3, 7, 200, 999)); squares$p <- pchisq(squares$x, squares$df, lower.tail = FALSE)
points <- expand.grid(p = c(0.6, 0.975, 0.9995), df = c(1, 2, 7, 300, 1e6)); points$t <- qt(points$p, points$df)

source("test/reference/write.R")
as_grid <- function(d) c(list(names(d)), lapply(seq_len(nrow(d)), function(row) unname(as.list(d[row, ]))))
distributions <- list(t = tails, f = ratios, chiSquare = squares, tQuantile = points)
write_reference(list(shops = as_grid(shops), newRows = as_grid(fresh), distributions = distributions, cases = unname(cases)), "linear")
