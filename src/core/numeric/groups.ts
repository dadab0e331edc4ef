/** Rows sorted into `count` groups, none of them empty. */
export interface Groups {
  codes: Int32Array;
  count: number;
}

/** Σ values × scale within each group. */
export function groupSums({ codes, count }: Groups, values: Float64Array, scale?: Float64Array): Float64Array {
  const sums = new Float64Array(count);
  if (scale) for (let i = 0; i < codes.length; i++) sums[codes[i]] += values[i] * scale[i];
  else for (let i = 0; i < codes.length; i++) sums[codes[i]] += values[i];
  return sums;
}

export function groupSizes({ codes, count }: Groups): Float64Array {
  const sizes = new Float64Array(count);
  for (let i = 0; i < codes.length; i++) sizes[codes[i]]++;
  return sizes;
}

/** Subtracts each group's weighted mean. Sums start from a member, so a column that is constant in a group gives 0. */
export function demean(
  groups: Groups,
  groupWeights: Float64Array,
  values: Float64Array,
  weights?: Float64Array,
): { within: Float64Array; means: Float64Array } {
  const { codes, count } = groups;
  const means = new Float64Array(count);
  const within = new Float64Array(values.length);
  for (let i = 0; i < values.length; i++) means[codes[i]] = values[i];
  for (let i = 0; i < values.length; i++) within[i] = values[i] - means[codes[i]];
  const gaps = groupSums(groups, within, weights);
  for (let group = 0; group < count; group++) means[group] += gaps[group] /= groupWeights[group];
  for (let i = 0; i < values.length; i++) within[i] -= gaps[codes[i]];
  return { within, means };
}

/** A group for each pair that occurs. */
export function crossed(a: Groups, b: Groups): Groups {
  const seen = new Map<number, number>();
  const codes = a.codes.map((code, i) => {
    const pair = code * b.count + b.codes[i];
    if (!seen.has(pair)) seen.set(pair, seen.size);
    return seen.get(pair)!;
  });
  return { codes, count: seen.size };
}

export function isNested(inner: Groups, outer: Groups): boolean {
  const outerOf = new Int32Array(inner.count);
  inner.codes.forEach((code, i) => (outerOf[code] = outer.codes[i]));
  return inner.codes.every((code, i) => outerOf[code] === outer.codes[i]);
}

/** The rows of each group, in order. Rows with code −1 are in none. */
export function membersOf({ codes, count }: Groups): Int32Array[] {
  const members = Array.from({ length: count }, (): number[] => []);
  codes.forEach((code, row) => members[code]?.push(row));
  return members.map((rows) => Int32Array.from(rows));
}
