import { readTable } from "../../src/core/data/read-table";
import { sum } from "../../src/core/numeric/vectors";
import { parseOptions } from "../../src/core/settings/parse";
import { buildReport } from "../../src/report/build";
import { previewStages } from "../../src/report/preview";
import { SAMPLES } from "../../src/samples";
import { Random } from "../../src/samples/random";
import { ONE_PAGE } from "../../src/sheet/layout/answer-sheet";
import { onSheet } from "../support/cells";

export const CONTEXT = { sheetName: "Data", address: "Data!A1:H99", reference: "Data!A1:H99", date: "2030-01-15" };

/** A table as the pane reads it, with the number formats of its columns. */
export function paneTable(grid, numberFormats = [], options = {}) {
  const block = onSheet(grid);
  const columns = block.columns.map((column, at) => {
    const numberFormat = numberFormats[at] ?? "General";
    return { ...column, display: { numberFormat, isDate: numberFormat.includes("yy") } };
  });
  return readTable({ ...block, columns }, options);
}

export function sampleTable(name) {
  const sample = SAMPLES.find((candidate) => candidate.name === name);
  return paneTable(sample.rows(), sample.numberFormats);
}

/** Made-up rows. `rowAt` gives each as an object, whose keys are the headers. */
export function madeUp(count, rowAt, seed = 1) {
  const random = new Random(7919 * seed + 104_729);
  for (let warmUp = 0; warmUp < 5; warmUp++) random.uniform();
  const rows = Array.from({ length: count }, (_, at) => rowAt(random, at));
  return [Object.keys(rows[0]), ...rows.map(Object.values)];
}

export const requestOf = (formula, options = "se=robust", more = {}) => ({
  formula,
  options: typeof options === "string" ? parseOptions(options) : options,
  goal: { kind: "drivers" },
  tests: [],
  extras: {},
  ...more,
});

const asTable = (data) => (Array.isArray(data) ? paneTable(data) : data);

export const preview = (data, ...request) => previewOf(asTable(data), requestOf(...request));

/** A report with its one-page `answer` set apart, so that `sheets` begins with the details. */
export function apart({ sheets: [answer, ...sheets], ...rest }) {
  return { ...rest, answer, sheets };
}

export const report = (data, ...request) => apart(buildReport(asTable(data), requestOf(...request), CONTEXT));

/** The rows of a page, each without its empty cells. */
export const rowsOf = (plan) => plan.blocks[0].cells.map((row) => row.filter((cell) => cell !== null));

/** The rows under a heading, up to the next. */
export function sectionOf(plan, title) {
  const headings = plan.styles.filter(({ style }) => style.fontSize === 13).map(({ area }) => area.row);
  const rows = rowsOf(plan);
  const start = headings.find((row) => rows[row][0] === title);
  if (start === undefined) throw new Error(`No section is called ${title}.`);
  return rows.slice(start + 1, headings[headings.indexOf(start) + 1]).filter((row) => row.length > 0);
}

/** The cells after the first, of the first row that begins with the label. */
export const rowAfter = (rows, label) => rows.find((row) => row[0] === label)?.slice(1);

/** A list's columns by their headings; of several with one heading, the first. */
export function listOf(plan) {
  const headings = plan.blocks.at(-1).cells[0];
  const columns = plan.longColumns.map(({ values, labels }) =>
    Array.from(values, (value) => (Number.isNaN(value) ? null : labels ? labels[value] : value)),
  );
  return Object.fromEntries(headings.map((heading, at) => [heading, columns[at]]).reverse());
}

/** Every answer must pass this. */
export function expectOnePage({ isOnePage, columnWidths, rowHeights }) {
  expect(isOnePage).toBe(true);
  expect(sum(columnWidths)).toBeLessThanOrEqual(ONE_PAGE.width);
  expect(sum(rowHeights.map(({ height }) => height))).toBeLessThanOrEqual(ONE_PAGE.height);
}

export const previewOf = (table, request) => [...previewStages(table, request)].at(-1);
