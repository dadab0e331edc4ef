import { chiSquareTail } from "../numeric/distributions";
import { centredSumOfSquares, dot, mean, times } from "../numeric/vectors";
import { VERDICT_LEVEL } from "../estimators/diagnostic";
import { cannotCheck, type ResidualTest } from "./subject";

/** n(skewness²/6 + (kurtosis − 3)²/24). */
export const jarqueBera: ResidualTest = {
  name: "Jarque-Bera",
  run({ residuals }) {
    const n = residuals.length;
    const centre = mean(residuals);
    const spread = Math.sqrt(centredSumOfSquares(residuals) / n);
    if (spread === 0) cannotCheck("Every residual is the same.");
    const z = residuals.map((residual) => (residual - centre) / spread);
    const squares = times(z, z);
    const size = (dot(squares, z) / n) ** 2 / 6 + (dot(squares, squares) / n - 3) ** 2 / 24;
    const p = chiSquareTail(n * size, 2);
    const verdict =
      p < VERDICT_LEVEL
        ? "The errors are lopsided or have extreme values, which matters for prediction intervals and in small samples."
        : "No clear evidence that the errors depart from a bell curve.";
    return { statistic: n * size, df1: 2, p, size, verdict };
  },
};
