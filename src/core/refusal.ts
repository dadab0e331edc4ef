import type { Options } from "./options/options";

/** A cell on the source sheet, counted from 0. */
export interface Place {
  row: number;
  column: number;
}

/** A way out of a problem: the pane shows it as a button that merges `options` into the model's. Lists are appended. */
export interface Fix {
  label: string;
  options: Options;
}

/** A user's mistake, or a doubt that only the user can settle. Plain data, so that it can leave a worker. */
export interface Problem {
  code: string;
  /** What is wrong, with the value and the place. */
  cause: string;
  /** What to do about it in a worksheet formula. The pane shows it only when there are no fixes. */
  cure: string;
  place?: Place;
  /** The columns that are to blame, as the sheet spells them. */
  columns?: string[];
  fixes?: Fix[];
}

/** The one error for users' mistakes. Anything else that is thrown is a bug. */
export class Refusal extends Error {
  constructor(readonly problem: Problem) {
    super(`${problem.cause} ${problem.cure}`);
  }
}

export function refuse(
  code: string,
  cause: string,
  cure: string,
  help: Pick<Problem, "place" | "columns" | "fixes"> = {},
): never {
  throw new Refusal({ code, cause, cure, ...help });
}

export type Attempt<T> = { value: T; problem?: undefined } | { value?: undefined; problem: Problem };

/** Runs `work`, turning a refusal into data. Bugs are still thrown. */
export function attempt<T>(work: () => T): Attempt<T> {
  try {
    return { value: work() };
  } catch (error) {
    if (error instanceof Refusal) return { problem: error.problem };
    throw error;
  }
}
