import type { Analysis } from "../../findings/analysis";
import { gapsLine, overlapLine, rareLevelsLine, rowsLine } from "./data";
import { clustersLine, spreadLine, timeLine } from "./errors";
import { influenceLine } from "./influence";
import { agreementLine, strengthLine } from "./instruments";
import { chancesLine, curvatureLine, logsLine, seasonsLine } from "./shape";
import type { TrustLine } from "./trust-line";

const LINES = [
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
  logsLine,
  chancesLine,
];

export const trustLines = (analysis: Analysis): TrustLine[] => LINES.flatMap((line) => line(analysis) ?? []);
