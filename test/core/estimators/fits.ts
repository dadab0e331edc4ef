import { fitModel, fitSystem } from "../../../src/core/model/model";
import { parseOptions } from "../../../src/core/settings/parse";
import { exists } from "../../../src/core/value";
import { coefficientTable } from "../../../src/tables/coefficients";
import reference from "../../reference/models.json";
import { gridOf, tableOf } from "../../support/cells";

export const DATA = reference.data;

export const fitOf = (formula, options, columns: Record<string, ArrayLike<unknown>> = DATA) =>
  fitModel(tableOf(gridOf(columns), { totals: "keep" }), formula, parseOptions(options));

export const systemOf = (formula, options, columns: Record<string, ArrayLike<unknown>> = DATA) =>
  fitSystem(tableOf(gridOf(columns), { totals: "keep" }), formula, parseOptions(options));

/** The rows of the coefficient table that have an estimate. */
export const estimated = (model) => coefficientTable(model).filter(({ estimate }) => exists(estimate));

/** Each value to within a share of the expected one, or of `floor` where that is larger. */
export function expectClose(actual, expected, tolerance, floor = 0) {
  const isClose = (value, at) => Math.abs(value - expected[at]) <= tolerance * Math.max(Math.abs(expected[at]), floor);
  expect(Array.from(actual, (value, at) => (isClose(value, at) ? expected[at] : value))).toEqual(Array.from(expected));
}

/** For each model: an outcome that it can fit, after any other equations, and the options that it needs. */
export const SETTINGS = {
  ols: ["y"],
  logit: ["yes"],
  probit: ["yes"],
  multinomial: ["pick"],
  poisson: ["count", "exposure=size"],
  negbin: ["calls", "exposure=size"],
  gamma: ["amount"],
  ordered: ["rating", "order=low, fair, good, top"],
  tobit: ["capped", "lower=9; upper=12"],
  truncated: ["y", "lower=8.5; upper=12.5; where=seen: 1"],
  iv: ["demand", "endogenous=price; instruments=z1, z2"],
  quantile: ["y", "quantile=0.3"],
  ridge: ["y"],
  fgls: ["y"],
  cochrane: ["series", "panel=firm; time=year"],
  prais: ["series", "panel=firm; time=year"],
  arma: ["series", "panel=firm; time=year"],
  curve: ["cost", "", "{top} * atan(z1 - {middle}) +"],
  stein: ["y"],
  sur: ["series ~ a + z1; y"],
  "3sls": ["price ~ z1 + z2 + a; demand"],
  heckman: ["cost ~ a + z1; yes"],
  biprobit: ["seen ~ b + z1; yes"],
};
