import * as v from "valibot";
import { EMPTY_DRAFT, type KindChoice } from "../../advice/draft/draft";
import { adopt } from "../../advice/choices/formula";
import { COLUMN_KINDS } from "../../advice/kinds";
import { AIMS, type Goal, type GoalOf, type ReportRequest, SKIP_REASONS } from "../../advice/request";
import { formatOptions } from "../../core/options/format";
import { attempt } from "../../core/refusal";
import { parseOptions } from "../../core/settings/parse";
import type { Source, StoredModel, WrittenSheet } from "../../workbook/workbook";
import { asFitted, columnsInTerms, type SavedRequest, withCounts } from "./format-1";

/** Raise it when a release saves what an earlier one would misread, and go on reading every earlier format. */
const FORMAT = 2;

/** What a report was made from: its specification, never its data. */
export interface SavedModel {
  id: string;
  /** `2026-12-31`. */
  savedOn: string;
  source: Source;
  includesHidden: boolean;
  /** The columns that the report read, and a hash of what they held. */
  columns: KindChoice[];
  fingerprint: string;
  /** The report first. */
  sheets: WrittenSheet[];
  request: SavedRequest;
}

const count = v.pipe(v.number(), v.integer(), v.minValue(0));
const name = v.string();
const flag = v.optional(v.boolean());

const source = v.object({
  sheetId: name,
  sheetName: name,
  areas: v.pipe(v.array(v.object({ row: count, column: count, rows: count, columns: count })), v.nonEmpty()),
  address: name,
  reference: v.optional(name),
  anchor: v.union([v.object({ tableId: name }), v.object({ name, fixedRows: flag, fixedColumns: flag })]),
});

const kindOf = <Kind extends string, Entries extends v.ObjectEntries>(kind: Kind, entries: Entries) =>
  v.object({ ...entries, kind: v.literal(kind) });

const GOALS = {
  drivers: kindOf("drivers", {}),
  gap: kindOf("gap", { group: name }),
  predict: kindOf("predict", {}),
  spending: kindOf("spending", { channels: v.array(name) }),
  change: v.pipe(
    kindOf("change", {
      group: v.optional(name),
      control: v.optional(name),
      period: v.optional(name),
      before: v.optional(v.union([v.object({ level: name }), v.object({ start: v.number() })])),
      rollout: v.optional(v.object({ unit: name, time: name, column: name, notYet: v.optional(name) })),
    }),
    v.check(({ group, control, period, before }) => !group === !control && !period === !before),
  ),
  forecast: kindOf("forecast", { periods: v.optional(v.pipe(count, v.minValue(1))), isAveraged: flag }),
} satisfies { [Kind in Goal["kind"]]: v.GenericSchema<GoalOf<Kind>> };

const changeByBases = v.pipe(
  kindOf("change", { group: name, period: name }),
  v.transform((goal) => ({ ...goal, kind: "changeByBases" as const })),
);

const test = v.variant("kind", [
  kindOf("joint", { variables: v.array(name) }),
  kindOf("equal", { terms: v.tuple([name, name]), variables: v.optional(v.array(name)) }),
  v.object({ kind: v.picklist(["groups", "evenlySpaced"]), variable: name }),
]);

const versioned = v.pipe(v.string(), v.parseJson(), v.looseObject({ format: v.pipe(count, v.minValue(1)) }));

/** The formula and the options are the text that a worksheet function takes, which no release may change. */
const schemaOf = (format: number) =>
  v.object({
    savedOn: v.pipe(v.string(), v.isoDate()),
    source,
    includesHidden: v.boolean(),
    columns: v.array(v.object({ name, kind: v.picklist(COLUMN_KINDS) })),
    fingerprint: v.string(),
    sheets: v.pipe(v.array(v.object({ id: name, name })), v.nonEmpty()),
    request: v.object({
      formula: v.string(),
      options: v.string(),
      goal: v.union(Object.values(format === 1 ? { ...GOALS, change: changeByBases } : GOALS)),
      tests: v.array(test),
      identifier: v.optional(name),
      skipped: v.optional(v.array(v.object({ name, reason: v.picklist(SKIP_REASONS), of: v.optional(v.array(name)) }))),
      decisions: v.optional(
        v.array(v.object({ kind: name, subject: v.optional(name), holds: v.optional(name), says: v.string() })),
      ),
      search: v.optional(
        v.object({
          aim: v.picklist(AIMS),
          shaped: v.array(name),
          candidates: v.array(name),
          categories: v.array(name),
        }),
      ),
      extras: v.object({ byRow: flag, byGroup: v.optional(name), live: flag }),
    }),
  });

export const storedForm = ({ id, request, ...rest }: SavedModel & { request: ReportRequest }): StoredModel => ({
  id,
  text: JSON.stringify({ format: FORMAT, ...rest, request: { ...request, options: formatOptions(request.options) } }),
});

export type Unreadable = "damaged" | "later";

export function readStored({ id, text }: StoredModel): SavedModel | Unreadable {
  const envelope = v.safeParse(versioned, text);
  if (!envelope.success) return "damaged";
  if (envelope.output.format > FORMAT) return "later";
  const { success, output } = v.safeParse(schemaOf(envelope.output.format), envelope.output);
  if (!success) return "damaged";
  const { value } = attempt(() => {
    const options = parseOptions(output.request.options);
    const read = { ...output.request, options };
    const request = envelope.output.format === 1 ? { ...read, options: withCounts(options), ...asFitted(read) } : read;
    // This refuses a formula that cannot be read.
    const { terms } = adopt(request)(EMPTY_DRAFT);
    const tests = request.tests.map((own) =>
      own.kind === "equal" ? { ...own, variables: own.variables ?? columnsInTerms(own.terms, terms) } : own,
    );
    return { ...output, id, request: { ...request, tests } };
  });
  return value ?? "damaged";
}
