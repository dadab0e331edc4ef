/** A new estimator is listed here. */
export const FURTHER_ESTIMATORS = {};
