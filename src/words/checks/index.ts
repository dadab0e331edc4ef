import type { Remedy } from "../../advice/request";
import { attempt } from "../../core/refusal";
import type { Analysis } from "../../findings/analysis";
import type { Check, Finding } from "../../findings/checks/check";
import { curvature } from "../../findings/checks/curvature";
import { clusters, rareLevels } from "../../findings/checks/groups";
import { influence } from "../../findings/checks/influence";
import { instrumentAgreement, instrumentStrength } from "../../findings/checks/instruments";
import { ownUnits, possibleChances } from "../../findings/checks/outcome";
import { overlap } from "../../findings/checks/overlap";
import { enoughRows, rowsLeftOut } from "../../findings/checks/rows";
import { seasons } from "../../findings/checks/seasons";
import { spread } from "../../findings/checks/spread";
import { standIns } from "../../findings/checks/stand-ins";
import { time } from "../../findings/checks/time";
import type { TrustLine } from "./trust-line";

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
