import type { Model } from "../../core/model/model";
import { gainsOf, type Measures, measuresOf } from "../../tables/unseen/measures";
import { fittedScores, unseenScores } from "../../tables/unseen/predictions";
import type { Grid } from "../protocol";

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

export function validationGrid(model: Model): Grid {
  const [fitted, unseen] = [fittedScores(model), unseenScores(model)].map((scored) => measuresOf(model, scored));
  return [
    ["Measure", "Fitted rows", "Unseen rows"],
    ...MEASURES.flatMap(([name, label]) => (fitted[name] === undefined ? [] : [[label, fitted[name], unseen[name]!]])),
  ];
}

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
