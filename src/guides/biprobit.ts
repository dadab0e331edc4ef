import type { Guide } from "./guide";
import { rOwnModel } from "./r-recipes";
import { BY_EQUATION, R_CLIMB, R_RHO, rTwoEquations } from "./system";

export const biprobitGuide: Guide = {
  label: "Two yes/no outcomes (bivariate probit)",
  use: "For two events that tend to come together, or to exclude each other.",
  title: () => "Two yes/no outcomes together (bivariate probit)",
  ...BY_EQUATION,
  r: (call) => [
    ...rTwoEquations(call),
    "s <- 2 * E[[1]]$y - 1; q <- 2 * E[[2]]$y - 1; b <- c(b, 0)  # the last is atanh(Rho)",
    "# The bivariate normal distribution function, by Gauss-Legendre quadrature along its correlation.",
    "j <- 1:99; rule <- matrix(0, 100, 100); rule[cbind(j + 1, j)] <- j / sqrt(4 * j^2 - 1); rule <- eigen(rule, symmetric = TRUE)",
    "corner <- function(h, k, r) { t <- outer(asin(r), (rule$values + 1) / 2); pnorm(h) * pnorm(k) + asin(r) / (2 * pi) * drop(exp((2 * h * k * sin(t) - h^2 - k^2) / (2 * cos(t)^2)) %*% rule$vectors[1, ]^2) }",
    "rows <- function(p) {",
    "  h <- s * drop(X %*% p[first]); k <- q * drop(Z %*% p[second]); r <- s * q * tanh(p[length(p)]); v <- sqrt(1 - r^2)",
    "  list(P = pmax(corner(h, k, r), 1e-300), slopes = cbind(X * s * dnorm(h) * pnorm((k - r * h) / v), Z * q * dnorm(k) * pnorm((h - r * k) / v), s * q * v * dnorm(h) * dnorm((k - r * h) / v)))",
    "}",
    "loglik <- function(p) sum(w * log(rows(p)$P)); scores <- function(p) with(rows(p), w * slopes / P)",
    ...R_CLIMB,
    ...R_RHO,
    ...rOwnModel(),
  ],
};
