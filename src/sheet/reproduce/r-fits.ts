// R code that fits each model and gives the same standard errors. Each recipe leaves `m`, which sandwich can read.
import type { Model } from "../../core/model/model";
import type { ModelName } from "../../core/options/names";
import { exists } from "../../core/value";
import { statistic } from "../../tables/statistics";
import { lines } from "../../guides/r-syntax";

export interface RCall {
  model: Model;
  formula: string;
  /** The name of the column of weights. */
  weights?: string;
  /** `formula, data = d`, and the weights. */
  data: string;
}

const number = (value: number): string => String(value).replace("Infinity", "Inf");
const weightOf = ({ weights }: RCall): string => (weights ? `d$${weights}` : "1");
const designOf = ({ formula }: RCall): string =>
  `start <- lm(${formula}, data = d); X <- model.matrix(start)[, !is.na(coef(start)), drop = FALSE]; y <- start$model[[1]]`;

/** Gives sandwich a model that it has no methods for: estimates b, scores S, and the inverse information B. */
const byHand = (classical = "B"): string[] => [
  `m <- structure(list(coefficients = b), class = "own"); vcov.own <- function(x, ...) ${classical}`,
  "estfun.own <- function(x, ...) S; bread.own <- function(x, ...) B * nrow(S)",
];

const glm = (family: string, { data }: RCall): string =>
  `m <- glm(${data}, family = ${family}, control = list(epsilon = 1e-12, maxit = 100))`;

const probit = (call: RCall): string[] => [
  glm('binomial("probit")', call),
  "# Standard errors from the observed information, where glm's own use the expected.",
  "b <- na.omit(coef(m)); X <- model.matrix(m)[, names(b), drop = FALSE]; q <- 2 * m$y - 1; z <- q * m$linear.predictors",
  `r <- dnorm(z) / pnorm(z); S <- X * q * r * ${weightOf(call)}; B <- solve(crossprod(X, X * r * (r + z) * ${weightOf(call)}))`,
  ...byHand(),
];

const multinomial = (call: RCall): string[] => [
  `fit <- nnet::multinom(${call.data}, reltol = 1e-15, maxit = 5000, MaxNWts = 1e5, trace = FALSE, model = TRUE)`,
  "X <- model.matrix(fit$terms, d); B <- vcov(fit); b <- setNames(c(t(coef(fit))), rownames(B)); E <- as.matrix(resid(fit))",
  `S <- do.call(cbind, lapply(tail(seq_len(ncol(E)), length(b) / ncol(X)), function(j) X * E[, j] * ${weightOf(call)}))`,
  ...byHand(),
];

function truncated(call: RCall): string[] {
  const { lower, upper } = call.model.fit.limits!;
  const chanceOfBeingSeen = `pnorm(mu, ${number(lower)}, s) - pnorm(mu, ${number(upper)}, s)`;
  return [
    designOf(call),
    "# The last parameter is log(Sigma). The search runs in units of the least-squares standard errors.",
    "from <- c(na.omit(coef(start)), logSigma = log(sigma(start))); k <- length(from)",
    "U <- diag(1 / sqrt(nrow(X)), k); U[-k, -k] <- t(chol(vcov(start, complete = FALSE)))",
    `rows <- function(u) { p <- from + U %*% u; mu <- drop(X %*% p[-k]); s <- exp(p[k]); ${weightOf(call)} * (dnorm(y, mu, s, log = TRUE) - log(${chanceOfBeingSeen})) }`,
    'total <- function(u) -sum(rows(u)); u <- optim(numeric(k), total, method = "BFGS", control = list(reltol = 1e-15, maxit = 5000))$par',
    "b <- from + drop(U %*% u); S <- numDeriv::jacobian(rows, u) %*% solve(U); B <- U %*% solve(optimHess(u, total), t(U))",
    ...byHand(),
  ];
}

const tobit = (call: RCall): string[] => {
  const { lower, upper } = call.model.fit.limits!;
  return [
    "# The last row is log(Sigma).",
    `fit <- AER::tobit(${call.data}, left = ${number(lower)}, right = ${number(upper)}, rel.tolerance = 1e-12, x = TRUE)`,
    'b <- c(coef(fit), logSigma = log(fit$scale)); B <- unname(vcov(fit)); D <- residuals(fit, type = "matrix")',
    `S <- cbind(fit$x * D[, "dg"], D[, "ds"]) * ${weightOf(call)}`,
    ...byHand(),
  ];
};

function quantile(call: RCall): string[] {
  const tau = call.model.options.quantile ?? 0.5;
  return [
    `fit <- quantreg::rq(${call.data}, tau = ${tau}); nid <- summary(fit, se = "nid", covariance = TRUE)`,
    `b <- coef(fit); B <- nid$Hinv; S <- model.matrix(fit$terms, d) * ${weightOf(call)} * (fit$dual - ${number(1 - tau)})`,
    ...byHand("nid$cov"),
  ];
}

function ridge(call: RCall): string[] {
  const lambda = statistic(call.model, "lambda");
  const shrinkage = exists(lambda) ? lambda : 0;
  if (!call.weights) return [`coef(MASS::lm.ridge(${call.data}, lambda = ${shrinkage}))`];
  const centre = call.model.formula.intercept ? "colMeans(X * w)" : "0";
  return [
    designOf(call),
    `w <- d$${call.weights} / mean(d$${call.weights}); spread <- colMeans(w * sweep(X, 2, ${centre})^2)`,
    `solve(crossprod(X, X * w) + diag(${shrinkage} * spread, ncol(X)), crossprod(X, y * w))`,
  ];
}

const fgls = (call: RCall): string[] => [
  `start <- lm(${call.data})`,
  `d$.weight <- ${weightOf(call)} / exp(fitted(lm(log(${weightOf(call)} * resid(start)^2) ~ model.matrix(start))))`,
  `m <- lm(${call.formula}, data = d, weights = .weight)`,
];

const autocorrelated = (call: RCall, keepsFirst: boolean): string[] =>
  lines(
    `${designOf(call)}; b <- na.omit(coef(start))`,
    "back <- before(1); first <- is.na(back)",
    `filter <- function(Z) { G <- Z - rho * Z[back, , drop = FALSE]; ${keepsFirst ? "G[first, ] <- sqrt(1 - rho^2) * Z[first, ]; G" : "G[!first, , drop = FALSE]"} }`,
    "for (round in 1:500) {",
    "  e <- drop(y - X %*% b); rho <- sum((e * e[back])[!first]) / sum(e[back[!first]]^2)",
    "  m <- lm(filter(cbind(y)) ~ filter(X) - 1); b <- coef(m)",
    "}",
    !keepsFirst && "d <- d[!first, ]",
  );

export const FITS: Record<ModelName, (call: RCall) => string[]> = {
  ols: ({ data }) => [`m <- lm(${data})`],
  logit: (call) => [glm("binomial", call)],
  probit,
  multinomial,
  poisson: (call) => [glm("poisson", call)],
  tobit,
  truncated,
  iv: ({ data }) => [`m <- AER::ivreg(${data})`],
  quantile,
  ridge,
  fgls,
  cochrane: (call) => autocorrelated(call, false),
  prais: (call) => autocorrelated(call, true),
};
