import { valuesIn } from "../../core/formula/evaluate";
import { columnsOf } from "../../core/formula/expression";
import type { Model } from "../../core/model/model";
import { range } from "../../core/numeric/vectors";
import { counted, listed } from "../../core/text";
import { numberText } from "../../words/figures";
import type { Check } from "./check";

/** What surveys and older systems write for "not known". */
const NINES = /^-?9{2,}$/;
/** A stand-in lies this many times further from the other values than they lie from each other. */
const FAR = 3;

function standInsOf({ frame }: Model, name: string): string[] {
  const column = frame.source.column(name);
  if (column.kind !== "number") return [];
  const values = valuesIn(column, frame);
  const { min, max } = range(values);
  return [min, max]
    .filter((end) => NINES.test(String(end)))
    .flatMap((end) => {
      const rest = range(values.filter((value) => value !== end));
      const [gap, width] = [Math.max(rest.min - end, end - rest.max), rest.max - rest.min];
      if (!(width > 0 && gap > FAR * width)) return [];
      const rows = counted(values.filter((value) => value === end).length, "row");
      return `${name} is ${numberText(end, 0)} in ${rows}`;
    });
}

export const standIns: Check = {
  id: "stand-ins",
  title: "Codes for “not known”",
  run({ model }) {
    const amounts = model.coding.factors.filter(({ levels }) => !levels).flatMap(({ variables }) => variables);
    const names = new Set([...columnsOf(model.formula.outcome), ...amounts]);
    const found = [...names].flatMap((name) => standInsOf(model, name));
    if (found.length === 0) return undefined;
    return {
      verdict: "problem",
      why: `${listed(found, "and", 3)}, far from all the other values. That looks like a code for “not known”, but the model has taken it as an amount.`,
      advice: "If it is a code, empty those cells and run the model again.",
    };
  },
};
