// `singleOutcomeOf`, in built-in formulas.
import { cutOff, excelNumber } from "../../guides/guide";
import type { Scatter } from "../../tables/scatter";

export interface SingleOutcomeFormulas {
  variance: string;
  /** From the standard deviation on the index, and how many of those an end lies away, with its sign. */
  end?(deviation: string, multiple: string): string;
}

/** @param weighted Gives the product of the row's working columns with some weights. */
export function scatterFormulas(
  scatter: Scatter,
  index: string,
  weighted: (weights: Float64Array) => string,
): SingleOutcomeFormulas {
  switch (scatter.kind) {
    case "normal": {
      const [constant, slope, bend, centre, least, most] = [
        scatter.constant,
        ...scatter.byIndex,
        scatter.centre,
        ...scatter.limits,
      ].map(excelNumber);
      const sum = `${constant}+${slope}*(${index}-${centre})+${bend}*(${index}-${centre})^2+SUMPRODUCT(${weighted(scatter.byColumn)})`;
      return { variance: `EXP(MIN(MAX(${sum},${least}),${most}))` };
    }
    case "relative":
      return {
        variance: `${excelNumber(scatter.constant)}+${excelNumber(scatter.perMean)}*EXP(-${index})`,
        end(deviation, multiple) {
          const end = `EXP(${index})*MAX(0,1-${deviation}^2/9+${multiple}*${deviation}/3)^3`;
          return scatter.isWhole ? `ROUND(${end},0)` : end;
        },
      };
    case "limited":
      return {
        variance: excelNumber(scatter.variance),
        end: (deviation, multiple) =>
          cutOff(cutOff(`${index}+${multiple}*${deviation}`, "MAX", scatter.lower), "MIN", scatter.upper),
      };
  }
}
