// Errors that follow e(t) = φ e(t − 1) + a(t) − θ a(t − 1), where the shocks a have variance 1. Kalman's filter needs
// one number for them: the state s(t) = e(t) − a(t), which is the part of an error that earlier shocks have settled.

export interface Arma {
  /** Between −1 and 1. Close to 1 it is a random walk. */
  phi: number;
  theta: number;
}

export interface ArmaFilter {
  /** ln of the determinant of the rows' covariance. */
  logDeterminant: number;
  /**
   * What earlier rows did not foretell of each value, scaled to variance 1.
   * @param states Receives, for each row, the state expected in the period after it.
   */
  whiten(values: Float64Array, states?: Float64Array): Float64Array;
  /** The variance of the state some periods after a row, given the rows up to that one. */
  stateVariance(row: number, steps: number): number;
}

/** @param periods Ascending. The state fades across a gap, so rows that lie far apart are separate series. */
export function armaFilter({ phi, theta }: Arma, periods: Float64Array): ArmaFilter {
  const count = periods.length;
  const push = phi - theta;
  const settled = push ** 2 / (1 - phi ** 2);
  const [fades, gains, scales, variances] = [0, 1, 2, 3].map(() => new Float64Array(count));
  const faded = (variance: number, fade: number) => settled + fade * fade * (variance - settled);
  let logDeterminant = 0;
  for (let i = 0; i < count; i++) {
    const skipped = i === 0 ? 0 : periods[i] - periods[i - 1] - 1;
    fades[i] = skipped > 0 ? phi ** skipped : 1;
    const before = i === 0 ? settled : faded(variances[i - 1], fades[i]);
    gains[i] = (phi * before + push) / (1 + before);
    scales[i] = 1 / Math.sqrt(1 + before);
    variances[i] = (theta * theta * before) / (1 + before);
    logDeterminant += Math.log(1 + before);
  }
  return {
    logDeterminant,
    whiten(values, states) {
      const white = new Float64Array(count);
      for (let i = 0, state = 0; i < count; i++) {
        state *= fades[i];
        const surprise = values[i] - state;
        white[i] = surprise * scales[i];
        state = phi * state + gains[i] * surprise;
        if (states) states[i] = state;
      }
      return white;
    },
    stateVariance: (row, steps) => faded(variances[row], phi ** (steps - 1)),
  };
}
