import type { RowSpan } from "../series";
import type { LabelledRow } from "./labels";
import { FEWEST_ROWS, Tally } from "./tally";

/** Subtotals may lie within subtotals this deep. */
const DEPTH = 4;
/** Even a sum of few rows is no coincidence if it agrees to this many digits. */
const TELLING_DIGITS = 3;

/** Whether the numbers of `row` bear out its label. A total row may also hold ratios, so not every cell need agree. */
function confirms(tally: Tally, row: number): boolean {
  if (tally.rows === 0) return false;
  const { hits, misses } = tally.compare(row);
  if (tally.rows === 1) return hits > 0 && misses === 0;
  return hits > misses || (hits > 0 && tally.hasTellingSum(row, tally.rows < FEWEST_ROWS ? TELLING_DIGITS : 1));
}

/** The data between `rows[at]` and its neighbour: the one above for a `step` of 1, the one below for -1. */
function dataBefore(rows: LabelledRow[], at: number, step: 1 | -1, { from, to }: RowSpan): RowSpan {
  const [row, neighbour] = [rows[at].row, rows[at - step]?.row];
  return step > 0 ? { from: (neighbour ?? from - 1) + 1, to: row } : { from: row + 1, to: neighbour ?? to };
}

/** The rows that sum up the groups above them or, with a `step` of -1, below them. */
function sweep(columns: Float64Array[], rows: LabelledRow[], span: RowSpan, step: 1 | -1): LabelledRow[] {
  const found: LabelledRow[] = [];
  // open[depth] holds the rows since the last total of that depth or more.
  const open = Array.from({ length: DEPTH }, () => new Tally(columns));
  const data = new Tally(columns);
  let justClosed: Tally | undefined;
  for (let at = step > 0 ? 0 : rows.length - 1; rows[at]; at += step) {
    const { row, claim } = rows[at];
    data.clear().addRows(dataBefore(rows, at, step, span));
    for (const tally of open) tally.add(data);
    if (data.rows > 0) justClosed = undefined;
    const depth = open.findIndex((tally) => confirms(tally, row));
    if (depth >= 0 || (justClosed && confirms(justClosed, row))) found.push(rows[at]);
    if (depth >= 0) justClosed = open[depth];
    // A subtotal that has gone stale still ends its group.
    const closed = depth < 0 && claim === "total" ? 0 : depth;
    for (let inner = 0; inner <= closed; inner++) open[inner] = new Tally(columns);
  }
  return found;
}

/** Whether `row` adds up some of the rows just above it, as when the group before has no subtotal of its own. */
function closesLastRows(columns: Float64Array[], row: number, { from }: RowSpan): boolean {
  const tally = new Tally(columns);
  for (let above = row - 1; above >= from; above--) {
    tally.addRows({ from: above, to: above + 1 });
    if (tally.compare(row).misses === 0 && tally.hasTellingSum(row, TELLING_DIGITS)) return true;
  }
  return false;
}

/** A label that recurs is a level (Total Care, a rating of Average) unless its rows keep adding up. */
function byVote(rows: LabelledRow[], confirmed: Set<LabelledRow>): LabelledRow[] {
  const votes = new Map<string, { all: number; confirmed: number }>();
  for (const labelled of rows) {
    const vote = votes.get(labelled.label) ?? { all: 0, confirmed: 0 };
    votes.set(labelled.label, { all: vote.all + 1, confirmed: vote.confirmed + Number(confirmed.has(labelled)) });
  }
  return rows.filter(({ label, claim }) => {
    const vote = votes.get(label);
    return vote && (claim === "total" ? 2 * vote.confirmed > vote.all : vote.confirmed === vote.all);
  });
}

/** The unbroken run of labelled rows that ends the table. */
function footOf(columns: Float64Array[], rows: LabelledRow[], span: RowSpan): LabelledRow[] {
  const hasDataBelow = (at: number) => new Tally(columns).addRows(dataBefore(rows, at, -1, span)).rows > 0;
  return rows.slice(rows.findLastIndex((_, at) => hasDataBelow(at)) + 1);
}

/** Supposes that none of `rows` is data, and returns those whose numbers then agree. */
function confirmedAmong(columns: Float64Array[], rows: LabelledRow[], span: RowSpan): LabelledRow[] {
  if (rows.length === 0) return [];
  const confirmed = new Set([...sweep(columns, rows, span, 1), ...sweep(columns, rows, span, -1)]);
  const whole = new Tally(columns).addRows(
    span,
    rows.map(({ row }) => row),
  );
  const foot = footOf(columns, rows, span);
  const ends = new Set([rows[0], ...foot]);
  rows.forEach((labelled, at) => {
    if (confirmed.has(labelled)) return;
    const { row, claim } = labelled;
    const isOfWhole = (claim === "total" || ends.has(labelled)) && confirms(whole, row);
    if (isOfWhole || (claim === "total" && closesLastRows(columns, row, dataBefore(rows, at, 1, span))))
      confirmed.add(labelled);
  });
  const totals = new Set(byVote(rows, confirmed));
  // Min, Max and Count beside a total that adds up without them are no data either.
  const isSummaryBlock = foot.some((labelled) => totals.has(labelled) && confirms(whole, labelled.row));
  if (isSummaryBlock) for (const labelled of foot) if (labelled.claim === "statistic") totals.add(labelled);
  return rows.filter((labelled) => totals.has(labelled));
}

/** The labelled rows whose numbers confirm that they are totals or averages. */
export function confirmedTotals(columns: Float64Array[], rows: LabelledRow[], span: RowSpan): LabelledRow[] {
  // A row that only sounds like a total is missing from every sum. So ever fewer of the rest are supposed to be totals.
  const suppositions: ((labelled: LabelledRow) => boolean)[] = [
    () => true,
    ({ claim, isRepeated }) => claim === "total" || !isRepeated,
    ({ claim }) => claim === "total",
    () => false,
  ];
  const totals = new Set<LabelledRow>();
  const grandTotal = rows.slice(-1).find(({ isRepeated }) => !isRepeated);
  let lastCount = 0;
  for (const isSupposed of suppositions) {
    const tried = rows.filter((labelled) => isSupposed(labelled) || totals.has(labelled) || labelled === grandTotal);
    if (tried.length !== lastCount) for (const total of confirmedAmong(columns, tried, span)) totals.add(total);
    lastCount = tried.length;
  }
  return rows.filter((labelled) => totals.has(labelled));
}
