import { qualified } from "../plan/address";
import type { PlanCell, SheetPlan } from "../plan/plan";
import type { Source, WrittenSheet } from "../workbook/workbook";

/** The plan's links and formulas name the data's sheet, which may have been renamed or deleted since they were made. */
export function followingSource(plan: SheetPlan, source: Source, sheets: WrittenSheet[]): SheetPlan {
  const sheetName = sheets.find(({ id }) => id === source.sheetId)?.name;
  if (sheetName === source.sheetName) return plan;
  if (sheetName === undefined) return { ...plan, links: [] };
  const [before, now] = [source.sheetName, sheetName].map((name) => qualified(name, source.areas[0], "$"));
  const follow = (formula: string) => formula.replaceAll(before, () => now);
  const inCell = (cell: PlanCell) => (typeof cell === "object" && cell ? { formula: follow(cell.formula) } : cell);
  return {
    ...plan,
    blocks: plan.blocks.map((block) => ({ ...block, cells: block.cells.map((line) => line.map(inCell)) })),
    links: plan.links.map((link) => ({ ...link, target: { ...link.target, sheetName } })),
    printedFormulas: plan.printedFormulas?.map((printed) => ({ ...printed, formula: follow(printed.formula) })),
  };
}
