import { arma } from "./arma";

/** A new estimator is listed here. */
export const FURTHER_ESTIMATORS = { arma };
