import type { Guide } from "./guide";
import { limitedWhatIf, rLimits } from "./limited";
import { rDesign, rOwnModel, rUnlogged } from "./r-recipes";

export const truncatedGuide: Guide = {
  label: "Rows past a limit absent (truncated)",
  use: "For a table that holds only the cases above or below a cut-off.",
  title: () => "Rows past a limit are absent (truncated regression)",
  index: "the outcome over all rows, the absent ones included",
  whatIf: limitedWhatIf,
  r(call) {
    const [lower, upper] = rLimits(call.model);
    const chanceOfBeingSeen = `pnorm(mu, ${lower}, s) - pnorm(mu, ${upper}, s)`;
    return [
      rDesign(call),
      "# The last parameter is log(Sigma). The search runs in units of the least-squares standard errors.",
      "from <- c(coef(start), log(sigma(start))); k <- length(from)",
      "U <- diag(1 / sqrt(nrow(X)), k); U[-k, -k] <- t(chol(vcov(start)))",
      `rows <- function(u) { p <- from + U %*% u; mu <- drop(X %*% p[-k]); s <- exp(p[k]); ${call.weight} * (dnorm(y, mu, s, log = TRUE) - log(${chanceOfBeingSeen})) }`,
      'total <- function(u) -sum(rows(u)); u <- optim(numeric(k), total, method = "BFGS", control = list(reltol = 1e-15, maxit = 5000))$par',
      "b <- from + drop(U %*% u); S <- numDeriv::jacobian(rows, u) %*% solve(U); B <- U %*% solve(optimHess(u, total), t(U))",
      ...rUnlogged("Sigma"),
      ...rOwnModel(),
    ];
  },
};
