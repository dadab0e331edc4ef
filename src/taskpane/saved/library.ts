import { boundsOf, intersection } from "../../excel/areas";
import { newAnchor, rangeSource } from "../../excel/sources";
import type { Source, Workbook, WrittenSheet } from "../../workbook/workbook";
import { Engine } from "../engine/engine";
import { readingOf } from "../engine/reading";
import { readStored, type SavedModel, type Unreadable } from "./format";

export interface Entry {
  /** The report sheet's name today, or as it was before it was deleted. */
  name: string;
  model: SavedModel;
  /** Absent once the report has been deleted. */
  report?: WrittenSheet;
  /** Where the data lies today; absent if it is gone. */
  source?: Source;
}

export interface Library {
  /** In the order of their reports' tabs; those whose report is gone come last. */
  entries: Entry[];
  /** They stay in the workbook as they are. */
  unreadable: Unreadable[];
}

export async function loadLibrary(workbook: Workbook): Promise<Library> {
  const stored = (await workbook.loadModels()).map(readStored);
  const sheets = await workbook.listSheets();
  const sources = new Map<string, Source | undefined>();
  const entries: Entry[] = [];
  for (const model of stored.filter((model) => typeof model !== "string")) {
    const anchor = JSON.stringify(model.source.anchor);
    if (!sources.has(anchor)) sources.set(anchor, await workbook.relocate(model.source));
    const report = sheets.find(({ id }) => id === model.sheets[0].id);
    entries.push({ name: (report ?? model.sheets[0]).name, model, report, source: sources.get(anchor) });
  }
  const position = ({ report }: Entry) => (report ? sheets.indexOf(report) : sheets.length);
  entries.sort((a, b) => position(a) - position(b));
  return { entries, unreadable: stored.filter((model) => typeof model === "string") };
}

export const cellsInSource = ({ areas }: Source): number =>
  areas.reduce((sum, { rows, columns }) => sum + rows * columns, 0);

/** For each model of one source, by id, whether the columns that it reads have changed since its report. */
export async function findChanges(
  workbook: Workbook,
  source: Source,
  models: SavedModel[],
  signal: AbortSignal,
): Promise<Map<string, boolean>> {
  const engine = new Engine(workbook, signal);
  await engine.load("data", source);
  const changes = new Map<string, boolean>();
  for (const { id, request, includesHidden, columns, fingerprint } of models) {
    const reading = readingOf(request.options, includesHidden);
    const names = columns.map(({ name }) => name);
    changes.set(id, fingerprint !== (await engine.call((dataset) => dataset.fingerprint(reading, names))));
  }
  return changes;
}

/** The table that holds all of these, if they are columns of the same rows. */
export function commonSource(sources: (Source | undefined)[]): Source | undefined {
  const [first] = sources;
  if (!first || sources.every((source) => source?.address === first.address)) return first;
  const own = boundsOf(first.areas);
  const isAlike = (source?: Source) => {
    const area = source && boundsOf(source.areas);
    const isWhole = source?.areas.every(({ rows }) => rows === own.rows);
    return source?.sheetId === first.sheetId && isWhole && area!.row === own.row && intersection(area!, own);
  };
  if (!sources.every(isAlike)) return undefined;
  const areas = [boundsOf(sources.flatMap((source) => source!.areas))];
  return rangeSource({ id: first.sheetId, name: first.sheetName }, areas, {
    ...newAnchor(),
    fixedRows: true,
    fixedColumns: true,
  });
}
