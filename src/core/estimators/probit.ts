import { normalQuantile } from "../numeric/distributions";
import { upperTail } from "../numeric/normal-interval";
import { binaryEstimator, type BinaryLink } from "./likelihood/binary";

/** F is the normal distribution. The curvature is the observed one, which lies between 0 and 1. */
export const NORMAL_LINK: BinaryLink = {
  quantile: normalQuantile,
  at(z) {
    const { logChance, hazard } = upperTail(-z);
    return { logChance, slope: hazard, curvature: Math.min(Math.max(hazard * (hazard + z), 0), 1) };
  },
};

export const probit = binaryEstimator("Probit regression", "other", NORMAL_LINK);
