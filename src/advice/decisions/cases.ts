// Tables whose rows each stand for many cases. To take such a row for one case throws nearly all the evidence away.
import { call, column as plain } from "../../core/formula/expression";
import { fitModel } from "../../core/model/model";
import { attempt } from "../../core/refusal";
import { exists } from "../../core/value";
import { coefficientTable } from "../../tables/coefficients";
import { asksIfCounts, countsColumn, isTableOfGroups, trialsColumn } from "../choices/cases";
import { modelOf } from "../choices/model";
import { columnsNamed, driverNames, outcomeName, type WizardDecision } from "../draft/draft";
import { type ColumnProfile, findColumn } from "../profile";
import { type Decider, fitWith, type Situation } from "./decider";

/** Events rise in step with trials: by 1% for each 1%, give or take this. */
const ELASTICITY_SLACK = 0.25;
/** How much more than by chance a true share may vary between like rows. Amounts of money vary far more. */
const MOST_DISPERSION = 10;
/** Rarer events in a long table are as well counted per unit, which also allows for several to a case. */
const RARE = { share: 0.25, rows: 12 };

const out = (names: string[]) => names.map((column) => ({ column, by: [] }));

function counts({ own, profile }: Situation): WizardDecision[] {
  const name = countsColumn(own, profile)?.name;
  if (name === undefined) return [];
  const asks = asksIfCounts(name);
  const says = `Each row counts as many times as ${name} says, since the table lists each combination once.`;
  return [{ kind: "counts", subject: name, asks, says, change: { forms: out([name]), options: { counts: name } } }];
}

/** Whether the events are clearly in step with the trials, clearly not, or the rows cannot tell. */
function isInStep({ table, request }: Situation, events: string, trials: string): boolean | undefined {
  const formula = { outcome: plain(events), terms: [[call("ln", plain(trials))]], intercept: true };
  const { where, invalid } = request.options;
  const model = attempt(() => fitModel(table, formula, { where, invalid, model: "poisson" })).value;
  const { lower, upper } = model ? coefficientTable(model)[1] : {};
  if (!exists(lower) || !exists(upper)) return undefined;
  if (lower > 1 + ELASTICITY_SLACK || upper < 1 - ELASTICITY_SLACK) return false;
  return upper - lower < 2 * ELASTICITY_SLACK || undefined;
}

const totalOf = ({ sample }: ColumnProfile) => sample.reduce((sum, value) => sum + (value || 0), 0);

function trials(situation: Situation): WizardDecision[] {
  const { profile, own } = situation;
  const column = trialsColumn(own, profile);
  if (!column || own.options.model) return [];
  const [outcome, { name }] = [findColumn(profile, outcomeName(own))!, column];
  const isShare = !outcome.numbers!.isWhole;
  // A model of trials predicts the share, and it is the count that is wanted.
  if (own.isForPrediction && !isShare) return [];
  const isRare = modelOf(own, profile) === "poisson" && totalOf(outcome) < RARE.share * totalOf(column);
  if (isRare && profile.rows > RARE.rows) return [];
  const isOfGroups = isTableOfGroups(own, profile);
  // Where a label names each row, amounts beside it, such as the rate, can add nothing.
  const isSaturated = columnsNamed(profile, driverNames(own)).some(
    ({ numbers, distinct }) => !numbers && distinct === profile.rows,
  );
  const spare = columnsNamed(profile, isSaturated ? own.delegated : []).flatMap((one) =>
    one.kind === "number" && one !== outcome ? one.name : [],
  );
  const forms = out([...new Set([name, ...spare])]);
  const options = { model: "logit", trials: name } as const;
  const inStep = isShare || column.distinct === 1 || isSaturated || isInStep(situation, outcome.name, name);
  if (inStep === false) return [];
  const decision = {
    kind: "trials",
    subject: name,
    asks: isShare ? `Is ${outcome.name} a share of ${name}?` : `Are these ${outcome.name} out of ${name}?`,
    says: `${outcome.name} is taken as a share of ${name}, so that each of those counts as a case.`,
    isOffer: !inStep && !isOfGroups,
    change: { forms, options },
  };
  const dispersion = fitWith(situation, [decision])?.fit.precision?.dispersion;
  if (dispersion === undefined) return [];
  if (isShare || dispersion <= MOST_DISPERSION) return [decision];
  return inStep ? [{ ...decision, isOffer: true }] : [];
}

export const cases: Decider = (situation) => {
  const { weights, counts: given, trials: size, exposure } = situation.own.options;
  if ((weights ?? given ?? size ?? exposure) !== undefined) return [];
  const counted = counts(situation);
  return counted.length > 0 ? counted : trials(situation);
};
