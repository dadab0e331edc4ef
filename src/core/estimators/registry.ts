import type { Estimator } from "./estimator";
import { ols } from "./ols";

export const ESTIMATORS: readonly Estimator[] = [ols];
