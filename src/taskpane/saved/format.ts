import * as v from "valibot";
import type { KindChoice } from "../../advice/draft/draft";
import { draftOf } from "../../advice/draft/formula";
import { COLUMN_KINDS } from "../../advice/kinds";
import type { ReportRequest } from "../../advice/request";
import { formatOptions } from "../../core/options/format";
import { attempt } from "../../core/refusal";
import { parseOptions } from "../../core/settings/parse";
import type { Source, StoredModel, WrittenSheet } from "../../workbook/workbook";

/** Raise it when a release saves what an earlier one would misread, and go on reading every earlier format. */
const FORMAT = 1;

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
  request: ReportRequest;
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

const goal = v.variant("kind", [
  v.object({ kind: v.picklist(["drivers", "forecast"]) }),
  v.object({ kind: v.literal("gap"), group: name }),
  v.object({
    kind: v.literal("change"),
    group: name,
    control: v.optional(name, ""),
    period: name,
    before: v.optional(v.union([v.object({ level: name }), v.object({ start: v.number() })]), { level: "" }),
  }),
]);

const test = v.variant("kind", [
  v.object({ kind: v.literal("joint"), variables: v.array(name) }),
  v.object({ kind: v.literal("equal"), terms: v.tuple([name, name]) }),
  v.object({ kind: v.picklist(["groups", "evenlySpaced"]), variable: name }),
]);

const versioned = v.pipe(v.string(), v.parseJson(), v.looseObject({ format: v.pipe(count, v.minValue(1)) }));

/** The formula and the options are the text that a worksheet function takes, which no release may change. */
const format1 = v.object({
  savedOn: v.pipe(v.string(), v.isoDate()),
  source,
  includesHidden: v.boolean(),
  columns: v.array(v.object({ name, kind: v.picklist(COLUMN_KINDS) })),
  fingerprint: v.string(),
  sheets: v.pipe(v.array(v.object({ id: name, name })), v.nonEmpty()),
  request: v.object({
    formula: v.string(),
    options: v.string(),
    goal,
    tests: v.array(test),
    identifier: v.optional(name),
    extras: v.object({ byRow: flag, byGroup: v.optional(name), live: flag }),
  }),
});

export const storedForm = ({ id, request, ...rest }: SavedModel): StoredModel => ({
  id,
  text: JSON.stringify({ format: FORMAT, ...rest, request: { ...request, options: formatOptions(request.options) } }),
});

export type Unreadable = "damaged" | "later";

export function readStored({ id, text }: StoredModel): SavedModel | Unreadable {
  const envelope = v.safeParse(versioned, text);
  if (!envelope.success) return "damaged";
  if (envelope.output.format > FORMAT) return "later";
  const { success, output } = v.safeParse(format1, envelope.output);
  if (!success) return "damaged";
  const { value } = attempt(() => {
    const request = { ...output.request, options: parseOptions(output.request.options) };
    draftOf(request, output.columns);
    return { ...output, id, request };
  });
  return value ?? "damaged";
}
