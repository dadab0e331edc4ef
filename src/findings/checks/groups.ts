import { leaveOut, remedy, withoutColumn } from "../../advice/remedies";
import { offers } from "../../core/covariance/kinds";
import type { NamedGroups } from "../../core/design/equation";
import { isIndicator, levelName } from "../../core/formula/coding";
import { ColumnBuilder } from "../../core/formula/design-matrix";
import { isCall } from "../../core/formula/expression";
import type { Model } from "../../core/model/model";
import { isPlainLeastSquares } from "../../core/model/traits";
import { groupSums } from "../../core/numeric/groups";
import { isZeroOrOne } from "../../core/numeric/vectors";
import { counted, fold, listed, wholeNumber } from "../../core/text";
import { named } from "../../words/figures";
import { type Check, type Finding, fine } from "./check";

const CLUSTERS = { enough: 30, tooFew: 10, onOneSide: 6 };

/** A yes/no term that only a few clusters have, or only a few lack. */
function thinComparison(
  { equation, frame }: Model,
  clusters: NamedGroups,
): { term: string; count: number } | undefined {
  for (const column of equation.described) {
    if (!column.term || column.parts.some((part) => isIndicator(part) && part.factor.levels!.length > 2)) continue;
    const values = new ColumnBuilder(frame).unshifted(column);
    if (!isZeroOrOne(values)) continue;
    const having = groupSums(clusters, values).filter((total) => total > 0).length;
    const lacking = groupSums(
      clusters,
      values.map((value) => 1 - value),
    ).filter((total) => total > 0).length;
    if (Math.min(having, lacking) < CLUSTERS.onOneSide) return { term: column.name, count: Math.min(having, lacking) };
  }
  return undefined;
}

/** With a few long series, each can have its own level, and errors that follow time within it. */
function withinEach(model: Model, { name }: NamedGroups) {
  const { options, formula } = model;
  const isPanel = options.time !== undefined && fold(options.panel ?? "") === fold(name);
  if (!isPlainLeastSquares(model) || fold(options.absorb ?? name) !== fold(name)) return undefined;
  const label = `Control for ${name}, with ${isPanel ? "Newey-West" : "robust"} errors`;
  return remedy(label, withoutColumn(formula, name), {
    ...options,
    absorb: name,
    cluster: undefined,
    se: isPanel ? "HAC" : "robust",
  });
}

function unclustered(model: Model): Finding | undefined {
  const { options, formula, estimator } = model;
  if (options.panel === undefined || model.covariance().kind === "HAC" || estimator.allowsFor.includes("time"))
    return undefined;
  const canCluster = offers(estimator, "HC1");
  return {
    verdict: "look",
    why: `Rows of the same ${options.panel} may move together. These standard errors treat them as independent, so the intervals may be too narrow.`,
    advice: canCluster
      ? `Cluster the standard errors by ${options.panel}.`
      : "Compare with the intervals of a linear regression with clustered errors.",
    remedies: [
      canCluster &&
        remedy(`Cluster by ${options.panel}`, formula, { ...options, se: undefined, cluster: [options.panel] }),
    ],
  };
}

export const clusters: Check = {
  id: "clusters",
  title: "Enough groups",
  run({ model }) {
    if (!model.fit.precision) return undefined;
    const [fewest] = model.design.clusters.toSorted((a, b) => a.count - b.count);
    if (!fewest) return unclustered(model);
    const found = `The standard errors rest on ${counted(fewest.count, "group")} of ${fewest.name}.`;
    const thin = fewest.count >= CLUSTERS.onOneSide ? thinComparison(model, fewest) : undefined;
    if (thin) {
      return {
        verdict: thin.count < CLUSTERS.onOneSide / 2 ? "problem" : "look",
        why: `${found} Only ${wholeNumber(thin.count)} of them lie on one side of ${named(thin.term)}, so its interval is probably too narrow.`,
        advice: "Treat that result as a hint until more groups are on each side.",
      };
    }
    if (fewest.count >= CLUSTERS.enough) return fine(found);
    return {
      verdict: fewest.count < CLUSTERS.tooFew ? "problem" : "look",
      why: `${found} With fewer than ${CLUSTERS.enough}, intervals tend to be too narrow.`,
      advice: "Do not lean on a result that is only just clear.",
      remedies: [withinEach(model, fewest)],
    };
  },
};

const RARE_LEVEL = 5;

export const rareLevels: Check = {
  id: "rare",
  title: "Rare categories",
  run({ model }) {
    const { coding, formula, options, estimator } = model;
    // Three years give each month three rows, and months are not for merging.
    const levels = coding.factors
      .filter(({ expression }) => !isCall(expression, "month", "quarter", "weekday"))
      .flatMap(
        (factor) => factor.counts?.map((count, level) => ({ factor, count, name: levelName(factor, level) })) ?? [],
      );
    if (levels.length === 0) return undefined;
    levels.sort((a, b) => a.count - b.count);
    const rare = levels.filter(({ count }) => count < RARE_LEVEL);
    if (rare.length === 0) return fine(`Every category has at least ${counted(levels[0].count, "row")}.`);
    const [{ factor }] = rare;
    const [name] = factor.variables;
    const canAbsorb = estimator.options.includes("absorb") && options.absorb === undefined && factor.label === name;
    const names = listed(
      rare.map((level) => named(level.name)),
      "and",
      3,
    );
    const most = counted(rare[rare.length - 1].count, "row");
    return {
      verdict: "look",
      why: `${names} ${rare.length > 1 ? `have at most ${most} each` : `has only ${most}`}, too few to measure well.`,
      advice: "Merge rare categories with similar ones in the data, or take their coefficients as rough.",
      remedies: [
        canAbsorb &&
          remedy(`Control for ${name} without listing it`, withoutColumn(formula, name), { ...options, absorb: name }),
        leaveOut(model, name),
      ],
    };
  },
};
