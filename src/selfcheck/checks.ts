import { wholeNumber } from "../core/text";
import { parseAddress } from "../plan/address";
import { oneCell, cellCount, withRows } from "../excel/areas";
import type { Area } from "../plan/plan";
import type { Bench } from "./bench";
import { type HostCheck, type HostFinding, isNear, same } from "./finding";
import { PANE_CHECKS } from "./pane-checks";
import { AT, KNOWN_COEFFICIENTS, LABELS, PLOTTED, ref } from "./scratch-plan";

const FORMULA_LIKE_TEXT = "=1+1";

async function emptyCell(bench: Bench): Promise<HostFinding> {
  const cell = ref(AT.empty);
  const [bare, wrapped] = await Promise.all([
    bench.probe(cell, "cell"),
    bench.probe(`IF(ISBLANK(${cell}),"",${cell})`, "cell"),
  ]);
  return {
    holds: ["null", 'string ""', "number 0"].includes(bare) && ["null", 'string ""'].includes(wrapped),
    detail: `It arrives as ${bare}, and through ISBLANK as ${wrapped}.`,
  };
}

async function errorCell(bench: Bench): Promise<HostFinding> {
  const seen = await bench.probe(ref(AT.error), "cell");
  // Its type, or else its code: neither is in Excel's language. Without either, #N/A is not known for a missing value.
  if (["Error NotAvailable", "Error #N/A"].includes(seen)) return { holds: true, detail: `It arrives as ${seen}.` };
  const wayRound = 'In a formula, write a range r that holds #N/A as IFNA(IF(ISBLANK(r),"",r),""), or use the pane.';
  return { holds: false, detail: `The function gives ${seen}. ${wayRound}` };
}

async function dataType(bench: Bench): Promise<HostFinding> {
  const text = "Sample";
  if (!(await bench.scratch.putEntity(AT.entity, text))) {
    return { holds: undefined, detail: "This Excel hands no data types to functions." };
  }
  const [seen, { block }] = await Promise.all([bench.probe(ref(AT.entity), "cell"), bench.read(AT.entity)]);
  const [read] = block.columns[0].marks;
  return {
    holds: seen === `Entity ${text}` && read === text,
    detail: `The function says: ${seen}. The pane reads ${JSON.stringify(read)}.`,
  };
}

async function largeArguments(bench: Bench): Promise<HostFinding> {
  const shapes = [
    [10_000, 1],
    [10_001, 1],
    [10_000, 10],
  ];
  const areas = shapes.map(([rows, columns]) => ({ ...AT.unused, rows, columns }));
  const answers = await Promise.all(areas.map((area) => bench.probe(ref(area), "size")));
  const results = areas.map(cellCount).map((cells, at) => ({ cells, arrived: answers[at] === `${cells}`, at }));
  return {
    holds: results.every(({ arrived }) => arrived),
    detail: results
      .map(({ cells, arrived, at }) => `${wholeNumber(cells)} cells: ${arrived ? "yes" : answers[at]}.`)
      .join(" "),
  };
}

async function addresses(bench: Bench): Promise<HostFinding> {
  const { name: tableName } = await bench.scratch.addTable(AT.table);
  const given = [
    ref(AT.x),
    `${ref(AT.x)}&""`,
    `${tableName}[Amount]`,
    `${ref(oneCell(AT.spill.row, AT.spill.column))}#`,
  ];
  const [range, computed, table, spill] = await Promise.all(given.map((argument) => bench.probe(argument, "address")));
  const names = (address: string, area: Area) => same(parseAddress(address), { sheetName: bench.sheet.name, area });
  const body = withRows(AT.table, AT.table.row + 1, AT.table.row + AT.table.rows);
  const spillIsUsable = spill === "none" || spill.endsWith("#") || names(spill, AT.spill);
  return {
    holds: names(range, AT.x) && computed === "none" && names(table, body) && spillIsUsable,
    detail: `Range: ${range}. Computed array: ${computed}. Table column: ${table}. Spill: ${spill}.`,
  };
}

async function spilledResult(bench: Bench): Promise<HostFinding> {
  const [number, error, notANumber, text] = await bench.calculate(`=OLS.PROBE("${FORMULA_LIKE_TEXT}","spill")`, 1, 4);
  return {
    holds: number === 1 && String(error).startsWith("#") && text === FORMULA_LIKE_TEXT,
    detail: `1, #N/A, NaN and "${FORMULA_LIKE_TEXT}" show as ${JSON.stringify([number, error, notANumber, text])}.`,
  };
}

async function labels({ scratch }: Bench): Promise<HostFinding> {
  const [seen] = await scratch.values(AT.labels);
  return { holds: same(seen, LABELS), detail: `${JSON.stringify(LABELS)} reads back as ${JSON.stringify(seen)}.` };
}

async function chart({ scratch }: Bench): Promise<HostFinding> {
  const series = await scratch.plotted();
  const ends = (values: unknown[]) => [values.at(0), values.at(-1)].map(Number);
  const planned = Object.entries(PLOTTED).map(([name, y]) => [name, ends(y)]);
  return {
    holds: same(
      series.map(({ name, y }) => [name, ends(y)]),
      planned,
    ),
    detail: `It plots ${series.map(({ name, y }) => `${name} ${JSON.stringify(y)}`).join(", ") || "nothing"}.`,
  };
}

async function dateSystem(bench: Bench): Promise<HostFinding> {
  const { block, layout } = await bench.read(AT.date);
  const [serial] = block.columns[0].numbers;
  const [system, expected] = layout.uses1904Dates ? [1904, 35_064] : [1900, 36_526];
  return {
    holds: serial === expected,
    detail: `1 January 2000 is ${serial}, and the pane finds the ${system} system.`,
  };
}

async function regressionInFormula(bench: Bench): Promise<HostFinding> {
  const found = await bench.calculate(`=OLS.COEF(${ref(AT.y)},${ref(AT.x)})`, KNOWN_COEFFICIENTS.length);
  return {
    holds: KNOWN_COEFFICIENTS.every((known, at) => isNear(found[at], known)),
    detail: `With a true zero and an empty cell, it should give ${KNOWN_COEFFICIENTS.join(", ")} and gives ${found.join(", ")}.`,
  };
}

export const HOST_CHECKS: HostCheck[] = [
  { title: "An empty cell reaches a function in a known form", run: emptyCell },
  { title: "The error #N/A reaches a function", run: errorCell },
  { title: "A data type is read as its text", run: dataType },
  { title: "Large ranges reach a function", run: largeArguments },
  { title: "A function learns where its arguments are", run: addresses },
  { title: "Errors and text survive in a spilled result", run: spilledResult },
  { title: "Labels stay text", run: labels },
  { title: "A chart plots its own series from hidden columns", run: chart },
  { title: "The date system is recognised", run: dateSystem },
  { title: "A known regression, in a formula", run: regressionInFormula },
  ...PANE_CHECKS,
];
