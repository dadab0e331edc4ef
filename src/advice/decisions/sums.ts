// A total beside its parts. None of them can move while the others are held equal, so one side has to go.
import { factorise } from "../../core/numeric/least-squares";
import { gather, indicesWhere, sumOfSquares } from "../../core/numeric/vectors";
import { attempt } from "../../core/refusal";
import { listed } from "../../core/text";
import { residualValues } from "../../tables/by-row";
import { tickedDrivers } from "../choices/columns";
import { columnsNamed, type WizardDecision } from "../draft/draft";
import type { ColumnProfile } from "../profile";
import { type Decider, fitWith } from "./decider";

/** The work grows with the square of this. */
const MOST_COLUMNS = 200;
const ROUNDING = 1e-6;
/** The share of what is left unexplained that the parts must account for, beyond their total, to stay in its place. */
const WORTH_SPLITTING = 0.05;

interface Sum {
  total: string;
  parts: string[];
}

function sumsAmong(columns: ColumnProfile[]): Sum[] {
  const rows = indicesWhere(columns[0].sample.length, (row) =>
    columns.every(({ sample }) => !Number.isNaN(sample[row])),
  );
  if (rows.length <= columns.length) return [];
  const { kept, dependencies } = factorise({
    y: new Float64Array(rows.length),
    columns: columns.map(({ sample }) => gather(sample, rows)),
  }).span;
  return dependencies.flatMap(({ column: own, weights }) => {
    const members = [{ at: own, weight: -1 }, ...Array.from(weights, (weight, j) => ({ at: kept[j], weight }))].filter(
      ({ weight }) => Math.abs(weight) > ROUNDING,
    );
    const sides = [1, -1].map((sign) =>
      members.filter(({ weight }) => Math.abs(weight - sign) < ROUNDING).map(({ at }) => columns[at].name),
    );
    const [[total, ...others], parts] = sides.sort((a, b) => a.length - b.length);
    return total && others.length === 0 && parts.length > 1 && parts.length + 1 === members.length
      ? { total, parts }
      : [];
  });
}

export const sums: Decider = (situation) => {
  const { own, draft, profile } = situation;
  const amounts = columnsNamed(profile, tickedDrivers(draft)).filter(
    ({ name, kind }) => kind === "number" && own.delegated.includes(name),
  );
  if (own.isForPrediction || amounts.length < 3 || amounts.length > MOST_COLUMNS) return [];
  return sumsAmong(amounts).map(({ total, parts }) => {
    const without = (names: string[], says: string): WizardDecision => ({
      kind: "sum",
      subject: total,
      says,
      change: { forms: names.map((name) => ({ column: name, by: [] })) },
    });
    const whole = without(
      parts,
      `${total} stands for its parts (${listed(parts)}), since its split among them adds little.`,
    );
    const split = without([total], `${total} is left out, since it is the sum of ${listed(parts)}.`);
    const [coarse, fine] = [whole, split].map((decision) => {
      const model = fitWith(situation, [decision]);
      return model && attempt(() => sumOfSquares(residualValues(model))).value;
    });
    return coarse && fine && fine > (1 - WORTH_SPLITTING) * coarse ? whole : split;
  });
};
