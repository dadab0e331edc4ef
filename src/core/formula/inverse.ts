// The ways back from a function or an operator.

/** Gives an argument from the result. It is not finite, and in Excel an error, where no argument has that result. */
export interface Inverse {
  value(result: number): number;
  /** The result may be an array. */
  excel(result: string): string;
  /** If it is a straight line. */
  slope?: number;
  /** If it is exp(rate × result). */
  rate?: number;
  /** It has a value below 0 too, though no argument has such a result. */
  startsAtZero?: true;
}

const written = (value: number): string => `(${String(value).toUpperCase()})`;

export const straight = (slope: number, intercept: number): Inverse => ({
  slope,
  value: (u) => slope * u + intercept,
  excel: (u) => `(${written(slope)}*${u}+${written(intercept)})`,
});

export const exponential = (rate: number): Inverse => ({
  rate,
  value: (u) => Math.exp(rate * u),
  excel: (u) => `EXP(${written(rate)}*${u})`,
});

export const logarithm = (base: number): Inverse => ({
  value: (u) => Math.log(u) / Math.log(base),
  excel: (u) => `(LN(${u})/LN(${written(base)}))`,
});

/** Of scale × x^exponent. Only an odd exponent is undone for a negative x. */
export function root(exponent: number, scale = 1): Inverse {
  const power = 1 / exponent;
  const scaled = (u: string) => `(${u}/${written(scale)})`;
  if (power > 0 && Number.isInteger(power))
    return { startsAtZero: true, value: (u) => (u / scale) ** power, excel: (u) => `(${scaled(u)}^${power})` };
  const isOdd = exponent % 2 === 1;
  return {
    value: (u) => (u / scale > 0 ? (u / scale) ** power : isOdd ? -((-u / scale) ** power) : 0 ** power),
    excel: (u) =>
      isOdd
        ? `((2*(${scaled(u)}>0)-1)*ABS(${scaled(u)})^${written(power)})`
        : `(((${scaled(u)}>0)*${scaled(u)})^${written(power)})`,
  };
}

/** Of a ratio of two straight lines in x, such as the odds x/(1 − x), from the inverse of each. */
export function ofRatio(top: Inverse, bottom: Inverse): Inverse {
  const above = straight(top.slope! * bottom.value(0), -bottom.slope! * top.value(0));
  const below = straight(top.slope!, -bottom.slope!);
  return { value: (u) => above.value(u) / below.value(u), excel: (u) => `(${above.excel(u)}/${below.excel(u)})` };
}

/** One after the other. */
export const chained = (steps: readonly Inverse[]): Inverse => ({
  slope: steps.every(({ slope }) => slope) ? steps.reduce((product, { slope }) => product * slope!, 1) : undefined,
  value: (u) => steps.reduce((result, step) => step.value(result), u),
  excel: (u) => steps.reduce((result, step) => step.excel(result), `(${u})`),
});
