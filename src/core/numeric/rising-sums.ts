/** Sums are tabled up to here. Past it, two terms of the Euler-Maclaurin formula leave an error below 1e-11. */
const TABLED = 1000;

/** With u = αj: ln(1 + u) and its first two derivatives by ln α. Each has its integral and its derivative by u. */
const SUMMANDS = [
  { at: Math.log1p, integral: (u: number) => (1 + u) * Math.log1p(u) - u, slope: (u: number) => 1 / (1 + u) },
  {
    at: (u: number) => u / (1 + u),
    integral: (u: number) => u - Math.log1p(u),
    slope: (u: number) => 1 / (1 + u) ** 2,
  },
  {
    at: (u: number) => u / (1 + u) ** 2,
    integral: (u: number) => Math.log1p(u) - u / (1 + u),
    slope: (u: number) => (1 - u) / (1 + u) ** 3,
  },
];

/**
 * Σ ln(1 + αj) over j from 0 to count − 1, and its first two derivatives by ln α, as functions of the count. The first is
 * ln Γ(count + 1/α) − ln Γ(1/α) + count·ln α, which as a difference would lose its digits as α nears 0.
 */
export const risingSums = (alpha: number): ((count: number) => number)[] =>
  SUMMANDS.map(({ at, integral, slope }) => {
    const table = new Float64Array(TABLED + 1);
    for (let j = 0; j < TABLED; j++) table[j + 1] = table[j] + at(alpha * j);
    const upTo = (u: number) => integral(u) / alpha - at(u) / 2 + (alpha * slope(u)) / 12;
    const rest = table[TABLED] - upTo(alpha * TABLED);
    return (count) => (count <= TABLED ? table[count] : rest + upTo(alpha * count));
  });
