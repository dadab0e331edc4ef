// The cells of OLS.ADVISE. This file and the advice are downloaded when it is first used.
import { advise } from "../../advice/advise";
import { loadEstimators } from "../../core/estimators/registry";
import { formatOptions } from "../../core/options/format";
import type { Options } from "../../core/options/options";
import type { Arguments, Grid } from "../protocol";
import { readGiven } from "./given-model";

export async function adviceGrid([y, x]: Arguments, options: Options): Promise<Grid> {
  await loadEstimators();
  const { table, formula } = readGiven(y, x, options);
  const { request, reasons } = advise(table, formula, options);
  return [["Formula", request.formula], ["Options", formatOptions(request.options)], ...reasons];
}
