/** A point whose log-likelihood is this far below the best has less than 1/20,000 of its weight, and gets none. */
export const NEGLIGIBLE_LOG_LIKELIHOOD = 10;

/** The likely ones among some cases, with weights in proportion to their likelihoods that sum to 1. */
export function byLikelihood<Case extends { logLikelihood: number }>(cases: Case[]): (Case & { weight: number })[] {
  const best = cases.reduce((most, { logLikelihood }) => Math.max(most, logLikelihood), -Infinity);
  const likely = cases.filter(({ logLikelihood }) => logLikelihood > best - NEGLIGIBLE_LOG_LIKELIHOOD);
  const total = likely.reduce((sum, { logLikelihood }) => sum + Math.exp(logLikelihood - best), 0);
  return likely.map((one) => ({ ...one, weight: Math.exp(one.logLikelihood - best) / total }));
}
