// The results of several equations in one spill. For a lone equation, each gives that equation's own.
import { equationLabel } from "../../core/design/formula-for";
import type { Model } from "../../core/model/model";
import type { Grid } from "../protocol";

/** One header, and then each model's rows under its label: `Demand / Price`. A shorter row ends in empty cells. */
export function oneBelowAnother(models: Model[], read: (model: Model) => Grid): Grid {
  const grids = models.map(read);
  if (models.length === 1) return grids[0];
  const [header] = grids.map(([own]) => own).sort((a, b) => b.length - a.length);
  const rows = grids.flatMap(([, ...own], at) =>
    own.map(([name, ...cells]) => [`${equationLabel(models[at].formula)} / ${name as string}`, ...cells]),
  );
  return [header, ...rows];
}

/** Results by row, side by side. `read` gets a label for its header if there are several. */
export function sideBySide(models: Model[], read: (model: Model, label?: string) => Grid): Grid {
  if (models.length === 1) return read(models[0]);
  const grids = models.map((model) => read(model, equationLabel(model.formula)));
  return grids[0].map((_, row) => grids.flatMap((grid) => grid[row]));
}
