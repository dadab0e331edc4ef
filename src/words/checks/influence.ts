import { counted, listed } from "../../core/text";
import type { Analysis } from "../../findings/analysis";
import type { CheckFinding } from "../../findings/checks/check";
import { swayingRows } from "../../findings/checks/influence";
import { numberText, shareText } from "../figures";
import { RowNames } from "../row-names";
import { hasRemedy, worded } from "./worded";

const RESISTS = "This method gives an extreme outcome no more weight than an ordinary one.";
const LOOK_FIRST = "Check for a typing error or a one-off.";

const rowName = ({ model, request }: Analysis, row: number): string =>
  new RowNames(model, request.identifier).withNumber(row);

function adviceOn(finding: CheckFinding<{ found: string; farIn?: string }>): string {
  if (hasRemedy(finding, "logDriver")) return `${LOOK_FIRST} If the data are right, try the log of ${finding.farIn}.`;
  if (finding.farIn !== undefined) return `${LOOK_FIRST} If the data are right, compare with a model without that row.`;
  return hasRemedy(finding, "switchModel")
    ? `${LOOK_FIRST} If the data are right, compare with median regression, which resists outliers.`
    : LOOK_FIRST;
}

export const influenceLine = worded(swayingRows, "Rows that sway the result", {
  modelAllows: () => ({ why: RESISTS }),
  farOut: (finding, analysis) => ({
    why: `${RESISTS} But ${rowName(analysis, finding.row)} lies far out in ${finding.farIn}, and can still pull the line.`,
    advice: adviceOn(finding),
  }),
  steady: ({ distance }) => ({
    why: `No single row moves the estimates much (highest Cook's distance ${numberText(distance, 2)}).`,
  }),
  dominant(finding, analysis) {
    const { row, farIn, distance } = finding;
    const where = farIn === undefined ? "" : `, which lies far out in ${farIn}`;
    return {
      why: `The estimates lean heavily on ${rowName(analysis, row)}${where} (Cook's distance ${numberText(distance, 2)}).`,
      advice: adviceOn(finding),
    };
  },
  outliers(finding, analysis) {
    const { count, worst, share } = finding;
    const names = listed(worst.map((row) => rowName(analysis, row)));
    const which = count > worst.length ? `, above all ${names}` : `: ${names}`;
    return {
      why: `${shareText(share)} of the squared error comes from ${counted(count, "row")} far from the rest${which}.`,
      advice: adviceOn(finding),
    };
  },
});
