/** A failure as Excel reports it. */
export class HostError extends Error {
  constructor(
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

export function fail(code: string, message: string): never {
  throw new HostError(code, message);
}

export function demand(condition: unknown, message: string): asserts condition {
  if (!condition) fail("InvalidArgument", message);
}

export const found = <T>(item: T | null | undefined, what: string): T =>
  item ?? fail("ItemNotFound", `${what} does not exist.`);

type Members<T> = Record<string, T>;

/** Excel's side of an Office.js proxy. Members have their names on the wire, and one that is not listed is refused. */
export class Remote {
  constructor(
    readonly type: string,
    readonly members: {
      /** What office.js finds the object by in later batches. */
      id?: string;
      get?: Members<() => unknown>;
      set?: Members<(value: never) => unknown>;
      call?: Members<(...values: never[]) => unknown>;
      items?: () => Remote[];
    },
  ) {}
}

/** An object that has only other objects as properties, such as a chart's `format`. */
export const holder = (type: string, parts: Members<Remote>): Remote =>
  new Remote(type, { get: Object.fromEntries(Object.entries(parts).map(([name, part]) => [name, () => part])) });

export function colour(value: string): string {
  demand(/^#[0-9a-f]{6}$/i.test(value), `${value} is not a colour.`);
  return value;
}

export function between(value: number, least: number, most: number): number {
  demand(typeof value === "number" && value >= least && value <= most, `${value} is not from ${least} to ${most}.`);
  return value;
}

/** What `choices` holds for the name of one of Excel's enumerations. */
export function chosen<T>(value: string, choices: Members<T>): T {
  demand(Object.hasOwn(choices, value), `${value} is not one of ${Object.keys(choices).join(", ")}.`);
  return choices[value];
}
