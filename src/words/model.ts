// What was fitted, and to which rows.
import { describeLeftOut } from "../core/design/sample";
import { describeCondition } from "../core/design/where";
import type { Limits } from "../core/estimators/fit";
import { formatFormula } from "../core/formula/format";
import type { Model } from "../core/model/model";
import { hasBase, isCurve } from "../core/model/traits";
import type { Options } from "../core/options/options";
import { resolve } from "../core/settings/resolve";
import { counted, listed, wholeNumber } from "../core/text";
import { droppedLine } from "./dropped";
import { named } from "./figures";
import { levelWords, nameIn, termName } from "./names";
import { plainly } from "./plainly";

const LONGEST_FORMULA = 400;

function limitWords({ lower, upper }: Limits): string {
  return listed(
    Object.entries({ lower, upper }).flatMap(([side, limit]) => (Number.isFinite(limit) ? `${limit} (${side})` : [])),
  );
}

/** The choices that shape a model and that its formula does not show. */
export function choicesOf(model: Model): [label: string, words: string][] {
  const { options, equation, coding } = model;
  const { weights, counts, trials, exposure, time, panel, endogenous = [], instruments = [] } = options;
  const bases = coding.factors
    .filter((factor) => hasBase(model, factor))
    .map((factor) => `${named(levelWords(model, factor, factor.base!))} for ${nameIn(model, factor.expression)}`);
  const choices: [string, string | false | undefined][] = [
    ["Compared with", bases.length > 0 && listed(bases)],
    [
      "Also held equal",
      equation.absorbed && `${equation.absorbed.name} (${wholeNumber(equation.absorbed.count)} groups, not listed)`,
    ],
    ["Instruments", instruments.length > 0 && `${listed(instruments)}, for ${listed(endogenous)}`],
    ["Limits", model.fit.limits && limitWords(model.fit.limits)],
    ["Weights", weights],
    ["Each row counts as", counts && `As many rows as ${counts} says`],
    ["Events are out of", trials],
    ["Counts are per", exposure],
    ["Time order", time && `By ${time}${panel === undefined ? "" : `, within each ${panel}`}`],
  ];
  return choices.filter((choice): choice is [string, string] => Boolean(choice[1]));
}

export function rowsUsed({ fit, sample }: Model): string {
  const firstPeriods = sample.rows.length - fit.n;
  const reasons = [
    ...(sample.leftOut.length > 0 ? [describeLeftOut(sample.leftOut)] : []),
    ...(firstPeriods > 0 ? [`${counted(firstPeriods, "row")} (no period before to compare with)`] : []),
  ];
  return `${wholeNumber(fit.n)} used. ${reasons.length > 0 ? `Left out: ${reasons.join("; ")}.` : "None left out."}`;
}

/** Each term as a reader would name it. */
export function modelWords(model: Model): string {
  const { outcome, coding, formula } = model;
  const terms = coding.terms.map((term) => termName(model, term));
  const words = isCurve(model)
    ? formatFormula(formula)
    : `${outcome.label} on ${listed(terms, "and", 20) || "a constant alone"}${formula.intercept ? "" : ", with no intercept"}`;
  return words.length > LONGEST_FORMULA ? `${words.slice(0, LONGEST_FORMULA)}…` : words;
}

/** What the fit has to say for itself. */
export function notesOf(model: Model): string[] {
  const { fit } = model;
  const notes = [...(fit.notes ?? []), ...(fit.precision ? model.covariance().notes : [])];
  return [droppedLine(model) ?? [], notes.map(plainly)].flat();
}

const ERROR_NAMES: Partial<Record<string, string>> = { HAC: "Newey-West (HAC)" };

/** The standard errors that these options ask for, without a fit to describe them. */
export function errorWords(options: Options): string {
  const { cluster, se = resolve(options).errors.kind } = options;
  return cluster ? `clustered by ${cluster.join(" and ")}` : (ERROR_NAMES[se] ?? se);
}

/** That the model is of some rows only, if it is. */
export const onlyWhere = ({ where }: Options): string[] =>
  where?.length ? [`Only where ${listed(where.map((condition) => describeCondition(condition, named)))}.`] : [];
