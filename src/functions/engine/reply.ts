import type { Arguments, Reply } from "../protocol";
import { answer, type WorksheetFunction } from "./answer";
import { cache } from "./cache";
import { DateSystemNeeded } from "./date-guard";

const MOST_SPARE_BYTES = 32 * 2 ** 20;

/** Calls must come one at a time, since the arguments of one under way would look spare to another. */
export async function reply(name: WorksheetFunction, args: Arguments): Promise<Reply> {
  const result = await answer(name, args).catch((error) => {
    if (!(error instanceof DateSystemNeeded)) throw error;
  });
  if (!result) return { answer: { undated: args }, spare: [] };
  let bytes = 0;
  const free = cache.release(args.filter((block) => block !== undefined));
  return { answer: result, spare: free.filter(({ byteLength }) => (bytes += byteLength) <= MOST_SPARE_BYTES) };
}
