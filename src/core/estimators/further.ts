import { arma } from "./arma";
import { gamma } from "./gamma";
import { negbin } from "./negbin";
import { ordered } from "./ordered";

/** A new estimator is listed here. */
export const FURTHER_ESTIMATORS = { arma, negbin, gamma, ordered };
