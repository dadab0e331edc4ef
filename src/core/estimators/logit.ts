import { binaryEstimator } from "./likelihood/binary";

/** F(z) = 1/(1 + e⁻ᶻ), written in e^−|z|, which cannot overflow. */
export const logit = binaryEstimator("Logistic regression", "logit", {
  quantile: (chance) => Math.log(chance / (1 - chance)),
  at(z) {
    const odds = Math.exp(-Math.abs(z));
    const likelier = 1 / (1 + odds);
    return {
      logChance: Math.min(z, 0) - Math.log1p(odds),
      slope: z < 0 ? likelier : odds * likelier,
      curvature: odds * likelier * likelier,
    };
  },
});
