/** Excel allows 31 characters, and a number may be added to tell sheets apart. */
const LONGEST = 27;
const LEAST_OF_OUTCOME = 10;

/** `Sales report`. A long outcome is cut short, so that the name still says what kind of sheet it is. */
export const sheetName = (outcome: string, kind: string): string =>
  `${outcome.slice(0, Math.max(LONGEST - kind.length - 1, LEAST_OF_OUTCOME)).trimEnd()} ${kind}`;
