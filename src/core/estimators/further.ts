import { arma } from "./arma";
import { biprobit } from "./biprobit";
import { gamma } from "./gamma";
import { heckman } from "./heckman";
import { negbin } from "./negbin";
import { ordered } from "./ordered";
import { stein } from "./stein";
import { sur } from "./sur";
import { threeStage } from "./three-stage";

/** A new estimator is listed here. */
export const FURTHER_ESTIMATORS = { arma, negbin, gamma, ordered, stein, sur, "3sls": threeStage, heckman, biprobit };
