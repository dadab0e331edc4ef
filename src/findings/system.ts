import { type Model, modelsOf } from "../core/model/model";
import { isSelected } from "../core/model/traits";
import { type CoefficientRow, coefficientTable } from "../tables/coefficients";
import { Analysis } from "./analysis";
import { type Judged, judged } from "./evidence";

/** How the equations of a system are tied to each other. */
export interface Tie {
  /** The first outcome is seen in only some of the second's rows. */
  isSelection: boolean;
  /** The rows of the coefficient table that belong to no one equation. */
  shared: Judged<CoefficientRow>[];
  /** Between the errors of two equations, where the model measures it. */
  correlation?: Judged<CoefficientRow>;
}

export function tieOf(model: Model): Tie | undefined {
  const system = model.partOf?.system;
  if (!system) return undefined;
  const shared = coefficientTable(system)
    .filter(({ column }) => !column)
    .map((row) => judged(model, row));
  return { isSelection: isSelected(model), shared, correlation: shared.at(-1) };
}

/** The same report's findings, for each equation after the first. */
export function furtherAnalyses({ model, request }: Analysis): Analysis[] {
  const others = model.partOf ? modelsOf(model.partOf.system).slice(1) : [];
  return others.map(({ formula }) => new Analysis(model.table, { ...request, tests: [] }, { formula }));
}
