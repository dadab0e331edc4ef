import { valuesIn } from "../core/formula/evaluate";
import { columnsOf } from "../core/formula/expression";
import type { Model } from "../core/model/model";
import { range } from "../core/numeric/vectors";

/** What surveys and older systems write for "not known". */
const NINES = /^-?9{2,}$/;
/** A stand-in lies this many times further from the other values than they lie from each other. */
const FAR = 3;

export interface StandInCode {
  column: string;
  code: number;
  rows: number;
}

function codesIn({ frame }: Model, name: string): StandInCode[] {
  const column = frame.source.column(name);
  if (column.kind !== "number") return [];
  const values = valuesIn(column, frame);
  const { min, max } = range(values);
  return [min, max]
    .filter((end) => NINES.test(String(end)))
    .flatMap((code) => {
      const others = values.filter((value) => value !== code);
      const rest = range(others);
      const [gap, width] = [Math.max(rest.min - code, code - rest.max), rest.max - rest.min];
      return width > 0 && gap > FAR * width ? { column: name, code, rows: values.length - others.length } : [];
    });
}

/** Values that look like codes for "not known", in the columns that the model takes as amounts. */
export function standInCodes(model: Model): StandInCode[] {
  const amounts = model.coding.factors.filter(({ levels }) => !levels).flatMap(({ variables }) => variables);
  const names = new Set([...columnsOf(model.formula.outcome), ...amounts]);
  return [...names].flatMap((name) => codesIn(model, name));
}
