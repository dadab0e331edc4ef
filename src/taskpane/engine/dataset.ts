import { transfer } from "comlink";
import { decide } from "../../advice/decisions";
import { type Draft, withKinds, type WizardDecision } from "../../advice/draft/draft";
import { profileTable, type TableProfile } from "../../advice/profile";
import type { ModelRequest, ReportRequest } from "../../advice/request";
import { BlockStack, type CellBlock } from "../../core/data/cells";
import { readTable } from "../../core/data/read-table";
import type { Table } from "../../core/data/table";
import { loadEstimators } from "../../core/estimators/registry";
import { lazy } from "../../core/lazy";
import { attempt, type Attempt } from "../../core/refusal";
import type { SheetPlan } from "../../plan/plan";
import { buildReport } from "../../report/build";
import { buildComparison } from "../../report/comparison";
import { previewStages } from "../../report/preview";
import type { Preview, Report } from "../../report/results";
import { buildScores } from "../../report/scoring";
import type { ReportContext } from "../../sheet/context";
import type { SourceLayout } from "../../workbook/workbook";
import { fingerprint } from "./fingerprint";
import { headerText } from "./headers";
import type { TableReading } from "./reading";

/** The data to fit, or a list of rows to score. */
export type CellsRole = "data" | "list";

export interface DataProfile extends TableProfile {
  /** Rows of data that are filtered or hidden, whether or not they are included. */
  hiddenRows: number;
}

/** A hidden title, header, total or empty row is no hidden data. */
function hiddenData({ layout, rowCount, skipped }: Table, { hiddenRows, unselectedRows }: SourceLayout): number {
  const others = skipped.flatMap(({ reason, rows }) => (reason === "hidden" ? [] : [...rows]));
  const [notData, unselected] = [new Set(others), new Set(unselectedRows)];
  const isData = (row: number) => row >= 0 && row < rowCount && !notData.has(row);
  return hiddenRows.filter((row) => isData(row - layout.rowsAbove) && !unselected.has(row)).length;
}

/** The worker's side of the engine. Cells and fits stay here, and only plain results leave. */
export class Dataset {
  private stack?: BlockStack;
  private readonly cells = {} as Record<CellsRole, { block: CellBlock; layout: SourceLayout }>;
  private last?: { key: string; table: Table; profile(): TableProfile };
  private stages?: Generator<Preview>;

  add(slice: CellBlock, height: number): void {
    (this.stack ??= new BlockStack(height)).add(slice);
  }

  async finish(role: CellsRole, layout: SourceLayout): Promise<void> {
    await loadEstimators();
    const { height, columns } = (this.stack ?? new BlockStack(0)).finish();
    const placed = columns.map((column, at) => {
      const { topDisplays, ...facts } = layout.columns[at];
      const topTexts = topDisplays.map((display, row) =>
        headerText(column.numbers[row], display, layout.uses1904Dates),
      );
      return { ...column, ...facts, topTexts };
    });
    this.cells[role] = { block: { height, columns: placed, sheetRow: layout.sheetRow }, layout };
    this.stack = undefined;
  }

  profile(reading: TableReading): Attempt<DataProfile> {
    return attempt(() => {
      const { table, profile } = this.read(reading);
      return { ...profile(), hiddenRows: hiddenData(table, this.cells.data.layout) };
    });
  }

  /** None if the cells are not a table, which the profile says. */
  decisions(reading: TableReading, draft: Draft): WizardDecision[] {
    const { value } = attempt(() => this.read(reading));
    return value ? decide(value.table, withKinds(value.profile(), draft.kinds), draft) : [];
  }

  preview(reading: TableReading, request: ReportRequest): Attempt<Preview> {
    return attempt(() => (this.stages = previewStages(this.table(reading), request)).next().value);
  }

  /** The last preview, with a little more in it. */
  morePreview(): Attempt<Preview> {
    return attempt(() => this.stages!.next().value);
  }

  /** Undefined if the cells are no longer a table. */
  async fingerprint(reading: TableReading, names: string[]): Promise<string | undefined> {
    const { value: table } = attempt(() => this.table(reading));
    return table && fingerprint(table, names);
  }

  report(
    reading: TableReading,
    request: ReportRequest,
    context: ReportContext,
    onProgress: (share: number) => void,
  ): Attempt<Report> {
    const report = attempt(() => buildReport(this.table(reading), request, context, onProgress));
    return handOver(report, report.value?.sheets);
  }

  comparison(
    reading: TableReading,
    models: { name: string; request: ModelRequest }[],
    context: ReportContext,
  ): Attempt<SheetPlan> {
    return attempt(() => buildComparison(this.table(reading), models, context));
  }

  scores(reading: TableReading, request: ReportRequest, context: ReportContext): Attempt<SheetPlan> {
    const scores = attempt(() => buildScores(this.table(reading), request, this.block("list", true), context));
    return handOver(scores, scores.value && [scores.value]);
  }

  private table(reading: TableReading): Table {
    return this.read(reading).table;
  }

  private read(reading: TableReading) {
    const key = JSON.stringify(reading);
    if (this.last?.key !== key) {
      const table = readTable(this.block("data", reading.includesHidden), reading.options);
      this.last = { key, table, profile: lazy(() => profileTable(table)) };
    }
    return this.last;
  }

  private block(role: CellsRole, includesHidden: boolean): CellBlock {
    const { block, layout } = this.cells[role];
    const leftOut = new Set([...layout.unselectedRows, ...(includesHidden ? [] : layout.hiddenRows)]);
    return { ...block, hiddenRows: Int32Array.from(leftOut).sort() };
  }
}

/** Long columns move to the pane without a copy. They may share memory with the cells, so this is a worker's last act. */
function handOver<T>(result: T, sheets: SheetPlan[] = []): T {
  const buffers = sheets.flatMap(({ longColumns }) => longColumns.map(({ values }) => values.buffer as ArrayBuffer));
  return transfer(result, [...new Set(buffers)]);
}
