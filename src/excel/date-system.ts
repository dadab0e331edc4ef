import { Refusal } from "../core/refusal";
import { exchange } from "./exchange";
import { type Asker, SharedQuestion } from "./patient";

const YEAR_2000_IN_1904_SYSTEM = 35_064;

/** No released property tells the date system, but DATE counts in it. */
export function askUses1904Dates({ functions }: Excel.Workbook): () => boolean {
  const serial = functions.date(2000, 1, 1).load("value");
  return () => serial.value === YEAR_2000_IN_1904_SYSTEM;
}

const question = new SharedQuestion<void, boolean>(() => exchange(askUses1904Dates, true));

/** For a worksheet function. No answer is kept, since the user can change the system. With no workbook it is 1900. */
export async function dateSystem(asker: Asker): Promise<1900 | 1904> {
  try {
    return (await question.answer(undefined, asker)) ? 1904 : 1900;
  } catch (error) {
    if (error instanceof Refusal || asker.signal.aborted) throw error;
    return 1900;
  }
}
