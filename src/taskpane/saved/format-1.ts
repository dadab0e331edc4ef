// What format 1 left unsaid: what a weight is, the columns of a test that two effects are equal, and a change's control and "before".
import { adopt } from "../../advice/choices/formula";
import { EMPTY_DRAFT, isSameName } from "../../advice/draft/draft";
import { findColumn, type TableProfile } from "../../advice/profile";
import { startOf } from "../../advice/questions/start";
import type { Goal, ReportRequest } from "../../advice/request";
import { columnsOf, type Expression, isCall, labelOf } from "../../core/formula/expression";
import type { Options } from "../../core/options/options";

/** Its control and "before" were the bases of its categories, which may take the data to tell. */
interface ChangeByBases {
  kind: "changeByBases";
  group: string;
  period: string;
}

export type SavedRequest = Omit<ReportRequest, "goal"> & { goal: Goal | ChangeByBases };

/** In format 1 a weight in one of these models counted its row that many times. */
const COUNTED_BY_WEIGHT: readonly Options["model"][] = [
  "logit",
  "probit",
  "multinomial",
  "poisson",
  "tobit",
  "truncated",
];

export function withCounts(options: Options): Options {
  const { weights, ...others } = options;
  return weights !== undefined && COUNTED_BY_WEIGHT.includes(options.model) ? { ...others, counts: weights } : options;
}

/** Its forecast was an ordinary model's predictions for the blank rows. It stays that model, and lists them by row. */
export const asFitted = ({
  goal,
  extras,
}: Pick<SavedRequest, "goal" | "extras">): Pick<SavedRequest, "goal" | "extras"> =>
  goal.kind === "forecast" ? { goal: { kind: "drivers" }, extras: { ...extras, byRow: true } } : { goal, extras };

/** Format 1 named a coefficient `[class / ]factor[: level][ × factor[: level]]…`, and a band by what it bands. */
export function columnsInTerms(names: string[], terms: Expression[][]): string[] {
  const factors = terms
    .flat()
    .map((factor) => ({ label: labelOf(isCall(factor, "bin") ? factor.argument : factor), columns: columnsOf(factor) }))
    .sort((a, b) => b.label.length - a.label.length);
  const columnsFrom = (rest: string) =>
    factors.find(({ label }) => rest === label || rest.startsWith(`${label}: `) || rest.startsWith(`${label} × `))
      ?.columns ?? [];
  const starts = (name: string) => [0, ...[...name.matchAll(/ [×/] /g)].map(({ index }) => index + 3)];
  return [...new Set(names.flatMap((name) => starts(name).flatMap((start) => columnsFrom(name.slice(start)))))];
}

/** The request in today's form. Its formula and options never change, so neither does its fit. */
export function completed({ goal, ...request }: SavedRequest, profile?: TableProfile): ReportRequest {
  if (goal.kind !== "changeByBases") return { ...request, goal };
  // A column that cannot be read has no first level. The fit then refuses it, and the question asks again.
  const baseOf = (name: string) =>
    request.options.base?.findLast(({ column }) => isSameName(column, name))?.value ??
    (profile && findColumn(profile, name)?.levels[0]?.name) ??
    "";
  const { group, period } = goal;
  const start = startOf(adopt(request, profile)(EMPTY_DRAFT), period);
  const before = start === undefined ? { level: baseOf(period) } : { start };
  return { ...request, goal: { kind: "change", group, control: baseOf(group), period, before } };
}
