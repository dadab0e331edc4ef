# Made-up data, and what R makes of it, for the figures that only a report shows.
# Run from the project's root: Rscript test/reference/report.R
set.seed(11)
n <- 120
d <- data.frame(
  Name = sprintf("Person %03d", 1:n),
  Team = sample(c("A", "B", "C"), n, replace = TRUE),
  Rating = sample(c(1, 2, 3, 5), n, replace = TRUE),
  Years = round(runif(n, 1, 30), 1),
  Offer = round(rnorm(n), 2)
)
d$Age <- round(22 + d$Years + 2 * d$Offer + rnorm(n, 0, 2))
d$Pay <- round(exp(10 + 0.02 * d$Years + 0.05 * d$Rating + 0.1 * (d$Team == "B") + rnorm(n, 0, 0.1)))
d$Left <- ifelse(runif(n) < plogis(1 - 0.4 * d$Rating + (d$Team == "C")), "Yes", "No")

line <- lm(Pay ~ Years, d)
pay <- lm(log(Pay) ~ Years + Rating + Team, d)
small <- lm(log(Pay) ~ Years, d)
expected <- exp(fitted(pay)) * mean(exp(resid(pay)))
lowest <- order(resid(pay))[1:5]
left <- glm(Left == "Yes" ~ Rating + Team, binomial, d, control = list(epsilon = 1e-14))
chance <- round(fitted(left), 12)
stage <- lm(Age ~ Rating + Offer, d)

result <- list(
  data = c(list(as.list(names(d))), lapply(1:n, function(i) unname(as.list(d[i, ])))),
  toolPak = list(
    statistics = with(summary(line), c(sqrt(r.squared), r.squared, adj.r.squared, sigma, n)),
    regression = unlist(anova(line)[1, ], use.names = FALSE),
    years = unname(c(coef(summary(line))[2, ], confint(line)[2, ], confint(line, level = 0.9)[2, ]))
  ),
  furthestBelow = lapply(lowest, function(i) {
    unname(list(d$Name[i], i + 1, d$Pay[i], expected[[i]], d$Pay[i] - expected[[i]], d$Pay[i] / expected[[i]] - 1, rstudent(pay)[[i]], cooks.distance(pay)[[i]]))
  }),
  evenlySpaced = anova(pay, update(pay, . ~ . - Rating + factor(Rating)))$F[2],
  joint = anova(small, pay)$F[2],
  aic = c(AIC(small), AIC(pay)),
  vif = unname(car::vif(lm(Pay ~ Years + Age + Rating, d))),
  classification = unname(unclass(table(d$Left, chance >= 0.5))),
  rocArea = unname(wilcox.test(chance[d$Left == "Yes"], chance[d$Left == "No"], exact = FALSE)$statistic) / prod(table(d$Left)),
  oddsRatio = unname(exp(c(coef(left)["Rating"], confint.default(left)["Rating", ]))),
  firstStage = unname(lmtest::coeftest(stage, sandwich::vcovHC(stage, "HC1"))["Offer", 1:2]),
  teamB = unname(coef(summary(lm(Pay ~ Years, d, subset = Team == "B")))["Years", 1:2])
)
source("test/reference/write.R")
write_reference(result, "report", digits = NA)
