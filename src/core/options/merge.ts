import type { OptionName, Options } from "./options";

function union(earlier: unknown[], later: unknown[]): unknown[] {
  return [...new Map([...earlier, ...later].map((item) => [JSON.stringify(item), item])).values()];
}

/** Later values replace earlier ones, except that lists grow. */
export function mergeOptions(earlier: Options, later: Options): Options {
  const changes = Object.entries(later).map(([name, value]: [string, unknown]) => {
    const before = earlier[name as OptionName];
    return [name, Array.isArray(before) && Array.isArray(value) ? union(before, value) : value];
  });
  return { ...earlier, ...(Object.fromEntries(changes) as Options) };
}
