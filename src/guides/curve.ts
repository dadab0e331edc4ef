import { type Guide, indexItself } from "./guide";
import { rDesign } from "./r-recipes";
import { lines, rName, rNumber } from "./r-syntax";

export const curveGuide: Guide = {
  label: "A curve (nonlinear least squares)",
  use: "For an outcome that levels off, grows in an S or fades to a floor.",
  title: () => "A fitted curve (nonlinear least squares)",
  whatIf: indexItself,
  r(call) {
    const { coefficients, equation } = call.model;
    const unknowns = coefficients.filter(({ limits }) => limits);
    const starts = unknowns.map(({ name, estimate }) => `${rName(name)} = ${Number(Number(estimate).toPrecision(10))}`);
    const limits = (side: number) =>
      `c(${unknowns.map(({ limits }) => rNumber(limits![side])).join(", ")}, rep(${side ? "" : "-"}Inf, ncol(X)))`;
    return lines(
      `${rDesign(call)}; w <- rep_len(${call.weight}, length(y))`,
      `b <- c(${starts.join(", ")}); own <- seq_along(b)  # the add-in's estimates, as starts`,
      "slopes <- function(f, p) numDeriv::jacobian(function(q) f(setNames(q, names(p))), p, method.args = list(zero.tol = 1e-300))",
      "X <- X[, !is.na(lm.fit(cbind(slopes(shape, b), X), y, tol = 1e-9)$coefficients[-own]), drop = FALSE]",
      "b <- c(b, lm.wfit(X, y - shape(b), w)$coefficients); f <- function(p) shape(setNames(p, names(b))) + drop(X %*% p[-own])",
      `b[] <- coef(nls(y ~ f(p), start = list(p = unname(b)), weights = w, algorithm = "port", lower = ${limits(0)}, upper = ${limits(1)}, control = list(warnOnly = TRUE)))`,
      "# Every kind of standard error is that of the tangent, a linear model.",
      "J <- slopes(f, b); colnames(J) <- names(b); r <- y - f(b)",
      equation.absorbed &&
        `first <- order(!seq_along(b) %in% (length(own) + 1:${equation.absorbed.count})); b <- b[first]; J <- J[, first]`,
      "m <- lm(r ~ 0 + J, weights = w, tol = 1e-12); m$coefficients[] <- b; m$residuals[] <- r",
    );
  },
};
