import type { ReportRequest } from "../advice/request";
import type { CellBlock } from "../core/data/cells";
import { readList } from "../core/data/read-list";
import type { Table } from "../core/data/table";
import { neededColumns } from "../core/inference/new-rows";
import { Analysis } from "../findings/analysis";
import type { SheetPlan } from "../plan/plan";
import type { ReportContext } from "../sheet/context";
import { scoresSheet } from "../sheet/lists/scores";

/** Another table, scored with the model. `context` is that of the model's own data. */
export function buildScores(
  table: Table,
  request: ReportRequest,
  newCells: CellBlock,
  context: ReportContext,
): SheetPlan {
  const analysis = new Analysis(table, request);
  const { model } = analysis;
  return scoresSheet(analysis, readList(newCells, table, neededColumns(model), model.options), context);
}
