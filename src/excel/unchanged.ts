import { refuse } from "../core/refusal";
import { DATA_CHANGED } from "../workbook/workbook";
import { exchangeWith, together } from "./exchange";

/** Queues a question about what has been read, and returns whether the answer is still the same. */
export type Recheck = (sheet: Excel.Worksheet) => () => boolean;

export const dataChanged = (): never =>
  refuse(
    DATA_CHANGED,
    "Your data changed while it was being read.",
    "Wait until no one is editing, sorting or filtering it, then try again.",
  );

/** Asks a question in the same round trip as the rechecks, so that its answer is about the same cells. */
export const whileUnchanged = <T>(
  sheetId: string,
  rechecks: Recheck[],
  ask: (sheet: Excel.Worksheet) => () => T,
): Promise<T> =>
  exchangeWith(
    sheetId,
    (sheet) => {
      const [same, answer] = [together(rechecks.map((recheck) => recheck(sheet))), ask(sheet)];
      return () => (same().every(Boolean) ? answer() : dataChanged());
    },
    true,
  );

const NUMBER = new Float64Array(1);
const HALVES = new Int32Array(NUMBER.buffer);

/** 64 bits that depend on every value and its place, so that the cells themselves need not be kept. */
export function digestOf(rows: unknown[][]): string {
  let [low, high] = [1, 2];
  const mix = (word: number) => {
    low = Math.imul(low ^ word, 0x9e3779b1);
    low ^= low >>> 15;
    high = Math.imul(high ^ word, 0x85ebca6b);
    high ^= high >>> 13;
  };
  for (const line of rows) {
    for (const cell of line) {
      if (typeof cell === "number") {
        NUMBER[0] = cell;
        mix(HALVES[0]);
        mix(HALVES[1]);
      } else {
        const text = String(cell);
        mix(typeof cell === "string" ? text.length : -1);
        for (let at = 0; at < text.length; at++) mix(text.charCodeAt(at));
      }
    }
  }
  return `${low} ${high}`;
}
