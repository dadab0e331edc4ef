import { offers } from "../core/covariance/kinds";
import type { Model } from "../core/model/model";
import type { Options } from "../core/options/options";
import { fold } from "../core/text";
import { groupTable } from "../tables/by-group";
import type { Analysis } from "./analysis";

/** Within one group its column is constant, so it can be no cluster, series or absorbed category there. */
function optionsWithin({ options, estimator }: Model, group: string): Options {
  const unlessGroup = (name?: string): string | undefined =>
    name !== undefined && fold(name) === fold(group) ? undefined : name;
  const others = (names: string[] = []) => (names.some(unlessGroup) ? names.filter(unlessGroup) : undefined);
  const cluster = others(options.cluster);
  const within = { ...options, cluster, panel: unlessGroup(options.panel), absorb: others(options.absorb) };
  if (cluster || !options.cluster?.length) return within;
  return { ...within, se: options.time !== undefined && offers(estimator, "HAC") ? "HAC" : "robust" };
}

/** The model fitted anew for each level of a column, and the options that those fits had. */
export function groupModelsOf({ model, request }: Analysis, group: string) {
  const options = optionsWithin(model, group);
  const { terms, groups } = groupTable(model.table, request.formula, options, group);
  const isIntercept = (at: number): boolean =>
    groups.map(({ coefficients }) => coefficients[at]).some((row) => "term" in row && row.column?.parts.length === 0);
  return { options, terms, groups, isIntercept };
}
