import { counted, listed } from "../../core/text";
import type { Analysis } from "../../findings/analysis";
import { swayingRows } from "../../findings/checks/influence";
import { numberText, shareText } from "../figures";
import { RowNames } from "../row-names";
import { worded } from "./worded";

const RESISTS = "This method gives an extreme outcome no more weight than an ordinary one.";
const LOOK_FIRST = "Check for a typing error or a one-off.";

const rowName = ({ model, request }: Analysis, row: number): string =>
  new RowNames(model, request.identifier).withNumber(row);

export const influenceLine = worded(swayingRows, "Rows that sway the result", {
  modelAllows: () => ({ why: RESISTS }),
  farOut: (finding, analysis) => ({
    why: `${RESISTS} But ${rowName(analysis, finding.row)} lies far out in ${finding.farIn}, and can still pull the line.`,
    advice: LOOK_FIRST,
  }),
  steady: ({ distance }) => ({
    why: `No single row moves the estimates much (highest Cook's distance ${numberText(distance, 2)}).`,
  }),
  dominant(finding, analysis) {
    const { row, farIn, distance } = finding;
    const where = farIn === undefined ? "" : `, which lies far out in ${farIn}`;
    return {
      why: `The estimates lean heavily on ${rowName(analysis, row)}${where} (Cook's distance ${numberText(distance, 2)}).`,
      advice: LOOK_FIRST,
    };
  },
  outliers(finding, analysis) {
    const { count, worst, share } = finding;
    const names = listed(worst.map((row) => rowName(analysis, row)));
    const which = count > worst.length ? `, above all ${names}` : `: ${names}`;
    return {
      why: `${shareText(share)} of the squared error comes from ${counted(count, "row")} far from the rest${which}.`,
      advice: LOOK_FIRST,
    };
  },
});
