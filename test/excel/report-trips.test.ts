import { readTable } from "../../src/core/data/read-table";
import { Refusal } from "../../src/core/refusal";
import { buildReport } from "../../src/report/build";
import { area, planOf, startExcel } from "../support/excel";

/** Made-up sales, under headers that Excel would take for formulas, numbers and dates. */
const HEADERS = ["=1+1", "-x", "001", "1/2", "Region"];
const salesRows = (count: number) =>
  Array.from({ length: count }, (_, at) => {
    const [a, b, c] = [Math.sin(at), Math.cos(3 * at), (at * 7) % 11];
    return [5 + 2 * a - b + c / 4 + (at % 3) + Math.sin(at * at), a, b, c, ["=West", "+East", "007"][at % 3]];
  });

const REQUEST = {
  formula: "[=1+1] ~ [-x] + [001] + [1/2] + Region",
  options: { se: "robust" as const },
  goal: { kind: "drivers" as const },
  tests: [],
  extras: { byRow: true },
};

const plansBySize = new Map();

/** What the pane does from opening to the finished report: it reads once to preview, and again to report. */
async function makeReport({ workbook, read }, progress = {}) {
  const found = await workbook.findSource();
  await read(found, progress);
  const source = await workbook.relocate(found);
  const { block } = await read(source, progress);
  if (!plansBySize.has(block.height)) {
    plansBySize.set(block.height, buildReport(readTable(block, {}), REQUEST, { ...source, date: "2026-01-31" }).sheets);
  }
  const model = (sheets) => ({ id: "model", text: JSON.stringify({ source, sheets }) });
  return workbook.writeSheets(plansBySize.get(block.height), { ...progress, save: { source, model } });
}

const withSales = (rows = 60, switches = {}) => startExcel({ Data: [HEADERS, ...salesRows(rows)] }, switches);

/** All that is saved with the file. */
const contents = ({ host }) => ({ ...host.book.snapshot(), selection: undefined });

test.each([
  ["plain cells", 7, () => undefined],
  ["an Excel table", 8, ({ host, sheet }) => host.book.addTable(sheet.id, "Sales", area("A1:E1001"))],
  ["cells with an empty row", 8, ({ host, sheet }) => host.book.insert(sheet.id, "rows", 500, 1)],
  [
    "filtered cells under a title",
    7,
    ({ host, sheet }) => {
      host.book.insert(sheet.id, "rows", 0, 2);
      sheet.write(0, 0, [["Title"]]);
      sheet.layout.hiddenRows = [{ first: 9, count: 90 }];
      host.book.selection.areas = [area("B5")];
    },
  ],
])("a report on 1,000 rows of %s takes %i round trips", async (_, trips, arrange) => {
  const excel = withSales(1_000);
  arrange(excel);
  await makeReport(excel);
  expect(excel.host.counters.syncs).toBe(trips);
  expect(excel.host.counters.largestRequest).toBeLessThan(2_000_000);
});

test("headers and levels that look like formulas, numbers and dates arrive as text", async () => {
  const excel = withSales();
  const sheets = (await makeReport(excel)).map(({ id }) => excel.host.book.sheet(id));
  const planned = plansBySize
    .get(61)
    .map(({ blocks }) =>
      blocks.flatMap(({ row, column, cells }) =>
        cells.flatMap((line, down) => line.map((cell, across) => [row + down, column + across, cell])),
      ),
    );
  const texts = planned.flatMap((cells, at) =>
    cells
      .filter(([, , cell]) => typeof cell === "string" && cell)
      .map(([row, column, cell]) => [cell, sheets[at].value(row, column)]),
  );
  expect(texts.map(([, written]) => written)).toEqual(texts.map(([text]) => text));
  expect(texts.map(([text]) => text)).toEqual(expect.arrayContaining(["-x", "001", "1/2"]));
  expect(sheets[0].name).toContain("=1+1");
});

