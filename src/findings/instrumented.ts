import { isEndogenous } from "../core/design/formula-for";
import type { Analysis } from "./analysis";
import type { Driver } from "./drivers";
import { type Significance, significanceOf } from "./evidence";

export interface Instrumented {
  driver: Driver;
  /** By itself, since it was asked about and not picked from among many. */
  test: Significance;
}

/** The drivers that instruments stand in for. */
export const instrumentedOf = ({ model, drivers }: Analysis): Instrumented[] =>
  drivers()
    .filter((driver) => isEndogenous(driver.expression, model.table, model.settings.endogenous))
    .map((driver) => ({ driver, test: significanceOf(model, driver.p) }));
