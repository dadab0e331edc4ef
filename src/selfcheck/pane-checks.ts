import { readTable } from "../core/data/read-table";
import { counted } from "../core/text";
import { boundsOf, oneCell } from "../excel/areas";
import { ScratchSheet } from "../excel/scratch";
import { newAnchor, rangeSource } from "../excel/sources";
import { emptyPlan } from "../plan/empty-plan";
import type { PlanCell, SheetPlan } from "../plan/plan";
import { buildReport } from "../report/build";
import type { Source, WrittenSheet } from "../workbook/workbook";
import type { Bench } from "./bench";
import { type HostCheck, type HostFinding, isNear, omitted, same } from "./finding";
import { AT, KNOWN_COEFFICIENTS, ref } from "./scratch-plan";

const LIST = { row: 0, column: 0, rows: 4, columns: 1 };
const LIST_CELLS = [["Kind"], ["a"], ["b"], ["a"]];

/** A sheet for one check, whose rows and tables are then in no other's way. */
async function ownSheet({ space }: Bench, cells: PlanCell[][], styles: SheetPlan["styles"] = []) {
  const [sheet] = (await space.write([{ ...emptyPlan(""), blocks: [{ row: 0, column: 0, cells }], styles }])).sheets;
  return { sheet, scratch: new ScratchSheet(sheet.id) };
}

/** Whether the model that was saved for the source leads back to its cells. */
async function isFoundAgain({ space: { workbook } }: Bench, source: Source): Promise<boolean> {
  const isSaved = (await workbook.loadModels()).some(({ text }) => text === JSON.stringify(source));
  // Only the anchor can lead there from the wrong place.
  const moved = { ...source, areas: source.areas.map(() => oneCell(0, 0)) };
  return isSaved && (await workbook.relocate(moved))?.address === source.address;
}

const fixedSource = (bench: Bench, areas: Source["areas"]): Source =>
  rangeSource(bench.sheet, areas, { ...newAnchor(), fixedRows: true, fixedColumns: true });

/** What a written sheet holds, wherever on it that may be. */
async function inspect(bench: Bench, { blocks, charts }: SheetPlan, sheet: WrittenSheet) {
  const written = boundsOf(
    blocks.map(({ row, column, cells }) => ({ row, column, rows: cells.length, columns: cells[0].length })),
  );
  const { columns } = (await bench.read(written, sheet)).block;
  const seriesCounts = await new ScratchSheet(sheet.id).seriesCounts(charts.length);
  return {
    numbers: columns.flatMap(({ numbers }) => [...numbers]),
    isAsPlanned: charts.map(({ series }, at) => series.length === seriesCounts[at]),
  };
}

async function fullReport(bench: Bench): Promise<HostFinding> {
  const source = fixedSource(bench, [AT.data]);
  const table = readTable((await bench.read(AT.data)).block, {});
  const request = { formula: "y ~ x", options: {}, goal: { kind: "drivers" as const }, tests: [], extras: {} };
  const plans = buildReport(table, request, { ...source, date: new Date().toISOString().slice(0, 10) }).sheets;
  const { sheets, omissions } = await bench.space.write(plans, source);
  if (omissions.length > 0) return omitted(omissions);
  const seen = await Promise.all(plans.map((plan, at) => inspect(bench, plan, sheets[at])));
  const [numbers, charts] = [seen.flatMap(({ numbers }) => numbers), seen.flatMap(({ isAsPlanned }) => isAsPlanned)];
  const hasCoefficients = KNOWN_COEFFICIENTS.every((known) => numbers.some((found) => isNear(found, known)));
  const hasCharts = charts.every(Boolean);
  const isSaved = await isFoundAgain(bench, source);
  return {
    holds: hasCoefficients && hasCharts && isSaved,
    detail: [
      `The report ${hasCoefficients ? "holds" : "lacks"} the coefficients ${KNOWN_COEFFICIENTS.join(" and ")}.`,
      `The series of its ${counted(charts.length, "chart")} are ${hasCharts ? "" : "not "}as planned.`,
      `Its model is ${isSaved ? "" : "not "}found again.`,
    ].join(" "),
  };
}

async function twoAreas(bench: Bench): Promise<HostFinding> {
  const source = fixedSource(bench, [AT.x, { ...AT.x, column: AT.error.column }]);
  const { omissions } = await bench.space.write([emptyPlan("")], source);
  if (omissions.length > 0) return omitted(omissions);
  const holds = await isFoundAgain(bench, source);
  return { holds, detail: `${source.areas.map(ref).join(" and ")} are ${holds ? "" : "not "}found again.` };
}

async function numberFormats(bench: Bench): Promise<HostFinding> {
  const styles = ["#,##0.00", "0.0%"].map((numberFormat, at) => ({ area: oneCell(0, at), style: { numberFormat } }));
  const { scratch } = await ownSheet(bench, [[1234.5, 0.125]], styles);
  const [[amount, share]] = await scratch.texts({ row: 0, column: 0, rows: 1, columns: 2 });
  return {
    // The separators are the region's.
    holds: /^1\D234\D50$/.test(amount) && /^12\D5\s?%$/.test(share),
    detail: `1234.5 shows as ${amount}, and 0.125 as ${share}.`,
  };
}

async function liveFilter(bench: Bench): Promise<HostFinding> {
  const { sheet, scratch } = await ownSheet(bench, LIST_CELLS);
  await scratch.filter(LIST, "a");
  const { block, layout } = await bench.read(LIST, sheet);
  const hidden = [...layout.hiddenRows].map((row) => row + 1);
  return {
    holds: same(hidden, [3]) && block.columns[0].marks.includes("b"),
    detail: `The filter hides row 3, and the pane finds these hidden: ${hidden.join(", ") || "none"}.`,
  };
}

async function tableGrowth(bench: Bench): Promise<HostFinding> {
  const { sheet, scratch } = await ownSheet(bench, LIST_CELLS);
  const { id } = await scratch.addTable(LIST);
  await scratch.addTableRow(id, ["c"]);
  const found = await bench.space.workbook.relocate(rangeSource(sheet, [LIST], { tableId: id }));
  const rows = found?.areas[0].rows ?? 0;
  return { holds: rows === LIST.rows + 1, detail: `It had ${LIST.rows} rows, gained one, and is found with ${rows}.` };
}

async function typedDate(bench: Bench): Promise<HostFinding> {
  const { sheet, scratch } = await ownSheet(bench, []);
  await scratch.enter(oneCell(0, 0), "2000-01-01");
  const { block, layout } = await bench.read(oneCell(0, 0), sheet);
  const [[serial], { display }] = [block.columns[0].numbers, layout.columns[0]];
  return {
    holds: serial === (layout.uses1904Dates ? 35_064 : 36_526) && display?.isDate === true,
    detail: `2000-01-01 is read as ${serial}, with the format ${display?.numberFormat ?? "of text"}.`,
  };
}

/** What the wizard does with a workbook. */
export const PANE_CHECKS: HostCheck[] = [
  { title: "A known regression, in a report with its charts and a saved model", run: fullReport },
  { title: "A model on two areas is saved", run: twoAreas },
  { title: "Number formats show as meant", run: numberFormats },
  { title: "Filtered rows are recognised", run: liveFilter },
  { title: "A table is followed as it grows", run: tableGrowth },
  { title: "A typed date is read as a date", run: typedDate },
];