describe.each(["before", "midway", "after"])("a failure %s the work of each round trip in turn", (fault) => {
  async function expectWholeOrNothing(failSync, prepare = async (_) => undefined) {
    const excel = withSales();
    await prepare(excel);
    const before = contents(excel);
    excel.host.resetCounters();
    excel.host.switches.failSync = failSync;
    const omissions = [];
    const outcome = await makeReport(excel, { onOmission: (omission) => omissions.push(omission) }).catch(
      (error) => error,
    );
    if (!Array.isArray(outcome)) {
      expect(outcome).toBeInstanceOf(Refusal);
      expect(outcome.message).toMatch(/^Excel could not .* Your own cells are as they were\./);
      expect(contents(excel)).toEqual(before);
      return "nothing";
    }
    const { sheets, settings, names } = contents(excel);
    expect(sheets.slice(0, -3)).toEqual(before.sheets);
    expect(sheets.at(-3).layout.charts).toMatchObject(
      plansBySize.get(61)[0].charts.map(({ series }) => ({ series: series.map(({ x, y }) => ({ x, y })) })),
    );
    expect(sheets.slice(-3).map(({ id, name }) => ({ id, name }))).toEqual(outcome);
    if (omissions.some(({ what }) => what === "model")) {
      expect(settings).toEqual(before.settings);
      return "unsaved";
    }
    expect(JSON.parse(settings[0][1]).sheets).toEqual(outcome);
    expect(names).toHaveLength(before.names.length + 1);
    return "whole";
  }

  test("leaves a whole report or nothing", async () => {
    const outcomes = [];
    for (let failing = 1; failing <= 7; failing++)
      outcomes.push(await expectWholeOrNothing((sync) => (sync === failing ? fault : undefined)));
    expect(outcomes).toEqual([...Array(6).fill("nothing"), "whole"]);
  });

  test("and a second failure, in the recovery or the clean-up, still keeps the model that was saved before", async () => {
    const earlier = async (excel) => {
      await makeReport(excel);
      excel.select("A1");
    };
    const outcomes = [];
    for (const failing of [
      [6, 7],
      [7, 8],
      [7, 9],
      [7, 9, 10],
      [7, 10],
      [7, 11],
    ]) {
      outcomes.push(await expectWholeOrNothing((sync) => (failing.includes(sync) ? fault : undefined), earlier));
    }
    expect(outcomes).toEqual(["nothing", "nothing", "nothing", "nothing", "unsaved", "whole"]);
  });
});

test("Cancel at each round trip in turn leaves nothing", async () => {
  for (let at = 1; at <= 7; at++) {
    const cancel = new AbortController();
    const excel = withSales(60, { failSync: (sync) => void (sync === at && cancel.abort()) });
    const before = contents(excel);
    await expect(makeReport(excel, { signal: cancel.signal })).rejects.toMatchObject({ name: "AbortError" });
    expect(contents(excel)).toEqual(before);
  }
});

test.each([
  [{ protectedStructure: true }, /protected.*Review > Protect Workbook/],
  [{ readOnly: true }, /read-only.*save a copy/],
  [{ editingCell: true }, /A cell is being edited\. Press Enter/],
  [{ payloadLimit: 30_000 }, /more than Excel will pass/],
])("with %j the analyst is told why, and nothing changes", async (switches, message) => {
  const excel = withSales(60, switches);
  const before = contents(excel);
  await expect(makeReport(excel)).rejects.toThrow(message);
  expect(contents(excel)).toEqual(before);
});

test("writing waits for a cell edit that begins midway", async () => {
  const { host, workbook } = startExcel();
  host.switches.failSync = (sync) => {
    if (sync !== 2) return undefined;
    host.switches.editingCell = true;
    setTimeout(() => (host.switches.editingCell = false), 50);
  };
  expect(await workbook.writeSheets([planOf()])).toMatchObject([{ name: "Report" }]);
});

test("a sheet whose name a co-author takes at the last moment is left to them", async () => {
  const { host, workbook, sheetNames } = startExcel();
  host.switches.failSync = (sync) => void (sync === 2 && host.book.addSheet("Rows").write(0, 0, [["Theirs"]]));
  await workbook.writeSheets([planOf(), planOf({ name: "Rows" })]);
  expect(sheetNames()).toEqual(["Sheet1", "Rows", "Report", "Rows (2)"]);
  expect(host.book.sheetNamed("Rows").value(0, 0)).toBe("Theirs");
});

