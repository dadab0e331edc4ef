// Whether the data can carry the model.
import type { Expression } from "../../core/formula/expression";
import type { Model } from "../../core/model/model";
import { counted, listed, wholeNumber } from "../../core/text";
import { rowsWithGaps } from "../../findings/checks/gaps";
import { overlap } from "../../findings/checks/overlap";
import { rareLevels } from "../../findings/checks/rare-levels";
import { enoughRows, ROWS_PER_COEFFICIENT, type RowSupply } from "../../findings/checks/rows";
import { named, numberText, shareText } from "../figures";
import { headingOf, levelHeading, nameIn } from "../names";
import { worded } from "./worded";

function supplyText({ rows, rarest, slopes, hasIntercept, isPerClass, groups }: RowSupply): string {
  const among = rarest ? `, of which ${wholeNumber(rarest.count)} are ${named(rarest.level)},` : "";
  const besides = hasIntercept ? " besides the intercept" : "";
  const perClass = isPerClass ? " in each comparison" : "";
  const within = groups ? ` within ${counted(groups, "group")}` : "";
  return `${counted(rows, "row")}${among} for ${counted(slopes, "coefficient")}${besides}${perClass}${within}.`;
}

export const rowsLine = worded(enoughRows, "Enough rows", {
  enough: (supply) => ({ why: supplyText(supply) }),
  few: (supply) => ({
    why: `${supplyText(supply)} With fewer than ${ROWS_PER_COEFFICIENT.enough} for each, the model may be fitting noise.`,
    advice: "Add rows, or keep only the drivers that you have most reason to expect.",
  }),
});

export const gapsLine = worded(rowsWithGaps, "Rows with gaps", {
  gaps: ({ share, commonest }) => ({
    why: `${shareText(share)} of the rows are left out, most often because ${commonest.reason}. The rest may not be like them.`,
    otherwise: "Fill the gaps, or take the results to hold only for rows like those used.",
  }),
});

const namesIn = (model: Model, expressions: Expression[]): string =>
  listed(
    expressions.map((expression) => nameIn(model, expression)),
    "and",
    3,
  );

export const overlapLine = worded(overlap, "Overlap among drivers", {
  modelAllows: () => ({
    why: "Ridge regression steadies overlapping drivers, by pulling their coefficients towards 0.",
  }),
  distinct: ({ vif }) => ({ why: `Each driver has enough variation of its own (highest VIF ${numberText(vif, 1)}).` }),
  absorbed: ({ lost, by }, { model }) => ({
    why: `Nothing is left to measure of ${namesIn(model, lost)} once ${by} is held equal.`,
    otherwise: "Of columns that say the same thing, keep the one that you care about.",
  }),
  overlapping({ driver, partners, isRepeat, vif, affected }, { model }) {
    const more = affected > partners.length + 1 ? ` In all, ${counted(affected, "driver")} overlap.` : "";
    const others = namesIn(model, partners);
    const how = isRepeat
      ? `can be worked out from ${others}, so their parts cannot be told apart`
      : `moves closely with ${others} (VIF ${numberText(vif, 0)}), which makes its interval ${numberText(Math.sqrt(vif), 1)} times as wide`;
    return {
      why: `${headingOf(model, driver)} ${how}. Predictions are not harmed.${more}`,
      otherwise: "Read them as one driver.",
    };
  },
});

export const rareLevelsLine = worded(rareLevels, "Rare categories", {
  noneRare: ({ fewest }) => ({ why: `Every category has at least ${counted(fewest, "row")}.` }),
  rare({ levels, most }, { model }) {
    const names = levels.map(({ factor, level }) => named(levelHeading(model, factor, level)));
    return {
      why:
        names.length > 1
          ? `${listed(names, "and", 3)} have at most ${counted(most, "row")} each, too few to measure well.`
          : `${names[0]} has only ${counted(most, "row")}, too few to measure well.`,
      otherwise: "Merge rare categories with similar ones in the data, or take their figures as rough.",
    };
  },
});
