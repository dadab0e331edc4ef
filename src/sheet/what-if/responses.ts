// Each model's expected outcome as a spreadsheet formula, in the order of its fit's responses.
import type { Model } from "../../core/model/model";
import { refuse } from "../../core/refusal";
import { constant } from "./inputs";

/** Takes a formula for each equation's index, and then for each ancillary parameter. */
export type ResponseFormula = (inputs: string[]) => string;

const chanceBelow = (z: string): string => `NORM.S.DIST(${z},TRUE)`;
const density = (z: string): string => `NORM.S.DIST(${z},FALSE)`;

/** The mean of index + σZ between the limits, and with the rows beyond them counted at a limit. */
function limited({ fit }: Model): ResponseFormula {
  const { lower, upper, effect } = fit.limits!;
  return ([index, logSigma]) => {
    const sigma = `EXP(${logSigma})`;
    const [above, below] = [`(${index}-${constant(lower)})/${sigma}`, `(${constant(upper)}-${index})/${sigma}`];
    const [hasLower, hasUpper] = [lower, upper].map(Number.isFinite);
    const pile = (z: string): string => chanceBelow(`-${z}`);
    const between =
      hasLower && hasUpper ? `(${chanceBelow(above)}-${pile(below)})` : chanceBelow(hasLower ? above : below);
    const pull = `${sigma}*(${hasLower ? density(above) : 0}-${hasUpper ? density(below) : 0})`;
    if (effect === "conditional") return `${index}+${pull}/${between}`;
    const piles = [hasLower && `${constant(lower)}*${pile(above)}`, hasUpper && `${constant(upper)}*${pile(below)}`];
    return [`${between}*${index}`, pull, ...piles.filter(Boolean)].join("+");
  };
}

const share =
  (level: number): ResponseFormula =>
  (indices) =>
    `${level === 0 ? 1 : `EXP(${indices[level - 1]})`}/(1+${indices.map((index) => `EXP(${index})`).join("+")})`;

export function responseFormulas(model: Model): ResponseFormula[] {
  const { responses } = model.fit;
  if (responses[0].isLinear) return [([index]) => index];
  switch (model.settings.model) {
    case "logit":
      return [([index]) => `1/(1+EXP(-MAX(${index},-700)))`];
    case "probit":
      return [([index]) => chanceBelow(index)];
    case "poisson":
      return [([index]) => `EXP(${index})`];
    case "multinomial":
      return responses.map((_, level) => share(level));
    case "tobit":
    case "truncated":
      return [limited(model)];
    default:
      return refuse("no-formula", `${model.estimator.title} has no calculator made of formulas.`, "Use OLS.PREDICT.");
  }
}
