import { leaveOut, modelChange } from "../../advice/remedies";
import type { LeftOut } from "../../core/design/row-mask";
import { column } from "../../core/formula/expression";
import { sum } from "../../core/numeric/vectors";
import { type Check, possible } from "./check";

const MANY_LEFT_OUT = 0.2;
const GAPS: LeftOut["kind"][] = ["missing", "undefined", "error"];

export const rowsWithGaps: Check<{ found: "gaps"; share: number; commonest: LeftOut }> = {
  id: "missing",
  run({ model, blankRows, wantsForecast }) {
    const toForecast = wantsForecast() ? blankRows().length : 0;
    const gaps = model.sample.leftOut.filter(({ kind }) => GAPS.includes(kind));
    const count = sum(gaps.map(({ rows }) => rows.length)) - toForecast;
    const share = count / (count + model.fit.n);
    if (share < MANY_LEFT_OUT) return undefined;
    const [commonest] = gaps.toSorted((a, b) => b.rows.length - a.rows.length);
    const { kind, columns } = commonest;
    const drivers = model.coding.factors.flatMap(({ variables }) => variables);
    const driver = kind === "missing" && columns.length === 1 ? drivers.find((name) => name === columns[0]) : undefined;
    const remedies = possible(
      model.options.blanks !== "keep" &&
        modelChange({ kind: "keepBlanks" }, model.formula, { ...model.options, blanks: "keep" }),
      driver !== undefined && leaveOut(model, column(driver)),
    );
    return { found: "gaps", share, commonest, verdict: "look", remedies };
  },
};
