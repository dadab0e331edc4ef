import type { Analysis } from "../../findings/analysis";
import { gapsLine, overlapLine, rareLevelsLine, rowsLine } from "./data";
import { clustersLine, spreadLine, timeLine } from "./errors";
import { inStepLine } from "./in-step";
import { influenceLine } from "./influence";
import { agreementLine, strengthLine } from "./instruments";
import { chancesLine, curvatureLine, seasonsLine, totalsLine } from "./shape";
import type { TrustLine } from "./trust-line";

/** Each gives its line where it applies, with the remedies that helped when they were fitted. */
export const CHECK_LINES = [
  inStepLine,
  rowsLine,
  gapsLine,
  strengthLine,
  agreementLine,
  overlapLine,
  spreadLine,
  curvatureLine,
  seasonsLine,
  timeLine,
  influenceLine,
  clustersLine,
  rareLevelsLine,
  totalsLine,
  chancesLine,
];

export const trustLines = (analysis: Analysis): TrustLine[] => CHECK_LINES.flatMap((line) => line(analysis) ?? []);
