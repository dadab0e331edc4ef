// Tests of one fitted model.
import { whyWithoutErrors } from "../core/covariance/without-errors";
import { containsTerm, isListed } from "../core/formula/coding";
import { flatInColumn, readHypothesis, restrictionsWithout } from "../core/inference/hypothesis";
import { coefficientsInvolving, variablesOf } from "../core/inference/terms";
import { type Test, untestable, waldTest, waldTestOrReason, zeroExceptAlong } from "../core/inference/wald";
import { remembered } from "../core/lazy";
import { type Model, soleModel, type System } from "../core/model/model";
import { anovaTable } from "./anova";

export type { Test };

/** Absorbed groups have no coefficients, so only sums of squares can test them. */
export const testsAbsorbedGroups = ({ fit, covariance }: System): boolean =>
  !!fit.leastSquares?.absorbed && covariance().kind === "classical";

const overallTests = new WeakMap<System, Test>();

/** That the predictors explain nothing or, beside absorbed groups that cannot be tested, add nothing. */
export const overallTest = (model: System): Test => remembered(overallTests, model, () => testOfAll(model));

function testOfAll(model: System): Test {
  const { design, fit } = model;
  if (!fit.precision) return untestable({ reason: whyWithoutErrors(model) }, 0);
  if (testsAbsorbedGroups(model)) {
    const [{ df, f, p }] = anovaTable(soleModel(model));
    return { statistic: f!, df1: df, df2: fit.df, p: p! };
  }

  const flat = fit.flatIn?.(() => true);
  if (flat?.length) return waldTestOrReason(model, flat);
  const restrictions = fit.indices.flatMap(({ equation, first, size }) => {
    const { span, described } = design.equations[equation];
    const constant = span.constant();
    const units = Array.from({ length: size }, (_, j) => j)
      .filter((j) => isListed(described[j]))
      .map((j) => new Float64Array(fit.parameters.length).fill(1, first + j, first + j + 1));
    return zeroExceptAlong(units, constant ? [constant] : []);
  });
  return restrictions.length > 0
    ? waldTestOrReason(model, restrictions)
    : untestable({ reason: "The model has no predictor to test." }, 0);
}

export function hypothesisTest(model: System, hypothesis: string): Test {
  const restrictions = readHypothesis(model, hypothesis);
  return Array.isArray(restrictions) ? waldTest(model, restrictions) : untestable(restrictions, 0);
}

/** Each variable with every term that involves it, and then each interaction with those that contain it. */
export function termTests(model: Model): (Test & { variable: string })[] {
  // What is wrong with the standard errors themselves refuses the whole table, and not each row.
  model.covariance();
  const variables = variablesOf(model).map((variable) => ({
    variable,
    flat: flatInColumn(model, variable),
    tested: coefficientsInvolving(model, variable),
  }));
  const interactions = model.coding.terms
    .filter(({ factors }) => factors.length > 1)
    .map(({ label, factors }) => ({
      variable: label,
      flat: [],
      tested: model.coefficients.filter((c) => containsTerm(c.column?.term, factors)),
    }));
  return [...variables, ...interactions].map(({ variable, flat, tested }) => ({
    variable,
    ...waldTestOrReason(model, flat.length > 0 ? flat : restrictionsWithout(model, tested)),
  }));
}
