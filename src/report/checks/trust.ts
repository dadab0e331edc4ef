import { attempt } from "../../core/refusal";
import type { Analysis } from "../analysis";
import type { Remedy, TrustLine } from "../request";
import type { Check, Finding } from "./check";
import { curvature } from "./curvature";
import { clusters, rareLevels } from "./groups";
import { influence } from "./influence";
import { instrumentAgreement, instrumentStrength } from "./instruments";
import { ownUnits, possibleChances } from "./outcome";
import { overlap } from "./overlap";
import { enoughRows, rowsLeftOut } from "./rows";
import { seasons } from "./seasons";
import { spread } from "./spread";
import { standIns } from "./stand-ins";
import { time } from "./time";

const CHECKS: Check[] = [
  enoughRows,
  rowsLeftOut,
  standIns,
  instrumentStrength,
  instrumentAgreement,
  overlap,
  spread,
  curvature,
  seasons,
  time,
  influence,
  clusters,
  rareLevels,
  ownUnits,
  possibleChances,
];

export function trustLines(analysis: Analysis): TrustLine[] {
  return CHECKS.flatMap(({ id, title, run }) => {
    const { value, problem } = attempt(() => run(analysis));
    const finding: Finding | undefined = problem
      ? { verdict: "look", why: `This could not be checked. ${problem.cause}` }
      : value;
    const remedies = finding?.remedies?.filter((remedy): remedy is Remedy => Boolean(remedy)) ?? [];
    return finding ? { id, title, ...finding, remedies } : [];
  });
}