test.each(["before", "midway", "after"])(
  "nor is theirs deleted when our first write fails %s its work",
  async (fault) => {
    const { host, workbook, sheetNames } = startExcel();
    host.switches.failSync = (sync) => (sync === 2 ? (host.book.addSheet("Report"), fault) : undefined);
    await expect(workbook.writeSheets([planOf()])).rejects.toThrow(/could not write/);
    expect(sheetNames()).toEqual(["Sheet1", "Report"]);
  },
);

test("a name that is taken just before the sheet gets it gives way to another", async () => {
  const { host, workbook, sheetNames } = startExcel();
  host.switches.failSync = (sync) => void (sync === 3 && host.book.addSheet("Report"));
  expect(await workbook.writeSheets([planOf()])).toMatchObject([{ name: "Report (2)" }]);
  expect(sheetNames()).toEqual(["Sheet1", "Report (2)", "Report"]);
});

test("if Excel refuses the clean-up too, the sheet is named", async () => {
  const { workbook, sheetNames } = startExcel(undefined, {
    failSync: (sync) => (sync < 2 ? undefined : sync === 2 ? "midway" : "before"),
  });
  const { message } = await workbook.writeSheets([planOf()]).catch((error) => error);
  expect(message).toContain(`Delete "${sheetNames()[1]}"`);
});

test("after Cancel while Excel is not answering, half a sheet has no heading and is named, then and later", async () => {
  const cancel = new AbortController();
  const { workbook, host } = startExcel(undefined, {
    failSync: (sync) => (sync === 3 ? (cancel.abort(), "never") : undefined),
  });
  const plan = planOf({
    blocks: [{ row: 0, column: 0, cells: [["Heading"]] }],
    longColumns: [{ row: 1, column: 0, values: new Float64Array(100_000) }],
  });
  const { message } = await workbook.writeSheets([plan], { signal: cancel.signal }).catch((error) => error);
  const [, half] = host.book.sheets;
  expect([half.name, half.value(0, 0), half.value(1, 0)]).toEqual([expect.stringMatching(/unfinished/), null, 0]);
  expect(message).toContain(half.name);
  expect((await workbook.survey()).leftovers).toEqual([{ id: half.id, name: half.name }]);
  expect(await workbook.listSources()).toEqual([]);
});

test.each([1, 2, 3])("a data sheet renamed before write %i costs neither the report nor its model", async (at) => {
  const { workbook, host, sheet } = withSales();
  const source = await workbook.findSource();
  const plan = planOf({
    blocks: [{ row: 0, column: 0, cells: [[2, { formula: `=ROWS(${source.reference})` }]] }],
    links: [{ row: 0, column: 0, target: { sheetName: "Data", row: 1, column: 0 } }],
  });
  host.resetCounters();
  host.switches.failSync = (sync) => void (sync === at && host.book.renameSheet(sheet.id, "Q1"));
  const [{ id }] = await workbook.writeSheets([plan], { save: { source, model: () => ({ id: "model", text: "" }) } });
  const report = host.book.sheet(id);
  expect(report.layout.links).toMatchObject([{ target: { sheetId: sheet.id } }]);
  // Excel itself mends a formula that is already written.
  if (at < 3) expect(report.formula(0, 1)).toBe("=ROWS('Q1'!$A$1:$E$61)");
  expect(await workbook.loadModels()).toHaveLength(1);
  expect(host.book.names).toMatchObject([{ sheetId: sheet.id, areas: source.areas }]);
});

test("in manual calculation, every formula of a report is calculated after its inputs are written", async () => {
  const excel = withSales(60, { manualCalculation: true });
  const [, { id }] = await makeReport(excel);
  const report = excel.host.book.sheet(id);
  expect(
    report
      .snapshot()
      .cells.flat()
      .some((cell) => cell?.formula),
  ).toBe(true);
  expect(report.uncalculated).toEqual([]);
});
