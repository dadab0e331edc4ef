import { remembered } from "../lazy";
import { tabulate, times } from "../numeric/vectors";
import { FULL_LEVERAGE, type Meat, type MeatInputs } from "./meat";

/** HC2 divides a residual by √(1 − h), and HC3 by 1 − h. A row of leverage 1 has no residual, and adds nothing. */
function inflation(leverage: Float64Array, kind: "HC2" | "HC3"): Float64Array {
  return tabulate(leverage.length, (i) =>
    leverage[i] > FULL_LEVERAGE ? 0 : 1 / (kind === "HC2" ? Math.sqrt(1 - leverage[i]) : 1 - leverage[i]),
  );
}

/** Independent rows, each with a variance of its own (White, 1980; MacKinnon and White, 1985). */
export const heteroskedastic =
  (kind: "HC0" | "HC1" | "HC2" | "HC3") =>
  ({ fit, precision }: MeatInputs): Meat => {
    const factors = kind === "HC2" || kind === "HC3" ? inflation(precision.leverage!(), kind) : undefined;
    const inflated = new Map<Float64Array, Float64Array>();
    return {
      description: `Robust (${kind})`,
      df: fit.df,
      parts: [
        {
          weight: kind === "HC1" ? fit.n / fit.df : 1,
          pool: (scores) =>
            scores.map(({ values, scale }) => ({
              values,
              scale: scale ? remembered(inflated, scale, () => times(scale, factors)) : factors,
            })),
          spread: (values) => times(times(values, factors), factors),
        },
      ],
    };
  };
