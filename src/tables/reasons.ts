// Why a row's prediction is high or low: what each column adds to its index, beside what it adds to the average row's.
import { ColumnBuilder } from "../core/formula/design-matrix";
import type { Frame } from "../core/formula/source";
import type { Model } from "../core/model/model";
import { addMultiple, combine, filled, mean } from "../core/numeric/vectors";

/** An interaction is shared equally among its columns. */
function partsOfColumn({ equation, fit }: Model, builder: ColumnBuilder, name: string, height: number): Float64Array {
  const parts = new Float64Array(height);
  equation.described.forEach((described, j) => {
    const readers = new Set(described.parts.flatMap(({ factor }) => factor.variables));
    if (!readers.has(name)) return;
    const usual = mean(equation.columns[j]);
    addMultiple(
      parts,
      fit.parameters[j] / readers.size,
      builder.column(described).map((value) => value - usual),
    );
  });
  return parts;
}

/**
 * The columns that add the most, or with `eitherWay` that add or take away the most: by reason, and then by row.
 * @param groups Columns that overlap offset each other, so each group is one reason, named for its leading column.
 */
export function mainReasons(model: Model, frame: Frame, groups: string[][], most: number, eitherWay: boolean) {
  const builder = new ColumnBuilder(frame);
  const { length } = frame.rows;
  const reasons = Array.from({ length: most }, () => ({
    names: new Array<string | undefined>(length),
    parts: new Float64Array(length),
  }));
  const sizeOf = (part: number) => (eitherWay ? Math.abs(part) : part);
  for (const names of groups) {
    const members = names.map((name) => partsOfColumn(model, builder, name, length));
    combine(members, filled(names.length, 1), length).forEach((part, row) => {
      const place = reasons.findIndex((reason) => sizeOf(part) > sizeOf(reason.parts[row]));
      if (place < 0) return;
      for (let at = most - 1; at > place; at--)
        [reasons[at].names[row], reasons[at].parts[row]] = [reasons[at - 1].names[row], reasons[at - 1].parts[row]];
      const leading = members.reduce((best, own, at) => (own[row] * part > members[best][row] * part ? at : best), 0);
      [reasons[place].names[row], reasons[place].parts[row]] = [names[leading], part];
    });
  }
  return reasons;
}
