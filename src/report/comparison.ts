import type { ModelRequest } from "../advice/request";
import type { Table } from "../core/data/table";
import { comparedModelsOf } from "../findings/comparison";
import type { SheetPlan } from "../plan/plan";
import { comparisonSheet } from "../sheet/comparison";
import type { ReportContext } from "../sheet/context";

/** Several models side by side, each fitted to the rows that all of them can use. */
export const buildComparison = (
  table: Table,
  requests: { name: string; request: ModelRequest }[],
  context: ReportContext,
): SheetPlan => comparisonSheet(comparedModelsOf(table, requests), context);
