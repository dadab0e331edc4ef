import { type Accuracy, accuracyOf } from "./accuracy";
import type { Analysis } from "./analysis";
import { type Driver, readsAny, type Unmeasured, unmeasuredOf } from "./drivers";
import type { Interaction } from "./interactions";
import { type StraightLine, straightLineOf } from "./line";

/** What an answer has dealt with, and the overview need not tell again. */
export interface Covered {
  drivers: Driver[];
  /** Columns that are expected to have no effect of their own. */
  withoutFigure?: string[];
}

/** All that the model says beside the answer to the question. */
export interface Overview {
  drivers: Driver[];
  /** Neither one of them nor all together are clearly linked with the outcome. */
  isNothingFound: boolean;
  interactions: Interaction[];
  unmeasured: Unmeasured[];
  line?: StraightLine;
  /** Absent for an exact fit. */
  accuracy?: Accuracy;
}

export function overviewOf(analysis: Analysis, { drivers: covered, withoutFigure = [] }: Covered): Overview {
  const { model } = analysis;
  const drivers = analysis.drivers().filter((driver) => !covered.includes(driver));
  const isAnyFirm = analysis.drivers().some(({ evidence }) => evidence === "clear" || evidence === "untested");
  return {
    drivers,
    isNothingFound: !isAnyFirm && (drivers.length === 1 || analysis.overall().evidence !== "clear"),
    interactions: analysis
      .interactions()
      .filter(({ focus, other }) => !(covered.includes(focus) && covered.includes(other))),
    unmeasured: unmeasuredOf(model, analysis.allEffects()).filter((mover) => !readsAny(mover, withoutFigure)),
    line: straightLineOf(analysis),
    accuracy: model.fit.isExact ? undefined : accuracyOf(analysis),
  };
}
