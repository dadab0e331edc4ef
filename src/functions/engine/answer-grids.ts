import { equationLabel } from "../../core/design/formula-for";
import { type Model, modelsOf, type System } from "../../core/model/model";
import { formatOptions } from "../../core/options/format";
import { refuse } from "../../core/refusal";
import { listed, quote } from "../../core/text";
import { contributionsOf } from "../../tables/contributions";
import { gapParts } from "../../tables/gap-parts";
import { importanceOf } from "../../tables/importance";
import { gainsOf, type Measures, measuresOf } from "../../tables/unseen/measures";
import { fittedScores, unseenScores } from "../../tables/unseen/predictions";
import type { Grid, GridCell } from "../protocol";

const MEASURES: [keyof Measures, string][] = [
  ["rmse", "RMSE"],
  ["mae", "MAE"],
  ["r2", "R²"],
  ["ratio", "Predicted / actual"],
  ["auc", "AUC"],
  ["logLoss", "Log loss"],
  ["correct", "Share correct"],
  ["rows", "Rows"],
];

/** With several equations, each row's name begins with its equation's. */
function byEquation(system: System, header: string[], rowsOf: (model: Model) => [string, ...GridCell[]][]): Grid {
  const models = modelsOf(system);
  const named = (model: Model, name: string) =>
    models.length > 1 ? `${equationLabel(model.formula)} / ${name}` : name;
  return [
    header,
    ...models.flatMap((model) => rowsOf(model).map(([name, ...cells]) => [named(model, name), ...cells])),
  ];
}

export const validationGrid = (system: System): Grid =>
  byEquation(system, ["Measure", "Fitted rows", "Unseen rows"], (model) => {
    const [fitted, unseen] = [fittedScores(model), unseenScores(model)].map((scored) => measuresOf(model, scored));
    return MEASURES.filter(([name]) => name in fitted).map(([name, label]) => [label, fitted[name]!, unseen[name]!]);
  });

export const gainsGrid = (model: Model): Grid => [
  ["Top share", "Rows", "Events", "Share of events", "Lift"],
  ...gainsOf(model, unseenScores(model)).map((gain) => [
    gain.top,
    gain.rows,
    gain.events,
    gain.shareOfEvents,
    gain.lift,
  ]),
];

export const importanceGrid = (system: System): Grid =>
  byEquation(system, ["Variable", "R²", "Share"], (model) =>
    importanceOf(model).variables.map(({ variable, part, share }) => [variable, part, share]),
  );

export const contributionGrid = (system: System): Grid =>
  byEquation(system, ["Variable", "Contribution", "Share", "Per unit", "Lower", "Upper"], (model) =>
    contributionsOf(model).map((row) => [row.variable, row.estimate, row.share, row.perUnit, row.lower, row.upper]),
  );

export function gapGrid(...[request, group]: Parameters<typeof gapParts>): Grid {
  const { base, gaps } = gapParts(request, group);
  if (gaps.length !== 1) {
    const levels = [base, ...gaps.map(({ level }) => level)];
    const two = levels.slice(0, 2).map((value) => ({ column: group, value }));
    const cause = `A gap is between two groups, but ${quote(group)} has ${levels.length}: ${listed(levels, "and", 4)}.`;
    refuse("one-group", cause, `Choose two, as in ${formatOptions({ where: two })}.`);
  }
  const [{ raw, explained, unexplained }] = gaps;
  const parts = [{ ...raw, name: "Raw gap" }, ...explained, { ...unexplained, name: "Unexplained" }];
  return [
    ["Part", "Amount", "Lower", "Upper"],
    ...parts.map(({ name, estimate, lower, upper }) => [name, estimate, lower, upper]),
  ];
}
