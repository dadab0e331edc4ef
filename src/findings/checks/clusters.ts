import { type ModelChange, modelChange } from "../../advice/remedies";
import { columnsOf } from "../../core/formula/expression";
import type { Model } from "../../core/model/model";
import { errorsAllowFor, isPlainLeastSquares } from "../../core/model/traits";
import { accepts } from "../../core/settings/resolve";
import { fold } from "../../core/text";
import { type ThinComparison, thinComparison } from "../../tables/thin-comparison";
import { type Check, type CheckFinding, possible } from "./check";

export const CLUSTERS_NEEDED = { enough: 30, tooFew: 10, onOneSide: 6 };

type Found =
  | { found: "unclustered"; column: string }
  | { found: "enough" | "few" | "widened"; column: string; count: number }
  | { found: "thin"; column: string; count: number; thin: ThinComparison };

/** With a few long series, each can have its own level, and errors that follow time within it. */
function withinEach(model: Model, column: string): ModelChange | undefined {
  const { options, formula } = model;
  if (!isPlainLeastSquares(model) || fold(options.absorb?.[0] ?? column) !== fold(column)) return undefined;
  const terms = formula.terms.filter((term) => !term.flatMap(columnsOf).includes(column));
  const isPanel = options.time !== undefined && fold(options.panel ?? "") === fold(column);
  return modelChange(
    { kind: "withinGroups", column },
    { ...formula, terms },
    {
      ...options,
      absorb: [column],
      cluster: undefined,
      se: isPanel ? "HAC" : "robust",
    },
  );
}

function unclustered(model: Model): CheckFinding<Found> | undefined {
  const { options, formula, estimator, settings } = model;
  const column = options.panel;
  if (column === undefined || errorsAllowFor(model, "time") || estimator.allowsFor.includes("time")) return undefined;
  const clustered =
    accepts(settings.model, "cluster") &&
    modelChange({ kind: "cluster", column }, formula, { ...options, se: undefined, cluster: [column] });
  return { found: "unclustered", column, verdict: "look", remedies: possible(clustered) };
}

export const enoughClusters: Check<Found> = {
  id: "clusters",
  run({ model }) {
    if (!model.fit.precision) return undefined;
    const [fewest] = model.design.clusters.toSorted((a, b) => a.count - b.count);
    if (!fewest) return unclustered(model);
    const { name: column, count } = fewest;
    const { enough, tooFew, onOneSide } = CLUSTERS_NEEDED;
    const isAllowedFor = model.errors.kind === "CR2";
    const isEnough = count >= (isAllowedFor ? tooFew : enough);
    const remedies = isEnough ? [] : possible(withinEach(model, column));
    // Another driver must never make so few groups look better.
    if (count < tooFew && !isAllowedFor) return { found: "few", column, count, verdict: "problem", remedies };
    const thin = count >= onOneSide && thinComparison(model, fewest, onOneSide);
    if (thin) {
      const verdict = thin.count < onOneSide / 2 ? "problem" : "look";
      return { found: "thin", column, count, thin, verdict, remedies };
    }
    if (isEnough) return { found: "enough", column, count, verdict: "fine" };
    return { found: isAllowedFor ? "widened" : "few", column, count, verdict: "look", remedies };
  },
};
