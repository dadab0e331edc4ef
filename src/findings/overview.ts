import { isCall } from "../core/formula/expression";
import type { Analysis } from "./analysis";
import { type Driver, isSame } from "./drivers";
import { isFinding } from "./evidence";
import type { Interaction } from "./interactions";
import { type StraightLine, straightLineOf } from "./line";
import { type JudgedMover, readsAny, type Together } from "./verdicts";

/** What an answer has dealt with, and the overview need not tell again. */
export interface Covered {
  drivers: Driver[];
  /** Columns that are expected to have no effect of their own. */
  withoutFigure?: string[];
}

/** All that the model says beside the answer to the question. */
export interface Overview {
  drivers: Driver[];
  together: Together[];
  /** Neither one of them nor all together are clearly linked with the outcome. */
  isNothingFound: boolean;
  interactions: Interaction[];
  /** Those whose effect has no figure, and that are not judged with others. */
  unmeasured: JudgedMover[];
  line?: StraightLine;
}

export function overviewOf(analysis: Analysis, { drivers: covered, withoutFigure = [] }: Covered): Overview {
  const { movers, together, overall } = analysis.verdicts();
  const drivers = analysis.drivers().filter((driver) => !covered.includes(driver));
  const isMeasured = (mover: JudgedMover) => analysis.drivers().some((driver) => isSame(driver, mover));
  const isAnyFirm = movers.some((mover) => (mover.evidence === "untested" ? isMeasured(mover) : isFinding(mover)));
  return {
    drivers,
    together,
    isNothingFound: !isAnyFirm && (drivers.length === 1 || overall.evidence !== "clear"),
    interactions: analysis
      .interactions()
      .filter(({ focus, other }) => !(covered.includes(focus) && covered.includes(other))),
    unmeasured: movers.filter(
      (mover) =>
        !isMeasured(mover) &&
        mover.evidence !== "together" &&
        !isCall(mover.expression, "blank") &&
        !readsAny(mover, withoutFigure),
    ),
    line: straightLineOf(analysis),
  };
}
