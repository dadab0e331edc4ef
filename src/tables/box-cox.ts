import { boxCox } from "../core/diagnostics/box-cox";
import type { Model } from "../core/model/model";
import { plainLeastSquares } from "./plain-least-squares";

export function boxCoxTable(model: Model): ReturnType<typeof boxCox> {
  plainLeastSquares(model, "Box-Cox");
  return boxCox(model);
}
